"""Whether the working follows the problem's comparisons: "Al has 3 more than Bo", "20% less"."""

from collections.abc import Mapping
from enum import IntEnum, auto

from atomgraph.linking.reasoning import Origin, Reasoning
from atomgraph.model.features.v1.operation_cues import OperationCue, cues_of
from atomgraph.model.features.v1.view import Operand, OperandRole, View
from atomgraph.model.features.v1.word_windows import Bags


class Direction(IntEnum):
    """Which way a step uses a comparison.

    In "Al has 3 more than Bo", forward is from Bo's amount to Al's. Backward needs the inverse operation.
    """

    NO_COMPARISON = 0
    UNCLEAR = auto()
    FORWARD = auto()
    FORWARD_BUT_INVERTED = auto()
    BACKWARD = auto()
    BACKWARD_BUT_NOT_INVERTED = auto()


class Comparisons:
    def __init__(self, reasoning: Reasoning, view: View, bags: Mapping[int, Bags]) -> None:
        self._reasoning, self._operands, self._bags = reasoning, view.operands, bags
        self._cues = cues_of(reasoning.document.problem).givens

    def cue(self, atom: int) -> OperationCue:
        """What the problem's wording says of a given. The givens follow the question, which is atom 0."""
        return self._cues[atom - 1] if 0 < atom <= len(self._cues) else OperationCue.NOT_A_GIVEN

    def _cue_as_given(self, operand: Operand) -> OperationCue:
        return self.cue(operand.use.sources[0] if operand.use.origin is Origin.SOURCE else 0)

    def direction(self, atom: int, operand: Operand) -> Direction:
        cue = self._cue_as_given(operand)
        if cue not in (
            (OperationCue.MORE, OperationCue.LESS)
            if operand.role < OperandRole.FACTOR
            else (OperationCue.TIMES,)
        ):
            return Direction.NO_COMPARISON
        partners = [other.use.sources for other in self._operands[atom] if other is not operand]
        if len(partners) != 1 or not partners[0] or partners[0][0] not in self._bags:
            return Direction.UNCLEAR
        known, compared = self._bags[partners[0][0]], self._bags[operand.use.sources[0]]
        standard = compared.after & ~compared.before
        inverted = (operand.role in (OperandRole.SUBTRACTED, OperandRole.DIVISOR)) != (
            cue is OperationCue.LESS
        )
        is_subject = known.subject & compared.subject & ~compared.after
        if standard & (known.subject | known.after) and not is_subject:
            return Direction.FORWARD_BUT_INVERTED if inverted else Direction.FORWARD
        if standard and is_subject and not standard & (known.before | known.after):
            return Direction.BACKWARD if inverted else Direction.BACKWARD_BUT_NOT_INVERTED
        return Direction.UNCLEAR

    def increment(self, atom: int) -> int:
        """For a step that takes a share: whether the problem says "more" or "less", and whether a later
        step combines the share with its base, as "20% more" requires.
        """
        share = next(filter(_multiplies_by_a_share, self._operands[atom]), None)
        if not share:
            return 0
        nodes, cue = self._reasoning.nodes, self._cue_as_given(share)
        later_sources = ({*nodes[later].sources} for later in self._reasoning.live if later > atom)
        is_joined = any(atom in used and not used.isdisjoint(nodes[atom].sources) for used in later_sources)
        return 1 + is_joined + 2 * (cue is OperationCue.MORE) + 4 * (cue is OperationCue.LESS)


def _multiplies_by_a_share(operand: Operand) -> bool:
    _, quantity, origin, _ = operand.use
    is_factor = operand.role >= OperandRole.FACTOR and not operand.term_role
    return is_factor and origin is Origin.SOURCE and quantity is not None and quantity.amount < 1
