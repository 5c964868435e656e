"""What the words round a relation say it is. Where they leave doubt, it is only `STATED`."""

import re
from enum import Enum, auto

from atomgraph.language.english import English
from atomgraph.maths.tree import Applied, Relation, Symbol, is_closed, unknowns
from atomgraph.parse.symbols.passages import RELATION, Mathematics, Passage


class Role(Enum):
    GIVEN = auto()  # in the problem
    DEFINED = auto()  # let x = ...
    SUPPOSED = auto()  # if ..., case 2: ...
    STATED = auto()
    NEXT_LINE = auto()  # under the relation before it, with no word between
    DERIVED = auto()  # said to follow from what is known
    REWRITTEN = auto()  # said to be the relation before it in another form
    TRIED = auto()  # tested, denied, or shown to be absurd
    WITHDRAWN = auto()  # taken back as a mistake
    CONCLUSION = auto()  # the final answer


SAID_TO_FOLLOW = (Role.NEXT_LINE, Role.DERIVED, Role.REWRITTEN)


_SENTENCE_END = re.compile(r"[.?!⊜⊙⊗\n](?:(?<=[.?!])|(?<![.?!]) \n) ")  # a stop, or a line's end
_REACH = 160  # characters of wording
_MAX_GAP = 240  # between a relation and one that is derived from it


def role_of(passage: Passage, text: Mathematics, previous: Role | None, has_new_result: bool) -> Role:
    """`previous` is the role of the relation before it.

    A test compares with a number that was known before, so a new result is the writer's own.
    """
    before = text.before(passage, 2 * _REACH)
    sentence, gap = this_sentence(before), before.rpartition(RELATION)[2]
    after = text.after(passage, _REACH)
    remark = _remark(after)
    if English.takes_back.search(remark):
        return Role.WITHDRAWN
    if (
        English.denies.search(remark)
        or English.doubts_at_once.match(remark)
        or English.tests.search(sentence)
    ):
        return Role.TRIED
    if (
        English.turns_down.search(remark)
        or English.turns_down_at_once.match(remark)
        or English.requires.search(sentence)
    ):
        return Role.STATED if has_new_result else Role.TRIED
    if not has_new_result and English.settles_the_trials.match(after) and is_closed(passage.expr):
        return Role.TRIED
    if _is_value(passage) and not sentence.strip() and _heads_a_trial(passage, text, after):
        return Role.SUPPOSED
    if not gap.strip(" ,;.\n") and ("\n" in gap or not previous):
        heading = English.lists_equations.search(before)
        is_listed = heading and (heading["cases"] or not _is_value(passage))
        return Role.STATED if is_listed else Role.NEXT_LINE
    if (
        English.other_form.match(gap)
        and previous in (*SAID_TO_FOLLOW, Role.STATED)
        and len(unknowns(passage.expr)) > 1
    ):
        return Role.REWRITTEN
    if previous and English.joins.regex.fullmatch(gap):
        return _beside(previous, passage, gap)
    clause = min(sentence, gap, key=len)
    if role := _derivation(clause if "⇒" in clause else sentence, gap):
        return role
    if English.defines.search(clause):
        return Role.DEFINED
    return Role.SUPPOSED if English.supposes.search(clause) else Role.STATED


def starts_afresh(wording: str) -> bool:
    """Whether it may turn to another case or another object."""
    return any(
        cue.search(wording) for cue in (English.starts_afresh, English.turns_aside, English.turns_to_a_thing)
    )


def this_sentence(before: str) -> str:
    """The end of some wording, from where its last sentence starts."""
    return _SENTENCE_END.split(before.rpartition(". ")[2])[-1]


def _remark(after: str) -> str:
    """What is said of a relation, up to the next. "6 = 8 or 3 = 4, which is false" speaks of both."""
    remark, _, rest = after.partition(RELATION)
    return rest.partition(RELATION)[0] if rest and remark[1:-1] in English.disjunctions else remark


def _heads_a_trial(value: Passage, text: Mathematics, after: str) -> bool:
    """As in "x = 3: …", "x = 3 gives 9" or "x = 3, 2(3) + 3 = 9"."""
    if not (found := English.trial_gives.match(after)):
        return after.startswith(" :")
    outcome = next(each for each in text.passages if each.at == value.at + found.end())
    return is_closed(outcome.expr)


def _beside(previous: Role, passage: Passage, gap: str) -> Role:
    """The role of a relation that is joined to the last: in "so x = 2 and y = 3", both are derived."""
    if previous not in SAID_TO_FOLLOW:
        return previous
    is_joined = previous is not Role.NEXT_LINE or not English.disjunctions.isdisjoint(gap.split())
    return Role.DERIVED if is_joined and _is_value(passage) else Role.STATED


def _is_value(passage: Passage) -> bool:
    return isinstance(passage.expr, Relation) and isinstance(passage.expr.sides[0], Symbol | Applied)


def _derivation(sentence: str, gap: str) -> Role | None:
    """`gap` is the wording since the relation before."""
    if English.starts_afresh.search(gap) or (sentence.strip() and not English.leads_to.search(sentence)):
        return None
    if not sentence.strip() and "⇒" not in gap:
        sentence = this_sentence(gap.rstrip(" \n"))  # a heading: "Solve for k"
    said = [word for word in sentence.split() if word[0].isalpha()]
    is_plain = all(word in English.deriving_words or English.deriving_stems.match(word) for word in said)
    if _rewrites(sentence, gap, is_plain):
        return Role.REWRITTEN
    if not is_plain or len(gap) > _MAX_GAP or English.turns_aside.search(gap):
        return None
    return (
        Role.DERIVED
        if "⇒" in sentence or English.follows.search(sentence) or English.rewrites.search(sentence)
        else None
    )


def _rewrites(sentence: str, gap: str, is_plain: bool) -> bool:
    """It may be announced a sentence earlier: "I subtract 3 from both sides. That gives ..."."""
    sentences = [each for each in _SENTENCE_END.split(gap) if each.strip()]
    lead = sentences[-1] if sentences else ""
    if is_plain and not English.rewrites.search(lead):
        lead = " ".join(sentences[-2:])
    if not English.rewrites.search(lead) or English.brings_in.search(lead):
        return False
    is_of_the_last = English.of_the_last.match(gap) is not None
    return is_of_the_last or not (
        RELATION in sentence.rpartition(" , ")[2] or English.brings_in.search(sentence)
    )
