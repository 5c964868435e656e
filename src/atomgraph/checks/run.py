"""`Reasoning` to findings. Only a proved finding can refute a solution."""

from atomgraph.checks.annotations import check_annotations
from atomgraph.checks.answer import check_answer
from atomgraph.checks.claims import (
    check_final_answer,
    findings_in,
    rule_on_claims,
    stands_in_its_scope,
    tally,
)
from atomgraph.checks.equations import check_chain
from atomgraph.checks.evidence import Evidence, Outcome, Sign
from atomgraph.checks.signs import find_signs
from atomgraph.checks.withdrawals import not_withdrawn
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.limits import LimitError
from atomgraph.report import Finding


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
    for further_check in (check_annotations, check_answer):
        try:
            proofs += further_check(reasoning)
        except LimitError as error:
            over_limit = str(error)
    ruled = rule_on_claims(reasoning)
    if proofs:
        proofs = [p for p in not_withdrawn(reasoning, proofs) if stands_in_its_scope(p, reasoning, ruled)]
    failed = {finding.span.start for finding in proofs}
    for index, outcome in outcomes.items():
        equation = reasoning.nodes[index].equation
        if (
            outcome is Outcome.FAILS
            and equation
            and not any(side.span.start in failed for side in equation.sides)
        ):
            outcomes[index] = Outcome.UNREAD
    claims = tally(reasoning, outcomes, ruled)
    atoms = {id(node.claim): atom for atom, node in enumerate(reasoning.nodes)}
    for each in ruled:
        for finding in findings_in(each):
            if finding.proved:
                proofs.append(finding)
            elif id(each.claim) in atoms:
                allowances.append((atoms[id(each.claim)], finding))
    proofs = sorted(proofs or check_final_answer(reasoning), key=lambda proof: proof.span)
    return Evidence(tuple(proofs), (*find_signs(reasoning), *allowances), outcomes, over_limit, tuple(claims))
