"""Signs to which a text gives a meaning of its own: "let a * b mean ...", "[n] denotes ...", a nim-sum."""

import re
from collections.abc import Iterator

from atomgraph.language.english import English
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.tree import (
    Applied,
    Call,
    Either,
    Number,
    Relation,
    Symbol,
    contents,
    has_call,
    is_closed,
    relation,
)
from atomgraph.parse.symbols.passages import Mathematics, Passage

Signs = frozenset[str]

_BETWEEN = re.compile(r"[-+*∗×·÷/]|\\(?:ast|times|cdot|div)")
_TRIANGLE_BETWEEN = re.compile(r"\b[a-z] ?(\\triangle|\\Delta|△|Δ) ?[a-z]\b")  # elsewhere it starts a name
_STARS = frozenset({"*", "∗", "\\ast"})  # between letters they are a problem's own, with no word to say so
_TIMES = frozenset({"*", "×", "·", "\\times", "\\cdot"})
_ONE_OPERATION = 6  # nodes


def signs_of_problem(problem: Mathematics, text: str) -> Signs:
    """A problem may define any sign between two letters, anywhere in its words."""
    between = frozenset(sign for passage in problem.passages for sign in _between_letters(passage, text))
    between = between.union(_TRIANGLE_BETWEEN.findall(text))
    defined = between if English.defines_a_sign.search(problem.wording) else between & _STARS
    return defined | _signs_of_a_puzzle(problem, text)


def _signs_of_a_puzzle(problem: Mathematics, text: str) -> Signs:
    """Several false sums are given as examples: "If 2 + 3 = 10 and 7 + 2 = 63, what is 6 + 5?"."""
    examples = [
        frozenset(_BETWEEN.findall(passage.expr.sides[0].span.of(text)))
        for passage in problem.passages
        if isinstance(passage.expr, Relation)
        and passage.expr.signs == ("=",)
        and contents(passage.expr).size <= _ONE_OPERATION
        and is_closed(passage.expr)
        and truth(passage.expr) is Truth.FALSE
    ]
    is_puzzle = len(examples) > 1 and not English.someones_mistake.search(problem.wording)
    return frozenset.intersection(*examples) if is_puzzle else frozenset()


def signs_brought_in(read: Mathematics, text: str) -> Iterator[tuple[int, Signs]]:
    """Each with its place in the wording."""
    named = (
        (English.binary_sums, "+^"),
        (English.logical_sums, "+"),
        (English.tropical, ("+", *_TIMES)),
        (English.other_norm, "|"),
    )
    for name, signs in named:
        yield from ((found.start(), frozenset(signs)) for found in name.find_all(read.wording))
    for passage in read.passages:
        if not isinstance(passage.expr, (Symbol, Number)) and (defined := _defined_by(passage, read, text)):
            yield passage.at, defined
        if _gives_pi_a_value(passage):
            yield passage.at, frozenset({"π", "\\pi"})


def _gives_pi_a_value(passage: Passage) -> bool:
    """Economists write π for profit."""
    match passage.expr:
        case Relation((Call("π"), *_, value), ("=", *_)):
            return truth(relation(Call("π"), "≈", value)) is Truth.FALSE and not has_call(value, "°")
    return False


def _defined_by(passage: Passage, read: Mathematics, text: str) -> Signs:
    """The signs that a passage of the working defines. "Define a + b = s" only names an ordinary sum."""
    around, between = _around_a_letter(passage), _between_letters(passage, text)
    if not (around or between & _TIMES or between & _STARS):
        return frozenset()
    meaning = read.after(passage, 80)
    is_defined = English.defines_next_sign.search(read.before(passage, 50)) is not None
    if (
        around
        and (is_defined or English.explains_a_sign.match(meaning))
        and not English.usual_meaning.search(meaning)
    ):
        return around
    if not is_defined:
        return frozenset()
    return between if English.concatenates.search(meaning) else between & _STARS


def _between_letters(passage: Passage, text: str) -> Signs:
    match passage.expr.sides[0] if isinstance(passage.expr, Relation) else passage.expr:
        case Call("+" | "*" | "/", (Symbol(), Symbol() | Call("-", (Symbol(),)))) as head:
            return frozenset(_BETWEEN.findall(head.span.of(text)))
    return frozenset()


def _around_a_letter(passage: Passage) -> Signs:
    """The signs that stand round a lone letter, as in [n], |n|, n!, π(n) and C(m, n)."""
    match passage.expr:
        case Either(Call("()", (Symbol(),))):
            return frozenset("[")
        case Call("abs", (Symbol(),)):
            return frozenset("|")
        case Call("!", (Symbol(),)):
            return frozenset("!")
        case Call("implicit", (Call("π"), Call("()", (Symbol(),)))):
            return frozenset({"π(", "\\pi(", "\\pi\\left("})
        case Applied("C", (Symbol(), Symbol())):
            return frozenset({"C("})
    return frozenset()
