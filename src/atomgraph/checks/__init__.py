"""`Reasoning` to findings. Only a proved finding can refute a solution."""

from dataclasses import dataclass

from atomgraph.checks.algebra import check_algebra
from atomgraph.checks.annotations import check_annotations
from atomgraph.checks.answer import check_answer
from atomgraph.checks.equality import Outcome
from atomgraph.checks.equations import check_chain, is_ordinary_arithmetic
from atomgraph.checks.signs import Sign, find_signs
from atomgraph.checks.withdrawals import not_withdrawn
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.report import Finding


@dataclass(frozen=True)
class Evidence:
    """What the checks found."""

    proofs: tuple[Finding, ...]  # in reading order
    signs: tuple[Sign, ...]
    outcomes: dict[int, Outcome]  # of each computation
    over_limit: str  # why some equation was not evaluated


def check(reasoning: Reasoning) -> Evidence:
    outcomes: dict[int, Outcome] = {}
    proofs: list[Finding] = []
    allowances: list[Sign] = []
    over_limit = ""
    for index, node in enumerate(reasoning.nodes):
        if node.equation:
            try:
                outcomes[index], finding = check_chain(reasoning, node, node.equation)
            except LimitError as error:
                outcomes[index], finding, over_limit = Outcome.UNREAD, None, str(error)
            if finding and finding.proved:
                proofs.append(finding)
            elif finding:
                allowances.append((index, finding))
    for further_check in (check_annotations, check_algebra, check_answer):
        try:
            proofs += further_check(reasoning)
        except LimitError as error:
            over_limit = str(error)
    if proofs:
        proofs = (
            not_withdrawn(reasoning, proofs)
            if is_ordinary_arithmetic(reasoning.document.problem.text)
            else []
        )
    failed = {finding.span.start for finding in proofs}
    for index, outcome in outcomes.items():
        equation = reasoning.nodes[index].equation
        if (
            outcome is Outcome.FAILS
            and equation
            and not any(side.span.start in failed for side in equation.sides)
        ):
            outcomes[index] = Outcome.UNREAD
    return Evidence(tuple(proofs), (*find_signs(reasoning), *allowances), outcomes, over_limit)
