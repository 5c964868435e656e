"""Where each remark of a trace has its numbers and its equations from."""

from collections.abc import Iterator, Mapping, Set
from typing import NamedTuple

from atomgraph.parse.answer.reply_layout import ReplyLayout
from atomgraph.parse.trace.remarks import Remark, find_remarks, numerals_in

_NEAR, _FAR = 4, 80  # remarks
_RARE = 3  # characters. A term this long seldom comes up twice by chance
_EVERYDAY = frozenset(("0", "1", "2", "10", "100", "1000", "0.5", "1/2", "1/3", "2/3", "4/3", "1/4", "3/4"))
_MAX_MAKERS = 8  # of one term


class Descent(NamedTuple):
    """What one remark rests on. Other remarks are named by their index.

    Attributes:
        sources: For each term that it takes up, those that work the term out. Any one of them would do.
        above: The last equation that shares a letter with it, if that is near.
        original: Where it was first said, if it is only said again.
        brings_in: The terms that it is the first to write.
    """

    sources: tuple[tuple[int, ...], ...] = ()
    above: int | None = None
    original: int | None = None
    brings_in: frozenset[str] = frozenset()

    @property
    def parents(self) -> Iterator[int]:
        """Of several that work one term out, the first and the last."""
        yield from (index for index in (self.original, self.above) if index is not None)
        yield from (index for makers in self.sources for index in (makers[-1], makers[0]))


class Lineage(NamedTuple):
    """`makers` has the remarks that work out each term which is not likely to come up by chance."""

    remarks: tuple[Remark, ...] = ()
    descents: tuple[Descent, ...] = ()
    answer: Descent = Descent()
    makers: Mapping[str, list[int]] = {}


def lineage_of(layout: ReplyLayout, problem: str, answer: str) -> Lineage:
    remarks = find_remarks(layout)
    tracer = _Tracer(remarks, numerals_in(problem), layout.thinking.blocks[-1].end)
    descents = tuple(map(tracer.take_in, range(len(remarks))))
    return Lineage(tuple(remarks), descents, tracer.answer(numerals_in(answer)), tracer.makers)


class _Tracer:
    def __init__(self, remarks: list[Remark], givens: Set[str], reply: int) -> None:
        self._remarks, self._reply = remarks, reply
        self._known = givens | _EVERYDAY
        self._written = set(self._known)
        self._first_said: dict[tuple[str, ...], int] = {}
        self._last_made: dict[str, int] = {}
        self.makers: dict[str, list[int]] = {}

    def take_in(self, index: int) -> Descent:
        remark = self._remarks[index]
        terms, made = remark.working | remark.result, self._made_by(index)
        sources = tuple(filter(None, (self._sources(term, index) for term in sorted(terms - made))))
        brought_in = terms - self._written
        self._written |= terms
        for term in made:
            self._last_made[term] = index
            is_telling = term in brought_in or term in self.makers or self._is_rare(term)
            if is_telling and len(self.makers.setdefault(term, [])) < _MAX_MAKERS:
                self.makers[term].append(index)
        original = self._first_said.setdefault(remark.gist, index)
        # A calculation in the reply is checked where it stands.
        is_repeat = original != index and not (remark.calculates and remark.span.start >= self._reply)
        return Descent(sources, self._above(index), original if is_repeat else None, brought_in)

    def answer(self, terms: Set[str]) -> Descent:
        """It rests on the remarks that end on it, or on a part of it, however far back they are."""
        ends = [
            index
            for index, remark in enumerate(self._remarks)
            if remark.numerals and remark.numerals <= terms
            if remark.calculates or (remark.letters and remark.span.start < self._reply)
        ]
        telling = sorted(terms - self._known or terms)
        sources = (tuple(index for index in ends if term in self._remarks[index].result) for term in telling)
        return Descent(tuple(filter(None, sources)))

    def _made_by(self, index: int) -> frozenset[str]:
        """To name a value that was worked out is not to work it out again.

        Of a result with several terms, a common one is more likely to have been copied than worked out.
        """
        remark = self._remarks[index]
        made = remark.result - remark.working
        if len(remark.result) > 1:
            made = frozenset(filter(self._is_rare, made))
        if remark.calculates:
            return made
        return frozenset(term for term in made if remark.letters and not self._sources(term, index))

    def _is_rare(self, term: str) -> bool:
        return len(term) >= _RARE and term not in self._known

    def _sources(self, term: str, index: int) -> tuple[int, ...]:
        """The commoner a term, the sooner it may be another one that looks the same."""
        if (last := self._last_made.get(term)) is None:
            return ()
        if self._is_rare(term):
            return tuple(self.makers[term])
        if len(term) > 1 and term in self.makers:
            return tuple(self.makers[term]) if index - last <= _FAR else ()
        return (last,) if index - last <= (1 if term in self._known else _NEAR) else ()

    def _above(self, index: int) -> int | None:
        letters = self._remarks[index].letters
        near = range(index - 1, max(0, index - _NEAR) - 1, -1) if letters else ()
        return next((each for each in near if letters & self._remarks[each].letters), None)
