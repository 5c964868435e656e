"""What a claim in symbols rests on: the claim that it is derived from, and the definitions of its letters."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from flint import fmpq

from atomgraph.linking.claims import Claim
from atomgraph.linking.ledger import Ledger
from atomgraph.linking.reasoning import Origin, Use
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.limits import MAX_BITS
from atomgraph.maths.tree import Applied, Call, Expr, Number, Symbol, bare, walk
from atomgraph.maths.values import fraction
from atomgraph.span import Span

_MAX_SOURCES = 6
_COMMON = (0, 1, 2, 3)  # these come up by chance


class SymbolLinks:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self._definitions: dict[
            str, int
        ] = {}  # the atom that last gave each letter a value, or first used it
        self._last: tuple[int, set[str]] | None = None  # the last claim's atom and letters

    def add(self, atom: int, claim: Claim) -> tuple[Use, ...]:
        """Note that `atom` holds the claim, and give what it rests on."""
        parts = [part for side in claim.relation.sides[claim.passage.continues :] for part in walk(side)]
        letters = {part.name: part.span for part in reversed(parts) if isinstance(part, (Symbol, Applied))}
        uses = {use.sources: use for use in reversed([*self._uses(claim, letters, parts)])}
        for letter in letters:
            self._definitions.setdefault(letter, atom)
        if isinstance(first := bare(claim.relation.sides[0]), Symbol):
            self._definitions[first.name] = atom
        self._last = atom, {*letters}
        return tuple(reversed(uses.values()))[:_MAX_SOURCES] if claim.step is not None else ()

    def _uses(self, claim: Claim, letters: dict[str, Span], parts: list[Expr]) -> Iterator[Use]:
        if self._last:
            previous, shared = self._last[0], self._last[1] & letters.keys()
            if claim.passage.continues or (claim.role in SAID_TO_FOLLOW and shared):
                yield Use(letters[min(shared)] if shared else claim.span, None, Origin.SOURCE, (previous,))
                if claim.role is not Role.DERIVED:
                    return
        for letter, span in reversed(letters.items()):
            if letter in self._definitions:
                yield Use(span, None, Origin.SOURCE, (self._definitions[letter],))
        is_worked_out = len(claim.relation.sides) > 2 or not isinstance(claim.relation.sides[0], Symbol)
        result = bare(claim.relation.sides[-1]) if is_worked_out else None  # r = 3 names a given
        operands = (part for part in parts if isinstance(part, Number) and part is not result)
        for operand in islice(operands, 2 * _MAX_SOURCES):
            source = (
                None if result and operand.value in _COMMON else self._ledger.holder_of(float(operand.value))
            )
            if source is not None:
                yield Use(operand.span, None, Origin.SOURCE, (source,))


def result_of_claim(claim: Claim) -> Fraction | None:
    """The rational number that an equation ends on."""
    last = bare(claim.relation.sides[-1])
    last = last.args[0] if isinstance(last, Call) and last.name in ("°", "%") else last
    value = value_of(last) if claim.relation.signs[-1] in "=≈≡" else None
    return fraction(value) if isinstance(value, fmpq) and value.height_bits() < MAX_BITS else None
