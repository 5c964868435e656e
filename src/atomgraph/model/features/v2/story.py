"""What a story says of each number: whose it is, what happens to it, and whether it is asked about.

All of this follows from the problem alone.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from enum import IntEnum
from typing import NamedTuple

from atomgraph.language.cues import word_set
from atomgraph.model.features.v1.stop_words import STOP_WORDS
from atomgraph.model.features.v1.unit_algebra import asked_measure
from atomgraph.model.features.v1.word_windows import question_start
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.prose.nouns import DIMENSION, singular
from atomgraph.parse.prose.syntax import Kind, Quantity, Sentence, Token
from atomgraph.span import Span

_STEM = 4  # letters that stand for a word
_PAST = (
    "ate eat sold sell gave give bought buy made make spent spend lost lose found find threw throw flew fly"
)
_PAST += " ran run took take grew grow paid pay drank drink caught catch rode ride drove drive won win"
_PRESENT = dict(zip(_PAST.split()[::2], _PAST.split()[1::2], strict=True))
_CLAUSE_ENDS = word_set(", and but while then if")
_PRONOUNS = word_set("he she his her him")
_EMPTY_WORDS = STOP_WORDS | word_set("more some number amount now after only just no one if how")
_NOT_NAMES = _EMPTY_WORDS | word_set(
    """monday tuesday wednesday thursday friday saturday sunday last next today yesterday later given during
    calculate find determine assuming suppose however unfortunately additionally finally first"""
)


class Event(IntEnum):
    """What happens to an amount."""

    NONE = 1
    GAINED = 2
    LOST = 3
    AT_FIRST = 4
    IN_THE_END = 5
    IN_ALL = 6
    WANTED = 7


class AskedFor(IntEnum):
    """What the question asks for."""

    OTHER = 1
    DIFFERENCE = 2
    START = 3
    SHARE = 4
    TOTAL = 5
    REST = 6
    SHORTFALL = 7


_EVENTS = {  # where several are present, the first counts
    Event.IN_THE_END: word_set("now left remain remaining remains leftover ended"),
    Event.IN_ALL: word_set("total altogether together combined"),
    Event.AT_FIRST: word_set("initially originally started starts"),
    Event.LOST: word_set(
        """gave gives give lost loses ate eats eat sold sells spent spends used uses threw throws away
        broke removed removes took takes cut cuts deleted paid pays donated donates off out died drank"""
    ),
    Event.GAINED: word_set(
        """got gets found finds bought buys received receives picked picks added adds joined join came won
        wins earned earns collected collects made makes baked bakes grew another additional"""
    ),
    Event.WANTED: word_set("needs need needed wants want requires calls goal"),
}
_REQUESTS = {
    AskedFor.DIFFERENCE: word_set("than difference"),
    AskedFor.START: word_set("initially originally begin beginning start before first original initial"),
    AskedFor.SHORTFALL: word_set("more still additional"),
    AskedFor.SHARE: word_set("each per average every"),
    AskedFor.REST: word_set("left now remain remaining remains change"),
    AskedFor.TOTAL: word_set("total altogether together combined all"),
}


class GivenFacts(NamedTuple):
    """Levels of the traits of one number. `owners` are the names that it goes with."""

    relevance: int
    unmatched: int
    thing: int
    person: int
    isolation: int
    event: int
    sole_matches: int  # telling words that no other given has
    side: int
    owners: Set[str]
    matched: Set[str]  # the telling words of the question that its clause has

    @property
    def levels(self) -> tuple[int, ...]:
        return self[:-2]


class Story(NamedTuple):
    givens: Mapping[Span, GivenFacts]
    names: Set[str]
    telling: Set[str]  # words of the question that describe some givens and not others
    request: AskedFor


class _Clause(NamedTuple):
    quantity: Quantity
    words: list[str]
    owners: Set[str]


def stems(words: Iterable[str]) -> set[str]:
    return {_PRESENT.get(word, singular(word))[:_STEM] for word in words if word not in _EMPTY_WORDS}


def names_in(tokens: Iterable[Token], names: Set[str]) -> list[str]:
    return [name for token in tokens if (name := token.text.partition("'")[0].partition("’")[0]) in names]


@once_per_problem
def story_of(problem: Problem) -> Story:
    names = _names(problem)
    question = _question(problem)
    asked, asked_names = stems(_words(question)), {*names_in(question, names)}
    if not asked_names and not _PRONOUNS.isdisjoint(_words(question)):
        asked_names = {*names_in(problem.sentences[0].tokens, names)[:1]}
    clauses = [*_clauses(problem, names)]
    described = [stems(clause.words) | stems(clause.owners) for clause in clauses]
    telling = {word for word in asked if 0 < sum(word in words for words in described) < len(clauses)}
    matches = [len(telling & words) for words in described]
    sole = {word for word in telling if sum(word in words for words in described) == 1}
    sides = _sides(_words(question), described)
    spread = Counter(word for sentence in problem.sentences for word in stems(_words(sentence.tokens)))
    units = Counter(unit for clause in clauses for unit in (clause.quantity.unit, clause.quantity.per))
    givens = {
        clause.quantity.span: GivenFacts(
            _relevance(len(telling & words), matches),
            1 + min(len(telling - words), 3),
            _thing(clause.quantity, asked_measure(problem).unit, asked, units),
            _person(clause.owners, asked_names, spread),
            1 + round(4 * sum(spread[word] < 2 for word in words) / (len(words) or 1)),
            next(
                (event for event, marks in _EVENTS.items() if not marks.isdisjoint(clause.words)), Event.NONE
            ),
            1 + len(sole & words),
            side,
            clause.owners,
            telling & words,
        )
        for clause, words, side in zip(clauses, described, sides, strict=True)
    }
    requests = (request for request, marks in _REQUESTS.items() if not marks.isdisjoint(_words(question)))
    return Story(givens, names, telling, next(requests, AskedFor.OTHER))


def _words(tokens: Iterable[Token]) -> list[str]:
    return [token.text for token in tokens if token.kind is Kind.WORD]


def _names(problem: Problem) -> set[str]:
    """The people in a problem, taken to be the words that always have a capital."""
    capitalised, other = set[str](), set[str]()
    for token in (token for sentence in problem.sentences for token in sentence.tokens):
        if token.kind is Kind.WORD:
            word = token.text.partition("'")[0].partition("’")[0]
            (capitalised if problem.text[token.start].isupper() else other).add(word)
    return capitalised - other - _NOT_NAMES


def _question(problem: Problem) -> Sequence[Token]:
    """The asking sentence, without its conditions."""
    tokens = problem.asked.tokens if problem.asked else ()
    tokens = tokens[question_start(tokens) :]
    return tokens[: next((index for index, token in enumerate(tokens) if token.text == "if"), None)]


def _clauses(problem: Problem, names: Set[str]) -> Iterator[_Clause]:
    subject: list[str] = []
    for sentence in problem.sentences:
        lead_in: list[str] = []
        for tokens in _parts(sentence):
            own = names_in(tokens, names)
            subject = own[:1] or subject
            numbers = [index for index, token in enumerate(tokens) if token.quantity]
            # In "Ann bakes 5 pies and 3 tarts", the second clause shares "Ann bakes".
            shared = lead_in if numbers[:1] == [0] else []
            lead_in = shared or _words(tokens[: numbers[0] if numbers else None])
            for token in tokens:
                if token.quantity:
                    yield _Clause(token.quantity, shared + _words(tokens), {*(own or subject)})


def _parts(sentence: Sentence) -> Iterator[Sequence[Token]]:
    """A sentence, cut at a conjunction or comma wherever the part so far holds a number."""
    part: list[Token] = []
    has_number = False
    for token in sentence.tokens:
        if token.text in _CLAUSE_ENDS and (has_number or not part):
            yield part
            part, has_number = [], False
        else:
            part.append(token)
            has_number |= token.quantity is not None
    yield part


def _relevance(own: int, matches: Sequence[int]) -> int:
    """How its match with the question ranks: no match for any, none for it, lower, joint best, best."""
    best = max(matches)
    if own < best:
        return 3 if own else 2
    return 1 if not best else 4 if matches.count(best) > 1 else 5


def _sides(question: list[str], described: Sequence[Set[str]]) -> list[int]:
    """In "how many more A than B", whether each given fits best: neither, A, B, or both. 0 with no "than"."""
    if "than" not in question:
        return [0] * len(described)
    cut = question.index("than")
    first, second = (_best_fits(side, described) for side in (question[:cut][::-1], question[cut:]))
    return [1 + a + 2 * b for a, b in zip(first, second, strict=True)]


def _best_fits(words: Sequence[str], described: Sequence[Set[str]]) -> list[bool]:
    """Which givens are left when each word in turn keeps those that have it, if any do."""
    left = everyone = [*range(len(described))]
    for stem in (stem for word in words for stem in stems([word])):
        left = [index for index in left if stem in described[index]] or left
    return [len(left) < len(everyone) and index in left for index in everyone]


def _thing(given: Quantity, asked_unit: str, asked: Set[str], units: Counter[str]) -> int:
    """What it counts: unknown, what is asked, the like, in the question, with another given, or alone."""
    if not given.unit or given.unit == "%":
        return 1
    if given.unit == asked_unit:
        return 2
    if DIMENSION.get(given.unit, "") == DIMENSION.get(asked_unit):
        return 3
    return 4 if stems([given.unit]) & asked else 5 if units[given.unit] > 1 else 6 + (units[asked_unit] > 0)


def _person(owners: Set[str], asked: Set[str], spread: Counter[str]) -> int:
    """Whose it is: nobody's, nobody is asked about, asked about, partly so, named elsewhere, or only here."""
    if not owners or not asked:
        return 2 if owners else 1
    if owners & asked:
        return 3 if owners <= asked else 4
    return 5 if any(spread[stem] > 1 for stem in stems(owners)) else 6
