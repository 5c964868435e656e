"""Structural features: small whole numbers that describe one node. The network embeds each."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from atomgraph.checks.evidence import Evidence, Outcome
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Origin, Reasoning
from atomgraph.model.features.v1.codes import FORMS, KINDS, OPERAND, ORIGINS, OUTCOMES
from atomgraph.model.features.v1.comparisons import Comparisons
from atomgraph.model.features.v1.operation_cues import cues_of
from atomgraph.model.features.v1.unit_algebra import Fit, InferredMeasures, Measure, fit
from atomgraph.model.features.v1.view import FROM_ONE_ATOM, Operand, OperandRole, View
from atomgraph.model.features.v1.word_windows import Bags
from atomgraph.parse.prose.nouns import DIMENSION
from atomgraph.parse.prose.syntax import Quantity
from atomgraph.report import FindingKind

LEVELS = 8  # every trait is clipped to this many values

_SIZES = (0.999, 3, 10, 30, 100, 1000)
_UNIT_CLASSES = {"share": 2, "money": 3, "time": 4, "calendar": 5}


class Traits(NamedTuple):
    """The level of each trait of a node. 0 always means that the trait does not apply."""

    size: int = 0
    shape: int = 0
    roundness: int = 0
    unit: int = 0
    rate: int = 0
    form: int = 0
    kind: int = 0
    cue: int = 0
    # The question.
    asked: int = 0
    conversions: int = 0
    unspoken: int = 0
    length: int = 0
    spare_operands: int = 0
    # Givens.
    given_uses: int = 0
    given_place: int = 0
    given_twin: int = 0
    unused: int = 0
    # Atoms of the solution.
    result_uses: int = 0
    steps_to_go: int = 0
    outcome: int = 0
    operands: int = 0
    sums: int = 0
    products: int = 0
    result_shape: int = 0
    coincidence: int = 0
    signs: int = 0
    algebra: int = 0
    increment: int = 0
    # The answer.
    answer_shape: int = 0
    answer_origin: int = 0
    answer_fit: int = 0
    asked_rivals: int = 0
    answer_rank: int = 0
    last_operation: int = 0
    # Operands.
    origin: int = 0
    role: int = 0
    term_role: int = 0
    source_kind: int = 0
    source_uses: int = 0
    kinship: int = 0
    rank: int = 0
    sum_fit: int = 0
    product_fit: int = 0
    relabelled: int = 0
    rivals: int = 0
    direction: int = 0


@lru_cache(maxsize=10_000)
def _number(value: float) -> tuple[int, int, int]:
    """The levels of a value's size, shape and roundness."""
    size = 1 + bisect_left(_SIZES, abs(value))
    if value < 0:
        return size, 7, 0
    if not value.is_integer():
        return size, 5 if round(value, 2) == value else 6, 0
    return size, int(min(value, 3)) + 1, 1 + sum(value % step == 0 for step in (5, 10, 100))


def _amount(
    value: float | None, measure: Measure, quantity: Quantity | None
) -> tuple[int, int, int, int, int, int]:
    """The first six traits, which every kind of node shares."""
    number = (0, 0, 0) if value is None else _number(value)
    dimension = DIMENSION.get(measure.unit)
    unit = _UNIT_CLASSES.get(dimension, 6) if dimension else int(bool(measure.unit))
    rate = bool(measure.per) + (measure.per in DIMENSION)
    return *number, unit, rate, FORMS[quantity.form] if quantity else 0


