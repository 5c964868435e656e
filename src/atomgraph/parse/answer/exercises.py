"""The answer of an algebra exercise that marks none, where its last line is not the whole answer."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Relation, Symbol, children, has_call, is_closed, unknowns
from atomgraph.maths.values import size
from atomgraph.parse.answer.found import Found
from atomgraph.parse.answer.page import Mention, Page
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.stated import is_list
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

_SENTENCES = 30  # at the end of the working
_NEAR = 0.01  # a value this close to another only rounds it
_LONE_LETTER = r"\$?([a-z])\b(?![(^'])\$?"
_FOR_LETTERS = Cue(
    rf"(?:\bfor|{WORDS.asking})(?: the values? of)? {_LONE_LETTER}(?:(?:,| and) {_LONE_LETTER})?"
    rf"(?: and {_LONE_LETTER})?(?=\s*(?:[.:?,]|if|when|such|given|in\b|\Z))"
)
_TRIED = Cue(rf"{WORDS.trying}:? \$?\Z")
_REJECTED_BEFORE, _REJECTED_AFTER = Cue(rf"{WORDS.rejecting} \$?\Z"), Cue(rf"[ ,($]*{WORDS.rejected}")
_FOR_SOMETHING_ELSE = Cue(rf"{WORDS.both} {WORDS.asking}", "[.?] [A-Z]")


class _Solved(NamedTuple):
    """A letter and the value that a line gives it."""

    letter: Expr
    value: Expr
    mention: Mention


def solved_letters(page: Page, sentences: Sequence[Span], closing: Found) -> Found | None:
    """Asked to solve, the answer may be on several lines. A check or a rejected root may follow it."""
    question = page.question
    if not (letters := _letters_to_solve_for(question)):
        return None
    mentions = [mention for sentence in sentences[-_SENTENCES:] for mention in page.mentions(sentence)]
    found = [each for each in _solved(mentions, letters) if not _is_tried(page, each.mention)]
    if not found:
        return None
    rejected = [_value_given(m.whole) or m.whole for m in mentions if _is_rejected(page, m)]
    later = [m for m in mentions if m.span.start > found[-1].mention.span.start and not m.in_words]
    ends_on_words = any(
        m.span == closing.span and not m.is_result and not _is_rejected(page, m) for m in later
    )
    parts = _parts([each for each in found if each.value not in rejected], letters, question)
    if (
        ends_on_words
        or not parts
        or (len(parts) == 1 and closing.span == parts[0].mention.span and not rejected)
    ):
        return None
    written = ", ".join(f"{spell(part.letter)} = {spell(part.value)}" for part in parts)
    rivals = () if closing.span == parts[-1].mention.span else (closing.text,)
    return Found(
        written,
        max(part.mention.span for part in parts),
        is_guess=closing.is_guess and not rejected,
        rivals=rivals,
    )


def _letters_to_solve_for(question: PosedQuestion) -> frozenset[Expr]:
    if named := _FOR_LETTERS.search(question.request):
        return frozenset(Symbol(letter) for letter in named.groups() if letter)
    has_words = bool(question.words - {"and"})
    if has_words and (not question.asks(WORDS.to_solve) or _FOR_SOMETHING_ELSE.search(question.request)):
        return frozenset()
    if question.asks(WORDS.one_value) and not re.search(WORDS.to_solve, question.asking.partition(" of ")[0]):
        return frozenset()
    return frozenset(letter for formula in question.formulas for letter in unknowns(formula))


def _value_given(expr: Expr) -> Expr | None:
    """The 3 of `x = 6/2 = 3`."""
    match expr:
        case Relation((Symbol(), *_, value), signs, None) if {*signs} <= {"=", "≈"}:
            return value if is_closed(value) else None
    return None


def _solved(mentions: Sequence[Mention], letters: frozenset[Expr]) -> Iterator[_Solved]:
    for mention in mentions:
        letter = None
        for part in children(mention.whole) if is_list(mention.whole) else (mention.whole,):
            letter = part.sides[0] if isinstance(part, Relation) else letter  # x = 2 or 3
            value = _value_given(part) if isinstance(part, Relation) else part if is_closed(part) else None
            if letter and letter in letters and value is not None:
                yield _Solved(letter, value, mention)


def _before(page: Page, mention: Mention) -> str:
    return page.text[max(0, mention.outer.start - 16) : mention.outer.start]


def _is_tried(page: Page, mention: Mention) -> bool:
    return bool(_TRIED.search(_before(page, mention))) or page.text.startswith(":", mention.outer.end)


def _is_rejected(page: Page, mention: Mention) -> bool:
    after = page.text[mention.outer.end : mention.outer.end + 60]
    return bool(_REJECTED_BEFORE.search(_before(page, mention)) or _REJECTED_AFTER.match(after))


def _parts(solved: list[_Solved], letters: frozenset[Expr], question: PosedQuestion) -> list[_Solved]:
    """The last value of each letter of a system, or each root of one equation."""
    if len(letters) > 1:
        latest = {each.letter: each for each in solved}
        return [latest[letter] for letter in sorted(latest, key=repr)] if latest.keys() == letters else []
    roots: list[_Solved] = []
    for each in solved:
        roots = [*(root for root in roots if _are_apart(root.value, each.value)), each]
    is_chosen = (
        any(each.value == solved[-1].value for each in solved[:-2])
        and solved[-2].mention.span.end < solved[-1].mention.span.start - 8
    )
    return roots if _may_have_several_roots(question) and not is_chosen else solved[-1:]


def _are_apart(earlier: Expr, later: Expr) -> bool:
    """What has no one value, such as 1 ± √2, gives way to the lines that work it out."""
    a, b = value_of(earlier), value_of(later)
    return a is not None and b is not None and bool(size(a - b) > _NEAR * size(a))


def _may_have_several_roots(question: PosedQuestion) -> bool:
    has_bound = any({*equation.signs} != {"="} for equation in question.equations)
    if has_bound or question.asks(WORDS.one_value) or question.asks(WORDS.positive_letters):
        return False
    is_a_product = re.search(r"[a-z)]\(", question.stem)
    return bool(is_a_product) or any(has_call(formula, "^", "abs", "sqrt") for formula in question.formulas)
