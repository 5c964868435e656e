"""When there is too little to go on for a judgement. Proofs stand regardless."""

from typing import NamedTuple

from atomgraph.answers.gold import is_placeholder
from atomgraph.answers.hedges import is_hedge
from atomgraph.checks.evidence import Evidence
from atomgraph.decide.stopping_short import leaves_work_undone
from atomgraph.decide.ties import NO_WORKING, why_untied
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Reasoning
from atomgraph.maths.tree import Words
from atomgraph.model.loading import Model
from atomgraph.parse.answer.question import question_of
from atomgraph.parse.document import Answer, Problem
from atomgraph.parse.text.conventions import is_foreign

NO_OPINION = 0.5


class Obstacle(NamedTuple):
    """Why a solution is `unchecked`: a fault of its own, or else a problem that the model does not know."""

    reason: str
    is_fault: bool = True

    @property
    def score(self) -> float:
        """A fault of the solution scores 0, so that a policy gains nothing by causing one."""
        return 0.0 if self.is_fault else NO_OPINION


def find_obstacle(
    reasoning: Reasoning, evidence: Evidence, cut_off: bool, model: Model | None
) -> Obstacle | None:
    """Why the solution cannot be judged by `model` or, if there is none, by the checks alone."""
    problem = reasoning.document.problem
    if reasoning.rests_on_code:
        return _fault_of(reasoning, evidence, cut_off)
    abstention = model.why_abstain(problem) if model else ""
    # In a language that the model does not know, the verdict rests on the checks, if they settled anything.
    if model and not (abstention and evidence.claims_checked and is_foreign(problem.text)):
        return obstacle_to_judging(reasoning, evidence, cut_off, abstention, model.is_story(problem))
    is_story = _is_plain_arithmetic(problem)
    obstacle = obstacle_to_judging(reasoning, evidence, cut_off, "", is_story)
    return obstacle if obstacle or is_story else _nothing_settled(evidence)


def obstacle_to_judging(
    reasoning: Reasoning, evidence: Evidence, cut_off: bool, abstention: str, is_story: bool = True
) -> Obstacle | None:
    """What keeps a solution from a model. `abstention` is its reason to pass over the problem, if any."""
    if fault := _fault_of(reasoning, evidence, cut_off):
        return fault
    if abstention:
        return Obstacle(f"{evidence.summary}. The model was not asked: {abstention}.", is_fault=False)
    if not is_story:
        return _nothing_derived(evidence)
    if reason := _nothing_calculated(reasoning):
        return Obstacle(reason)
    if reasoning.nodes[-1].value is None:
        return Obstacle("The final answer is not a number, so only the exact checks ran.", is_fault=False)
    return None


def _fault_of(reasoning: Reasoning, evidence: Evidence, cut_off: bool) -> Obstacle | None:
    """Why the solution earns nothing, whoever would judge it."""
    if reason := _unfinished(reasoning, cut_off):
        return Obstacle(reason)
    reason = evidence.over_limit or why_untied(reasoning, evidence)
    return Obstacle(reason) if reason else None


def _unfinished(reasoning: Reasoning, cut_off: bool) -> str:
    document = reasoning.document
    if not document.text.strip():
        return "The solution is empty."
    if document.thinking.is_unfinished:
        return "The solution is cut off before its thinking ends."
    if cut_off:
        return "The solution is cut off before its end."
    if document.cut_off:
        return "The solution states no final answer, and may be cut off."
    if not document.answer or _is_left_blank(document.answer):
        return "The solution states no final answer."
    if is_hedge(document.answer.found, question_of(document.problem.as_given)):
        return "The solution hedges between several answers."
    return "The solution stops before its answer is worked out." if leaves_work_undone(reasoning) else ""


def _is_left_blank(answer: Answer) -> bool:
    """As "?" and "see above" are. "None" says that there is no such number."""
    text = answer.tree.text if isinstance(answer.tree, Words) else answer.text
    return text != "None" and is_placeholder(text)


def _is_plain_arithmetic(problem: Problem) -> bool:
    """Whether it gives numbers in prose, and nothing in symbols."""
    in_symbols = any(passage.is_tex or passage.is_symbolic for passage in problem.mathematics.passages)
    return any(problem.quantities) and not in_symbols


def _nothing_derived(evidence: Evidence) -> Obstacle | None:
    """An argument in words alone is no fault, but the model knows nothing of it."""
    reason = "The solution makes no claim that can be read, so the model was not asked."
    return None if evidence.claims else Obstacle(reason, is_fault=False)


def _nothing_settled(evidence: Evidence) -> Obstacle | None:
    """The checks alone vouch only for working that they settled."""
    reason = f"{evidence.summary}, and no model was asked."
    return None if evidence.claims_checked else Obstacle(reason, is_fault=False)


def _nothing_calculated(reasoning: Reasoning) -> str:
    """The network judges a story by the calculations that lead on from its givens."""
    nodes = reasoning.nodes
    if not any(node.equation or node.claim or node.is_mental_step for node in nodes if node.step is not None):
        return NO_WORKING
    uses_a_given = any(nodes[source].kind is AtomKind.GIVEN for node in nodes for source in node.sources)
    return "" if uses_a_given else "The working uses none of the problem's numbers."
