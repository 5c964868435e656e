"""Words beside a value that change it or take it back: "not", "at least", "or 72", "scratch that"."""

import re

from atomgraph.language.cues import Cue
from atomgraph.parse.answer.page import Page
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

DOUBT = Cue(WORDS.doubt)
_REACH = 48  # characters
_OPENERS = " \t\n$*\\([{"
_CLOSERS = r"(?:[\s$*}]|\\[)\]])*+"
_BOUND = f"{WORDS.at_least}|{WORDS.at_most}|{WORDS.above}|{WORDS.below}"
_BEFORE = Cue(
    rf"(?:(?P<bound>{_BOUND})|(?P<made>{WORDS.made_from})|{WORDS.negation}|{WORDS.plus_or_minus}|{WORDS.minus})\Z"
)
_ORDER = re.compile(r"(?<![-=>\w])[<>≤≥]\Z|\\[lg]eq?\Z")
_PLAIN_ENDINGS = (" is", " are", "=", ":")  # most answers follow one, and need no search
_SIGN = re.compile(r"(?:(?:^|[$=(\[]|[a-z:] ) ?(?P<minus>[-−])|(?P<other>(?:\\pm|±|\\neq?|≠) ?))\Z")
_AFTER = Cue(
    rf"{_CLOSERS}(?:[^\W\d_]{{1,12}} ?)??,? ?(?:(?P<bound>{WORDS.or_more}|{WORDS.or_less})"
    rf"(?! ?[\w$\\])|(?P<worked>{WORDS.worked_on})|{WORDS.negation_after})"
)
_DENIED = Cue(rf"{WORDS.negation}\Z")
_RETRACTION, _STANDING_BY = Cue(WORDS.retraction), Cue(WORDS.standing_by)


def _words_before(page: Page, position: int) -> str:
    before = page.text[max(page.span.start, position - _REACH) : position].rstrip(_OPENERS)
    return before.removesuffix("}").rstrip()


def is_denied(page: Page, outer: Span) -> bool:
    """Whether the writer says that the value there is not the answer."""
    after = _AFTER.regex.match(page.text, outer.end, page.span.end)
    return bool(
        _DENIED.search(_words_before(page, outer.start))
        or (after and not after["bound"] and not after["worked"])
    )


def qualified(page: Page, value: str, outer: Span, *, is_announced: bool) -> str:
    """The value that is written at `outer`, with any qualifier round it.

    Outside a statement of the answer, a bound may be how the problem puts it: "she needs at least 9".
    """
    before = _words_before(page, outer.start)
    if sign := _SIGN.search(page.text[max(0, outer.start - 8) : outer.start]):
        return (
            f"-({value})"
            if sign["minus"] and re.search("[-+]", value)
            else f"{sign[sign.lastindex or 0]}{value}"
        )

    def counts(bound: str | None) -> bool:
        return not bound or is_announced or bool(page.question and not page.question.says(WORDS.extreme))

    words = None if before.endswith(_PLAIN_ENDINGS) else _BEFORE.search(before)
    if words and counts(words["bound"]) and (is_announced or not words["made"]):
        return f"{words[0]} {value}"
    if (order := _ORDER.search(before)) and page.question and not page.question.says(WORDS.extreme):
        return f"{order[0]} {value}"
    after = _AFTER.regex.match(page.text, outer.end, page.span.end)
    if after and after["worked"]:
        return f"{value} {after['worked']} …" if is_announced else value
    if after and counts(after["bound"]):
        return f"{value} {after['bound']}" if after["bound"] else f"not {value}"
    return value


def retraction_in(page: Page, span: Span) -> re.Match[str] | None:
    """The last words there that take back what came before, unless the writer then stands by it."""
    retractions = [*_RETRACTION.regex.finditer(page.text, *span)]
    if not retractions or _STANDING_BY.regex.search(page.text, retractions[-1].end(), span.end):
        return None
    return retractions[-1]
