"""Whether the answer rests on a slip in the thinking, found by following what the slip brought in."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Sequence
from itertools import combinations

from atomgraph.checks.links import Shape, links_of
from atomgraph.checks.memory.facts import Fact, Facts
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.comparison import Truth
from atomgraph.maths.tree import is_read, relation
from atomgraph.parse.trace.lineage import Descent, Lineage
from atomgraph.span import Span

_Slips = frozenset[Span]
_PREMISES = 4  # remarks above an equation, that it may follow from
_MAX_SOLVED = 60  # equations


def relied_on(slips: Iterable[Span], reasoning: Reasoning) -> set[Span]:
    """A slip passes to whatever takes up a term of its making, and to the equations that follow from it.

    To say it again is the same slip. A term that is also worked out without the slip clears it.
    """
    lineage = reasoning.document.lineage
    own = _by_remark(slips, lineage)
    if not own:
        return set()
    equations, carried, cleared = _Calculations(reasoning), list[_Slips](), set[Span]()
    for index, descent in enumerate(lineage.descents):
        found = _taken_up(descent, carried, own)
        found |= frozenset() if descent.original is None else carried[descent.original]
        if (in_premises := equations.slips_behind(index, carried, bool(found))) is not None:
            cleared.update(() if lineage.remarks[index].calculates else found - in_premises)
            found |= in_premises
        carried.append(found.union(own.get(index, ())))
    for first, *others in lineage.makers.values():
        cleared.update(
            slip for other in others if other not in own for slip in carried[first] - carried[other]
        )
    return {*_taken_up(lineage.answer, carried, own)} - cleared


def _taken_up(descent: Descent, carried: Sequence[_Slips], false: Container[int]) -> _Slips:
    """Those that every way to some term carries. A false calculation is no second way."""
    return frozenset().union(
        *(
            carried[first].intersection(*(carried[other] for other in others if other not in false))
            for first, *others in descent.sources
        )
    )


def _by_remark(slips: Iterable[Span], lineage: Lineage) -> dict[int, set[Span]]:
    """Each slip at the place where it was first said. One that ends on a known number brings nothing in."""
    found: dict[int, set[Span]] = {}
    for slip in slips:
        if (index := _remark_at(slip, lineage)) is not None:
            original = lineage.descents[index].original
            index = index if original is None else original
            remark, descent = lineage.remarks[index], lineage.descents[index]
            own = found.setdefault(index, set())
            if not remark.calculates or remark.result & descent.brings_in:
                own.add(slip)
    return found


def _remark_at(span: Span, lineage: Lineage) -> int | None:
    """The one that the span ends in."""
    index = bisect_left(lineage.remarks, span.end, key=lambda remark: remark.span.start) - 1
    return index if index >= 0 and span.start < lineage.remarks[index].span.end else None


class _Calculations:
    """The remarks that were read as equations, each from its first side to its last."""

    def __init__(self, reasoning: Reasoning) -> None:
        self._solver, self._left = Facts(), _MAX_SOLVED
        self._facts: dict[int, Fact] = {}
        for link in links_of(reasoning.claims, reasoning):
            index = _remark_at(link.claim.span, reasoning.document.lineage)
            whole = relation(link.left, "=", link.claim.relation.sides[-1])
            if index is not None and not link.place and link.shape is Shape.EQUATION and is_read(whole):
                self._facts[index] = Fact(link, whole)

    def slips_behind(self, index: int, carried: Sequence[_Slips], is_in_doubt: bool) -> _Slips | None:
        """The fewest in one or two equations above it, that it follows from. None if it follows from none."""
        near = [each for each in range(index - _PREMISES, index) if each in self._facts]
        if index not in self._facts or not self._left or not (is_in_doubt or any(carried[n] for n in near)):
            return None
        self._left -= 1
        systems = [*combinations(near, 1), *combinations(near, 2)]
        slips = {system: carried[system[0]] | carried[system[-1]] for system in systems}
        for system in sorted(systems, key=lambda system: len(slips[system])):
            premises = tuple(self._facts[each] for each in system)
            if self._solver.follows(self._facts[index], premises) <= Truth.ROUNDED:
                return slips[system]
        return None
