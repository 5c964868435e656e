"""One respelled line, cut into its formulas and the words between them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.language.school import WorkingWords
from atomgraph.maths.building import signed_terms
from atomgraph.maths.grammar import Alphabet
from atomgraph.maths.notation import SIGNS
from atomgraph.maths.parser import read
from atomgraph.maths.tree import (
    Call,
    Either,
    Expr,
    Symbol,
    Words,
    call,
    has_call,
    has_kind,
    walk,
    with_children,
)
from atomgraph.parse.school.respelling import UNIT_MARK
from atomgraph.parse.symbols.passages import mark_of

UNIT = "⊚"
_ALPHABET = Alphabet(frozenset("fguv"), frozenset("e"))
_PIECE = re.compile(
    r"""(?P<maths>\\text\{[^{}]*\} | \\(?!Rightarrow|implies|iff|therefore|Leftrightarrow)[A-Za-z]+ | \\[{}]
        | \.\.\. | [0-9]*\.(?:[0-9]+|(?=\\over))
        | (?<![0-9],)[0-9]{1,3}(?:,[0-9]{3})+(?![0-9]|,[0-9]) | <=(?!>))
    | (?P<word>[A-Za-z\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u017f]+(?:'[A-Za-zôÔ]{1,8})*
        | [\u0400-\u04ff\u3041-\u9fff]+)
    | (?P<stop>[.?⟦⟧,;"✗✘❌] | :(?=\ |$) | (?<![0-9)!])(?<!\b[a-z])!
        | (?<=[^-+=×÷*/<>≤≥\ ])\ {3,}(?=[^-+=×÷*/<>≤≥≈\ ]))
    | (?P<arrow>[⇒⟹⇔⟺→∴] | <=> | [=-]> | \\[A-Za-z]+)
    | (?P<open>[(\[{]) | (?P<close>[)\]}]) | .""",
    re.X,
)
_BRACKETS = re.compile(r"(?:^|(?<= ))\((?:[^()]|\([^()]*\))*\)")
_OPERATION = r"[-+*×·/÷:] ?\(?-?[0-9.]*[a-z]?(?:\^\{2\})?\)?"
_NOTE = re.compile(rf"(?<= )\| ?(?:{_OPERATION}|√)$|(?<=   ){_OPERATION}$|^({_OPERATION})(?: +\1)+$|^[×÷].*")
_IS_A_NOTE = re.compile(r"\( ?[+×÷*/:x] ?\(?-?[0-9]|\([^()]*[=<>≠≤≥]|\( ?\)")
_TOUCHES_BEFORE, _TOUCHES_AFTER = re.compile(r"[0-9}¼-¾)Δπ^(/]$"), re.compile(r"[\^_Δ/]")
_SIGN_BEFORE, _SIGN_AFTER = re.compile(r"[-+=×*·÷] ?$"), re.compile(r" ?(?:[-+×*·÷/=]|$)")
_ARTICLE = re.compile(rf" +(?!(?:{WorkingWords.before_the_letter_a}|sin|cos|tan)\b)(?:[A-Za-z]{{2}}|[0-9])")
_LONGEST_PRODUCT = 3  # letters


class ReadFormula(NamedTuple):
    expr: Expr
    before: tuple[str, ...]  # the words and stops since the last formula of its line
    after: tuple[str, ...]  # and up to the next
    opens_with_sign: bool  # as "= 12" does, whose first side is unread


class Cut(NamedTuple):
    """`wording` is in lower case, with one mark for each formula."""

    formulas: tuple[ReadFormula, ...]
    wording: str


def cut(line: str) -> Cut:
    texts, gaps = list[str](), [list[str]()]
    for text, is_maths in _pieces(_BRACKETS.sub(_set_aside, _NOTE.sub("", line.strip()))):
        if is_maths:
            texts.append(text)
            gaps.append([])
        else:
            gaps[-1].append(text)
    formulas = tuple(
        ReadFormula(_read(text), (*before,), (*after,), text.startswith(("=", "≈", r"\approx")))
        for text, before, after in zip(texts, gaps, gaps[1:], strict=False)
    )
    marks = ((UNIT if isinstance(f.expr, Words) else mark_of(f.expr), *f.after) for f in formulas)
    return Cut(formulas, " ".join([*gaps[0], *(each for group in marks for each in group)]))


def _set_aside(brackets: re.Match[str]) -> str:
    """Brackets that hold a remark are no part of a formula: (÷3), (2 s.f.), (since x > 0)."""
    line, inside = brackets.string, brackets[0]
    before = line[: brackets.start()]
    has_words = any(piece["word"] and _is_a_word(piece) for piece in _PIECE.finditer(inside))
    is_last = brackets.end() == len(line) and not _SIGN_BEFORE.search(before.rstrip())
    is_apart = before.endswith("  ") or (not before and inside[1] != "-" and _IS_A_NOTE.match(inside))
    if has_words or (_IS_A_NOTE.match(inside) and not re.match(r"\([+x]", inside)):
        return f"⟦{inside[1:-1]}⟧" if has_words or re.search("[=<>≠≤≥]", inside) else ""
    if is_last and (is_apart or re.fullmatch(r"\(\+ ?[0-9.]+[a-z]?\)", inside)):
        return ""
    # After "2x = 8", (-3) may be a factor or what is done next. Unread, it can mislead nobody.
    return (
        "⁇"
        if is_last and re.search("=.*[0-9] $", before) and re.fullmatch(r"\(-?[0-9.]+\)", inside)
        else inside
    )


def _pieces(line: str) -> Iterator[tuple[str, bool]]:
    """Each run of mathematics, word or stop, and whether it is the first of those."""
    start = depth = 0
    for piece in _PIECE.finditer(line):
        kind = piece.lastgroup
        depth += (kind == "open" or piece[0] == r"\{") - (kind == "close" or piece[0] == r"\}")
        if (kind in ("stop", "arrow") and depth <= 0) or (kind == "word" and _is_a_word(piece)):
            if maths := line[start : piece.start()].strip():
                yield maths, True
            yield "⇒" if kind == "arrow" else piece[0].lower().strip() or ";", False
            start, depth = piece.end(), 0
    if maths := line[start:].strip():
        yield maths, True


def _is_a_word(letters: re.Match[str]) -> bool:
    word, line, (start, end) = letters[0], letters.string, letters.span()
    if not word.isascii() or "'" in word:
        return len(word) > 3 or not word.isascii() or not re.fullmatch("[uvfg]'[uvfg]", word)
    if word in SIGNS:
        return SIGNS[word][1] in ("min", "max", "gcd", "lcm") and line[end : end + 1] != "("
    if len(word) == 1:
        return word in "aAI" and bool(_ARTICLE.match(line, end)) and not _SIGN_BEFORE.search(line, 0, start)
    if word.isupper() and len(word) <= _LONGEST_PRODUCT:
        return False
    if word in ("st", "nd", "rd", "th") or len(word) > _LONGEST_PRODUCT:
        return word not in "abcde pqrs wxyz"
    is_operand = (sign := _SIGN_BEFORE.search(line, 0, start)) and (
        _SIGN_AFTER.match(line, end) or (sign[0][0] != "=" and word in English.products)
    )
    if is_operand or _TOUCHES_BEFORE.search(line, 0, start) or _TOUCHES_AFTER.match(line, end):
        return line[start - 1] == "(" and line[end : end + 1] == " " and not _SIGN_AFTER.match(line, end)
    return word.lower() in WorkingWords.short or (len(word) > 2 and word not in "abcde pqrs wxyz")


def _read(text: str) -> Expr:
    expr = _without_floors(read(text, alphabet=_ALPHABET))
    if isinstance(expr, Symbol) and expr.name.startswith(UNIT_MARK):
        return Words(expr.name[1:])
    return _with_plain_units(expr) if has_call(expr, "unit") else expr


def _without_floors(expr: Expr) -> Expr:
    """At school, square brackets are only brackets."""
    if isinstance(expr, Either) and not has_call(expr.others[0], "floor"):
        return expr
    return with_children(expr, _without_floors) if has_kind(expr, Either) else expr


def _with_plain_units(expr: Expr) -> Expr:
    """A unit that is the only one in a calculation, and ends it, is that of it all: 6000/3 W."""
    if isinstance(expr, Words):
        return Words(expr.text.replace(UNIT_MARK, ""), span=expr.span)
    units = [part for part in walk(expr) if isinstance(part, Words)]
    is_one_term = isinstance(expr, Call | Either) and len(signed_terms(expr)) == 1
    if is_one_term and len(units) == 1 and units[0].span.end == expr.span.end:
        return call("unit", _without_unit(expr), _with_plain_units(units[0]))
    return with_children(expr, _with_plain_units) if units else expr


def _without_unit(expr: Expr) -> Expr:
    if isinstance(expr, Call) and expr.name == "unit":
        return expr.args[0]
    return with_children(expr, _without_unit) if has_call(expr, "unit") else expr
