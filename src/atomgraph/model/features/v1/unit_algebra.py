"""Unit algebra along the edges: what each value counts, and per what, even where the text does not say."""

from enum import IntEnum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from atomgraph.language.cues import word_set
from atomgraph.linking.reasoning import Origin, Reasoning
from atomgraph.model.features.v1.stop_words import STOP_WORDS
from atomgraph.model.features.v1.view import Operand, OperandRole, View
from atomgraph.model.features.v1.word_windows import WINDOW, question_start
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.prose.nouns import DIMENSION, singular
from atomgraph.parse.prose.syntax import Kind

_NOT_UNITS = word_set("more fewer less number amount calculate find determine")


class Measure(NamedTuple):
    unit: str = ""
    per: str = ""


_NONE = Measure()


class Fit(IntEnum):
    """How one measure meets another, from least telling to most."""

    UNKNOWN = auto()
    DIFFERENT = auto()
    SAME = auto()
    OTHER_RATE = auto()  # miles a day and miles a week
    CANCELS = auto()  # dollars an hour and hours
    UNCONVERTED = auto()  # dollars an hour and minutes; hours and minutes


@lru_cache(maxsize=4096)
def fit(a: Measure, b: Measure) -> Fit:
    if any(_convertible(x, y) for x, y in ((a.unit, b.unit), (a.per, b.unit), (a.unit, b.per))):
        return Fit.UNCONVERTED
    if "" != a.per == b.unit or "" != b.per == a.unit:
        return Fit.CANCELS
    if not a.unit or not b.unit:
        return Fit.UNKNOWN
    return Fit.DIFFERENT if a.unit != b.unit else Fit.SAME if a.per == b.per else Fit.OTHER_RATE


def _convertible(a: str, b: str) -> bool:
    return a != b and a in DIMENSION and DIMENSION[a] == DIMENSION.get(b)


@once_per_problem
def asked_measure(problem: Problem) -> Measure:
    """The unit and rate that the question asks for: "How many miles a week ...?" """
    tokens = problem.asked.tokens if problem.asked else ()
    words = [token.text for token in tokens[question_start(tokens) :][:WINDOW] if token.kind is Kind.WORD]
    nouns = [singular(word) for word in words if word not in STOP_WORDS and word not in _NOT_UNITS]
    after = {(word, singular(noun)) for word, noun in pairwise(words) if noun not in STOP_WORDS}
    unit = min((noun for word, noun in after if word == "in" and noun in DIMENSION), default="")
    if not {"percent", "percentage"}.isdisjoint(words):
        unit = "%"
    elif words[1:2] != ["many"] and any(
        quantity.unit in ("dollar", "cent") for quantity in problem.quantities
    ):
        unit = unit or "dollar"
    per = min((noun for word, noun in after if word in ("per", "each", "every", "a")), default="")
    return Measure(unit or (nouns[0] if nouns else ""), per)


class InferredMeasures:
    def __init__(self, reasoning: Reasoning, view: View) -> None:
        nodes, self.of_atom = reasoning.nodes, {0: asked_measure(reasoning.document.problem)}
        for atom in view.atoms[1:]:
            node = nodes[atom]
            written = Measure(node.result.unit, node.result.per) if node.result else Measure()
            if node.equation or node.is_mental_step:
                derived = self._derive(view.operands[atom])
            else:
                derived = (
                    self.of_atom.get(next(node.sources, -1), Measure())
                    if atom == len(nodes) - 1
                    else Measure()
                )
            self.of_atom[atom] = Measure(written.unit or derived.unit, derived.per or written.per)

    def of_operand(self, operand: Operand) -> Measure:
        _, quantity, origin, sources = operand.use
        assert quantity
        unit, per = self.of_atom.get(sources[0], _NONE) if origin is Origin.SOURCE else _NONE
        return Measure(unit or quantity.unit, per or quantity.per)

    def _derive(self, operands: list[Operand]) -> Measure:
        above, below = list[str](), list[str]()
        for operand in operands:
            unit, per = self.of_operand(operand)
            if unit == "%":
                continue
            if operand.role not in (OperandRole.FACTOR, OperandRole.DIVIDEND, OperandRole.DIVISOR):
                return Measure(unit, per)  # a term of a sum has the measure of the whole
            if operand.use.origin is Origin.COMMON and not per:
                return Measure()  # a conversion whose units are not written
            above.append(per if operand.role is OperandRole.DIVISOR else unit)
            below.append(unit if operand.role is OperandRole.DIVISOR else per)
        left_above = [unit for unit in above if unit and unit not in below]
        left_below = [unit for unit in below if unit and unit not in above]
        unit = "dollar" if "dollar" in left_above else left_above[0] if len({*left_above}) == 1 else ""
        return Measure(unit, left_below[0] if left_below else "")
