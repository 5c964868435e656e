"""Signs to which a text gives a meaning of its own: "let a * b mean ...", "[n] denotes ...", a nim-sum."""

import re
from collections.abc import Iterator

from atomgraph.language.cues import any_of
from atomgraph.maths.tree import Applied, Call, Either, Relation, Symbol
from atomgraph.parse.symbols.passages import Mathematics, Passage

Signs = frozenset[str]

_DEFINES = any_of(r"defined?\b|means?\b|operat(?:ion|or)|denote|represent|stands? for")
_DEFINES_NEXT = re.compile(r"\b(?:define|denote by|write|operation|operator)\b[^.⊜]{0,30}$")
_IS_EXPLAINED = re.compile(
    r" (?:to )?(?:denotes?|means?|represents?|stands? for|counts?|be the|is the number)\b"
)
_USUAL_MEANING = any_of(
    r"absolute|modulus|magnitude|factorial|(?:greatest|largest) integer|floor|integer part",
    r"binomial|choos|combination",
    r"product of (?:the |all )+(?:first ⊗ )?(?:positive |natural )?(?:integers|numbers)",
)
_BETWEEN = re.compile(r"[-+*∗×·÷/]|\\(?:ast|times|cdot|div)")
_TRIANGLE_BETWEEN = re.compile(r"\b[a-z] ?(\\triangle|\\Delta|△|Δ) ?[a-z]\b")  # elsewhere it starts a name
_STARS = frozenset({"*", "∗", "\\ast"})  # between letters they are a problem's own, with no word to say so
_TIMES = frozenset({"*", "×", "·", "\\times", "\\cdot"})
_PI_OF = frozenset({"π(", "\\pi(", "\\pi\\left("})
_PI_IS_A_FUNCTION = any_of(r"permutation|prime counting")
_NAMED_ARITHMETIC = (
    (any_of(r"nim (?:sum|addition)|xor|exclusive or|bitwise"), frozenset("+^")),
    (any_of(r"boolean"), frozenset("+")),
    (any_of(r"tropical (?:arithmetic|algebra|sum|product|semiring)"), _TIMES | {"+"}),
    (any_of(r"adic (?:norm|metric|absolute|distance)"), frozenset("|")),
)


def signs_of_problem(problem: Mathematics, text: str) -> Signs:
    """A problem may define any sign between two letters, anywhere in its words."""
    between = frozenset(sign for passage in problem.passages for sign in _between_letters(passage, text))
    between = between.union(_TRIANGLE_BETWEEN.findall(text))
    return between if _DEFINES.search(problem.wording) else between & _STARS


def signs_brought_in(read: Mathematics, text: str) -> Iterator[tuple[int, Signs]]:
    """Each with its place in the wording."""
    for name, signs in _NAMED_ARITHMETIC:
        yield from ((found.start(), signs) for found in name.regex.finditer(read.wording))
    if "π" in text or "\\pi" in text:
        yield from ((found.start(), _PI_OF) for found in _PI_IS_A_FUNCTION.regex.finditer(read.wording))
    for passage in read.passages:
        if signs := _defined_by(passage, read, text):
            yield passage.at, signs


def _defined_by(passage: Passage, read: Mathematics, text: str) -> Signs:
    """Working says "define a + b = s" of the ordinary sum."""
    around, between = _around_a_letter(passage), _between_letters(passage, text)
    if not (around or between & _TIMES or between & _STARS):
        return frozenset()
    meaning = read.after(passage, 80)
    is_defined = _DEFINES_NEXT.search(read.before(passage, 50)) is not None
    if around and (is_defined or _IS_EXPLAINED.match(meaning)) and not _USUAL_MEANING.search(meaning):
        return around
    if not is_defined:
        return frozenset()
    return between if "concatenat" in meaning else between & _STARS


def _between_letters(passage: Passage, text: str) -> Signs:
    match passage.expr.sides[0] if isinstance(passage.expr, Relation) else passage.expr:
        case Call("+" | "*" | "/", (Symbol(), Symbol() | Call("-", (Symbol(),)))) as head:
            return frozenset(_BETWEEN.findall(head.span.of(text)))
    return frozenset()


def _around_a_letter(passage: Passage) -> Signs:
    """Those of [n], |n|, n!, π(n) and C(m, n)."""
    match passage.expr:
        case Either(Call("()", (Symbol(),))):
            return frozenset("[")
        case Call("abs", (Symbol(),)):
            return frozenset("|")
        case Call("!", (Symbol(),)):
            return frozenset("!")
        case Call("implicit", (Call("π"), Call("()", (Symbol(),)))):
            return _PI_OF
        case Applied("C", (Symbol(), Symbol())):
            return frozenset({"C("})
    return frozenset()
