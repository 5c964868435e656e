"""Guards for signs that layout or broken markup has added, moved or lost."""

import re

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_posed, is_true
from atomgraph.language.english import English
from atomgraph.maths.comparison import Truth, truth
from atomgraph.maths.parser import read
from atomgraph.maths.tree import (
    Call,
    Either,
    Expr,
    Relation,
    call,
    is_closed,
    relation,
)
from atomgraph.parse.text.retyping import retypings

_ROW_WITHOUT_BREAK = re.compile(r"\\begin\{[pbv]?matrix\}(?:(?!\\\\|\\end).){1,200} \\ ")
_TIGHT_TIMES, _FLAT_NAME = re.compile(r"(?<=[0-9])x[0-9]\b"), re.compile(r"(?<![0-9] )\bx[0-9]\b")
_FACTORIAL_NEXT = re.compile(r"(?:\$|\\\)) ?!(?: ?[-+,)]| [a-z])")
_MARKS_NEXT = re.compile(rf"""\)?(?:['’′"”″]{{1,2}}| {English.before_the_era})?""")
_LONGEST_LINE = 200  # characters
_BARS = [
    (re.compile(typed), meant)
    for typed, meant in (
        (r"([^/÷]+)[/÷]([^/÷]+)", r"(\1)/\2"),
        (r"([^/÷]+)[/÷]([^/÷]+)", r"(\1)/(\2)"),
        (r"√([^(].*)", r"√(\1)"),
    )
]


def is_true_when_retyped(link: Link) -> bool:
    """It is exactly true once a habit of typing is undone: 3/4 + 1/2 = 1-1/4, 45000 = 4.5 × 104."""
    document = link.reasoning.document
    text, start, end = document.text, link.left.span.start, link.right.span.end
    if end - start > _LONGEST_LINE:
        return False
    end = marks.end() if (marks := _MARKS_NEXT.match(text, end)) else end
    kept = link.left.span.of(text) if is_posed(link) else ""  # the problem's own formula means what it says
    meanings = retypings(text[start + len(kept) : end], f"{document.problem.text} {text}")
    return any(_reads_as_true(kept + meant) for meant in meanings)


def has_lost_its_bar(link: Link) -> bool:
    """The bar of a fraction or a root stands for brackets, and typing loses it: 2 + 4 + 9 ÷ 3 = 5.

    Where the problem sets that very calculation, the order of operations is what it tests.
    """
    document = link.reasoning.document
    typed, result = (side.span.of(document.text) for side in link.relation.sides)
    if link.sign != "=" or len(typed) > _LONGEST_LINE or is_posed(link):
        return False
    barred = (pattern.sub(meant, typed) for pattern, meant in _BARS if pattern.fullmatch(typed))
    return any(_reads_as_true(f"{working} = {result}") for working in barred)


def _reads_as_true(text: str) -> bool:
    meant = read(text, is_tex=False)
    return isinstance(meant, Relation) and is_closed(meant) and truth(meant) is Truth.EXACT


def starts_with_a_bullet(link: Link) -> bool:
    """A dash and a space before the first term mark an item of a list, and it is true without them."""
    text, start = link.reasoning.document.text, link.left.span.start
    if link.place or not text.startswith(("- ", "– "), start):
        return False
    return truth(relation(_without_first_sign(link.left), link.sign, link.right)) <= Truth.ROUNDED


def _without_first_sign(side: Expr) -> Expr:
    match side:
        case Call("-", (inside,)) | Either(Call("-", (inside,))):
            return inside
        case Call(name, (first, *rest)):
            return call(name, _without_first_sign(first), *rest)
    return side


def may_have_lost_its_sign(link: Link) -> bool:
    """The dash before its bracket was taken for a bullet, and may be a minus: "- (7 + 8k)/2 = -15"."""
    text, start = link.reasoning.document.text, link.claim.span.start
    if link.place or not text.startswith("\n- (", max(0, start - 3)):
        return False
    return not is_closed(link.relation) or is_true(call("-", link.left), link.right)


def has_a_stray_factorial(link: Link) -> bool:
    """The formula was closed too soon, and goes on outside: "$4 = 0! + 1$ ! + 2 !"."""
    return _FACTORIAL_NEXT.match(link.reasoning.document.text, link.span.end) is not None


def has_lost_its_rows(link: Link) -> bool:
    """The \\\\ between a matrix's rows has lost a backslash, so the rows were read as a product."""
    return _ROW_WITHOUT_BREAK.search(link.claim.written) is not None


def has_flat_subscripts(link: Link) -> bool:
    """The text has names such as x1, so 3x1 is no product of 3 and 1."""
    typed = _TIGHT_TIMES.findall(link.claim.written)
    return bool(typed) and not {*typed}.isdisjoint(_FLAT_NAME.findall(link.reasoning.document.text))