class TraitReader:
    def __init__(
        self, reasoning: Reasoning, evidence: Evidence, view: View, bags: Mapping[int, Bags]
    ) -> None:
        self.nodes, self.live, self.view = reasoning.nodes, reasoning.live, view
        self.outcomes, self.bags = evidence.outcomes, bags
        self._described_by = {atom: bag.before | bag.after for atom, bag in bags.items()}
        self.measures, self.cues = InferredMeasures(reasoning, view), cues_of(reasoning.document.problem)
        self.comparisons = Comparisons(reasoning, view, bags)
        self.values = {
            atom: None if (node := self.nodes[atom]).value is None else float(node.value)
            for atom in view.atoms
        }
        self.givens = [atom for atom in view.atoms if self.nodes[atom].kind is AtomKind.GIVEN]
        self.working = [
            atom for atom in view.atoms if atom in self.live and self.nodes[atom].step is not None
        ]

    def atom(self, atom: int) -> Traits:
        node = self.nodes[atom]
        if node.kind is AtomKind.QUESTION:
            return self._question()
        if node.kind is AtomKind.ANSWER:
            return self._answer(atom)
        return self._given(atom) if node.kind is AtomKind.GIVEN else self._step(atom)

    def _kind(self, atom: int) -> int:
        node = self.nodes[atom]
        return KINDS[AtomKind.COMPUTATION if node.is_mental_step else node.kind]

    def _question(self) -> Traits:
        operands = [operand.use for atom in self.working for operand in self.view.operands[atom]]
        converted = {use.quantity.approx for use in operands if use.quantity and use.origin is Origin.COMMON}
        # A tree of steps that uses each given once has an operand for each given and each step but the last.
        spare = len(operands) - len(self.givens) - (len(self.working) - 2)
        return Traits(
            kind=KINDS[AtomKind.QUESTION],
            asked=self.cues.asked,
            conversions=1 + min(self.cues.conversions, 2) + 3 * bool(converted - {0, 1, 100}),
            unspoken=1 + self.cues.unspoken,
            length=1 + self.cues.words // 15,
            spare_operands=max(1, 3 + spare),
        )

    def _given(self, atom: int) -> Traits:
        node, value = self.nodes[atom], self.values[atom]
        twins = [other for other in self.givens if other != atom and self.values[other] == value]
        is_unused = FindingKind.UNUSED_GIVEN in self.view.signs.get(atom, ())
        return Traits(
            *_amount(value, self.measures.of_atom[atom], node.result),
            kind=KINDS[node.kind],
            given_uses=1 + self.view.consumers[atom],
            given_place=1 + (atom == self.givens[0]) + 2 * (atom == self.givens[-1])
            if node.sentence is not self.nodes[0].sentence
            else 5,
            given_twin=1 + bool(twins) + any(twin in self.live for twin in twins),
            unused=FORMS[node.result.form] if is_unused and node.result else 0,
            cue=self.comparisons.cue(atom),
        )

    def _answer(self, atom: int) -> Traits:
        node, value = self.nodes[atom], self.values[atom]
        amount, source = _amount(value, self.measures.of_atom[atom], node.result), next(node.sources, 0)
        return Traits(
            *amount,
            kind=KINDS[node.kind],
            coincidence=1 + any(self.values[given] == value for given in self.givens),
            answer_shape=amount[1],
            answer_origin=ORIGINS[node.uses[0].origin] if node.uses else 0,
            answer_fit=fit(self.measures.of_atom[atom], self.measures.of_atom[0]),
            asked_rivals=self._rivals(source, self.working[:-1], self.bags[0].before),
            answer_rank=1 + self._is_exceeded(atom, self.givens) + 2 * self._is_exceeded(atom, self.working),
            last_operation=max((operand.role for operand in self.view.operands.get(source, ())), default=0),
        )

    def _is_exceeded(self, atom: int, others: list[int]) -> bool:
        return any((self.values[other] or 0) > (self.values[atom] or 0) for other in others)

    def _step(self, atom: int) -> Traits:
        node, value = self.nodes[atom], self.values[atom]
        amount = _amount(value, self.measures.of_atom[atom], node.result)
        is_given = any(self.values[given] == value for given in self.givens)
        operands, signs = self.view.operands[atom], self.view.signs.get(atom, ())
        roles = {role for operand in operands for role in operand[1:]}
        outcome = Outcome.EXACT if node.is_mental_step else self.outcomes.get(atom)
        is_earlier_result = any(self.values[other] == value for other in self.working if other < atom)
        return Traits(
            *amount,
            kind=self._kind(atom),
            result_uses=1 + self.view.consumers[atom],
            steps_to_go=len(self.working) - bisect_left(self.working, atom),
            outcome=OUTCOMES[outcome] if outcome else 0,
            operands=1 + len(operands),
            sums=1 + (OperandRole.ADDED in roles) + 2 * (OperandRole.SUBTRACTED in roles),
            products=1 + (OperandRole.FACTOR in roles) + 2 * (OperandRole.DIVISOR in roles),
            result_shape=amount[1],
            coincidence=3 + is_given + 2 * (is_earlier_result and value is not None),
            signs=1 + (FindingKind.IMPLAUSIBLE_VALUE in signs) + 2 * (FindingKind.UNIT_MISMATCH in signs),
            increment=self.comparisons.increment(atom),
            algebra=1 + bool(node.equation and any(side.variables for side in node.equation.sides)),
        )

    def operand(self, atom: int, operand: Operand) -> Traits:
        use, ancestry = operand.use, self.view.ancestry
        assert use.quantity
        source = use.sources[0] if use.sources else 0
        measure, is_term = self.measures.of_operand(operand), operand.role < OperandRole.FACTOR
        kin, larger, best_fit = 0, 0, Fit.UNKNOWN
        for partner in self.view.operands[atom]:
            if (other := partner.use) is not use and other.quantity:
                if is_term == (partner.role < OperandRole.FACTOR):
                    best_fit = max(best_fit, fit(measure, self.measures.of_operand(partner)))
                larger += other.quantity.approx > use.quantity.approx
                if source and other.sources:
                    kin = max(kin, _kinship(ancestry[source], ancestry[other.sources[0]]))
        return Traits(
            *_amount(use.quantity.approx, measure, use.quantity),
            kind=OPERAND,
            origin=ORIGINS[use.origin],
            role=operand.role,
            term_role=operand.term_role,
            source_kind=self._kind(source) if source else 0,
            source_uses=1 + self.view.consumers[source] if use.origin in FROM_ONE_ATOM else 0,
            kinship=1 + kin,
            rank=1 + min(larger, 2),
            sum_fit=best_fit * is_term,
            product_fit=best_fit * (not is_term),
            cue=self.comparisons.cue(source),
            direction=self.comparisons.direction(atom, operand),
            relabelled=1 + (use.quantity.unit not in ("", measure.unit)),
            rivals=self._rivals(
                source,
                self.givens + self.working[: bisect_left(self.working, atom)],
                self.bags[atom].sentence,
            ),
        )

    def _rivals(self, chosen: int, others: list[int], words: int) -> int:
        """How many of the other atoms are described by more of `words` than the chosen one is."""
        if not chosen or chosen not in self.bags:
            return 0
        own, *rest = [(self._described_by[atom] & words).bit_count() for atom in (chosen, *others)]
        return 1 + min(2, len([count for count in rest if count > own])) + 3 * (own == 0)


def _kinship(own: int, other: int) -> int:
    """How two ancestries overlap: not at all, in part, one inside the other (either way round), or fully.

    This shows a total that is added to one of its own parts.
    """
    shared = own & other
    return 4 if own == other else 3 if shared == own else 2 if shared == other else int(shared > 0)
