"""The maths tree as MathML.

The tree holds what a formula means, so the writer's own signs and brackets are looked up in its tokens.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise

from atomgraph.maths.notation import FUNCTIONS, MathKind
from atomgraph.maths.spelling import spell
from atomgraph.maths.tokens import MathToken
from atomgraph.maths.tree import Applied, Call, Either, Expr, Listing, Matrix, Number, Symbol, Words, bare
from atomgraph.render.typeset.mathml import TIGHT, Tag, TypesetError, bracketed, operator, row
from atomgraph.span import Span

# What the parser skips or folds into a name, and a reader would miss.
_NOT_IN_TREE = re.compile(
    r"\\(?:boxed|fbox|tag|check|overline|bar|vec|math[bc]|bold|overright|textbf|h?phantom|[lr]Vert|\||begin\{[vm])"
    r"|[$✅✓✔☑]|(?:^|[-+(\[{,*/])\s*\+|\^\{-1\}\s*(?:\\left)?\("
)
_DIGITS = re.compile(r"[0-9.](?:[0-9.,]|\{,\}|\\[,!] ?)*(?<=[0-9])")
_SIGNED = ("-", "±", "∓")
_INFIX = ("+", "*", "/", "cross", ":", "∪", "∩", "mod")
_FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}
_THIN_SPACE = Tag("mspace", attributes='width="0.17em"')


class TreeWriter:
    """Raises `TypesetError` where the tree does not hold all that `span` shows.

    If `is_spelled`, the text is one of our own messages, in which a slash stands for a fraction.
    """

    def __init__(self, text: str, span: Span, tokens: Sequence[MathToken], is_spelled: bool) -> None:
        if _NOT_IN_TREE.search(span.of(text)):
            raise TypesetError
        self._text = text
        self._tokens = tokens
        self._is_spelled = is_spelled

    def write(self, expr: Expr) -> Tag:
        match expr:
            case Number():
                return self._number(expr)
            case Symbol(name) | Call(name, ()):
                return self._name(name, expr.span)
            case Words(words):
                return Tag("mtext", text="\xa0" + words.replace("^2", "²").replace("^3", "³"))
            case Applied(name, args) if name.endswith("_"):
                return Tag("msub", (self._name(name[:-1], expr.span), self._listed(args)))
            case Applied(name, args):
                return row(self._name(name, expr.span), bracketed("(", self._listed(args), ")"))
            case Listing(items, brackets) if brackets:
                return bracketed(brackets[0], self._listed(items), brackets[1])
            case Matrix(rows):
                cells = (tuple(Tag("mtd", (self.write(cell),)) for cell in line) for line in rows)
                table = Tag("mtable", tuple(Tag("mtr", line) for line in cells))
                opening, closing = "[]" if "bmatrix" in expr.span.of(self._text) else "()"
                return bracketed(opening, table, closing)
            case Either(usual):
                return self.write(usual)
            case Call():
                return self._call(expr)
        raise TypesetError

    def terms(self, expr: Call) -> Iterator[tuple[str, Expr]]:
        """Each operand, with the sign that stands before it. A mixed number has none."""
        yield "", expr.args[0]
        for left, right in pairwise(expr.args):
            if token := self._first(MathKind.OPERATOR, left.span.end, right.span.start):
                is_dot = token.name == "*" and "*" not in self._text[token.start : token.end]
                yield "⋅" if is_dot else token.name.replace("*", "×"), right
            elif isinstance(right, Call) and right.name in _SIGNED:
                yield right.name.replace("-", "−"), right.args[0]
            else:
                yield "", right

    def _call(self, expr: Call) -> Tag:
        match expr.name, expr.args:
            case "frac", (top, bottom):
                return Tag("mfrac", (self.write(top), self.write(bottom)))
            case "/", (top, bottom) if self._is_spelled and "÷" not in expr.span.of(self._text):
                return Tag("mfrac", (self.write(bare(top)), self.write(bare(bottom))))
            case "binom", args:
                stack = Tag("mfrac", tuple(map(self.write, args)), attributes='linethickness="0"')
                return bracketed("(", stack, ")")
            case (("sqrt" | "root"), args):
                return Tag(f"m{expr.name}", tuple(map(self.write, args)))
            case "^", (Call() as base, exponent) if exponent.span.end < base.span.end:
                return self._function(base, exponent)
            case "^", (base, exponent):
                is_typed = self._text[exponent.span.start] == "("
                return Tag("msup", (self.write(base), self.write(bare(exponent) if is_typed else exponent)))
            case "()", (inside,):
                is_square = self._text[: expr.span.end].rstrip("} ").endswith("]")
                opening, closing = "[]" if is_square else "()"
                return bracketed(opening, self.write(inside), closing)
            case name, (inside,) if name in _FENCES:
                return bracketed(_FENCES[name][0], self.write(inside), _FENCES[name][1])
            case name, (operand,) if name in _SIGNED:
                return row(operator(name.replace("-", "−"), 'form="prefix"'), self.write(operand))
            case (("!" | "%" | "°") as name, (operand,)):
                return row(self.write(operand), operator(name, TIGHT))
            case (("implicit" | "unit"), factors):
                return row(*map(self.write, factors))
            case name, _ if name in _INFIX:
                return row(*(tag for sign, term in self.terms(expr) for tag in self._after(sign, term)))
        return self._function(expr)

    def _after(self, sign: str, term: Expr) -> tuple[Tag, ...]:
        tight = TIGHT if sign == "/" else ""
        return (operator(sign, tight), self.write(term)) if sign else (self.write(term),)

    def _function(self, expr: Call, exponent: Expr | None = None) -> Tag:
        """A named function, with its power, base and arguments, such as sin² x or log₂ 8."""
        token = self._first(MathKind.FUNCTION, *expr.span)
        if expr.name not in FUNCTIONS or not token or token.name != expr.name:
            raise TypesetError
        has_base = expr.name == "log" and self._text.startswith("_", token.end)
        args = expr.args[:-1] if has_base else expr.args
        name = Tag("mo", text=expr.name, attributes='lspace="0.17em" rspace="0"')
        if has_base:
            name = Tag("msub", (name, self.write(expr.args[-1])))
        if exponent:
            name = Tag("msup", (name, self.write(exponent)))
        if re.search(r"[(\[]", self._text[token.end : args[0].span.start]) or len(args) > 1:
            return row(name, bracketed("(", self._listed(args), ")"))
        return row(name, _THIN_SPACE, self.write(args[0]))

    def _number(self, number: Number) -> Tag:
        written = number.span.of(self._text)
        if not written.isascii():  # ² or ½
            return Tag("mn", text=spell(number), span=number.span)
        if not _DIGITS.fullmatch(written.strip("{ }")):
            raise TypesetError
        return Tag("mn", text=re.sub(r"[{} ]|\\[,!]", "", written), span=number.span)

    def _name(self, name: str, span: Span) -> Tag:
        if re.search(r"[_/→]", name):
            raise TypesetError
        token = self._first(MathKind.WORDS, span.start, span.start + 2)
        if token and name.startswith(token.name):
            return Tag("mtext", text=name + "\xa0" * self._text.startswith(" }", token.end - 2), span=span)
        letters = name.replace("'", "′").replace("…", "⋯" if "cdots" in span.of(self._text) else "…")
        return row(*(Tag("mi", text=letter, span=span) for letter in letters))

    def _listed(self, items: Sequence[Expr]) -> Tag:
        return row(*[tag for item in items for tag in (operator(","), self.write(item))][1:])

    def _first(self, kind: MathKind, start: int, end: int) -> MathToken | None:
        first, last = (bisect_left(self._tokens, at, key=lambda token: token.start) for at in (start, end))
        return next((token for token in self._tokens[first:last] if token.kind is kind), None)
