"""What the problem's wording says about the operations that it needs. It ignores the solution."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from itertools import takewhile
from typing import NamedTuple

from atomgraph.language.cues import word_set
from atomgraph.model.features.v1.word_windows import question_start
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.prose.nouns import DIMENSION, singular
from atomgraph.parse.prose.syntax import Kind, Sentence, Token

_BEFORE, _AFTER = 4, 5  # tokens round a given in which its cue is sought


class OperationCue(IntEnum):
    NOT_A_GIVEN = 0
    NONE = auto()
    MORE = auto()
    LESS = auto()
    TIMES = auto()
    EACH = auto()
    TOTAL = auto()
    LEFT = auto()


_WORDS = {  # where several are present, the first counts
    OperationCue.TIMES: word_set("times as ratio"),
    OperationCue.MORE: word_set(
        "more older longer taller higher larger bigger greater heavier faster farther further"
        " extra additional increase increases increased raise tax tip interest difference"
    ),
    OperationCue.LESS: word_set(
        "less fewer younger shorter lower smaller lighter slower cheaper"
        " discount discounted off decrease decreases decreased reduce reduces reduced"
    ),
    OperationCue.LEFT: word_set("left remaining remain remains leftover rest still change"),
    OperationCue.TOTAL: word_set("total altogether together combined sum"),
    OperationCue.EACH: word_set("each every per apiece average equally evenly"),
}
_RELATING = word_set("same equal rest remaining remainder both all other each every except until")
_PERIODS = {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annual": "year"}


class Cues(NamedTuple):
    givens: tuple[OperationCue, ...]  # in reading order
    asked: OperationCue
    conversions: int  # how many the units in the problem call for
    unspoken: int  # sentences that relate amounts without a number
    words: int


@once_per_problem
def cues_of(problem: Problem) -> Cues:
    asked = problem.asked.tokens if problem.asked else ()
    words = [token.text for sentence in problem.sentences for token in sentence.tokens]
    units = {_PERIODS.get(word, singular(word)) for word in words if word != "second"}  # the ordinal
    units = (units | {quantity.unit for quantity in problem.quantities}) & DIMENSION.keys() - {"%", "whole"}
    return Cues(
        tuple(cue for sentence in problem.sentences for cue in _given_cues(sentence)),
        _cue(token.text for token in asked[question_start(asked) :]),
        len(units) - len({DIMENSION[unit].replace("calendar", "time") for unit in units}),
        sum(
            not sentence.quantities and any(token.text in _RELATING for token in sentence.tokens)
            for sentence in problem.sentences
        ),
        len(words),
    )


def _given_cues(sentence: Sentence) -> Iterator[OperationCue]:
    tokens = sentence.tokens
    for index, token in enumerate(tokens):
        if given := token.quantity:
            after = _same_clause(tokens[index + 1 : index + 1 + _AFTER])
            before = _same_clause(reversed(tokens[max(0, index - _BEFORE) : index]))
            cue = _cue([*after, *(word for word in before if word not in _WORDS[OperationCue.TIMES])])
            # "Half as many" is worked with 2 or with 1/2, so no operation follows from it.
            if cue is OperationCue.TIMES and given.amount < 1:
                cue = OperationCue.MORE if "more" in after else OperationCue.NONE
            yield OperationCue.EACH if cue is OperationCue.NONE and given.per else cue


def _same_clause(tokens: Iterable[Token]) -> list[str]:
    own = takewhile(lambda token: token.kind is Kind.WORD and token.text != "and", tokens)
    return [token.text for token in own]


def _cue(words: Iterable[str]) -> OperationCue:
    present = {*words}
    return next((cue for cue, marks in _WORDS.items() if not marks.isdisjoint(present)), OperationCue.NONE)
