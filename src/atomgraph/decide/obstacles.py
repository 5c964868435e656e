"""When there is too little to go on for a judgement. Proofs stand regardless."""

import re
from typing import NamedTuple

from atomgraph.answers.hedges import is_hedge
from atomgraph.checks.evidence import Evidence
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.loading import Model
from atomgraph.parse.answer.question import question_of
from atomgraph.parse.document import Problem
from atomgraph.parse.text.code_values import terms_of
from atomgraph.parse.text.conventions import is_foreign

NO_OPINION = 0.5
_NO_WORKING = "The solution shows no working that can be read."
_NO_GIVENS = "The working uses none of the problem's numbers."
_NUMBER = re.compile(r"[0-9]{1,100}")
_BY_CHANCE = {0, 1, 2}
_LEAST_ARGUMENT = 40  # tokens
_NUMBER_OR_LETTER = re.compile(r"\d+|(?<![^\W\d])[^\W\d](?![^\W\d])")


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
        return _obstacle_to_code(reasoning, cut_off)
    # No model knows other languages, so there the verdict rests on the checks, if they settled anything.
    if model and not (evidence.claims_checked and is_foreign(problem.text)):
        abstention = model.why_abstain(problem)
        return obstacle_to_judging(reasoning, evidence, cut_off, abstention, model.is_story(problem))
    is_story = _is_plain_arithmetic(problem)
    obstacle = obstacle_to_judging(reasoning, evidence, cut_off, "", is_story)
    return obstacle if obstacle or is_story else _nothing_settled(reasoning, evidence)


def obstacle_to_judging(
    reasoning: Reasoning, evidence: Evidence, cut_off: bool, abstention: str, is_story: bool = True
) -> Obstacle | None:
    """What keeps a solution from a model. `abstention` is its reason to pass over the problem, if any."""
    if fault := _unfinished(reasoning, cut_off):
        return Obstacle(fault)
    if abstention:
        return Obstacle(f"{evidence.summary}. The model was not asked: {abstention}.", is_fault=False)
    if not is_story:
        return _nothing_derived(reasoning, evidence)
    if fault := evidence.over_limit or _nothing_to_judge(reasoning):
        return Obstacle(fault)
    if reasoning.nodes[-1].value is None:
        return Obstacle("The final answer is not a number, so only the exact checks ran.", is_fault=False)
    return None


def _obstacle_to_code(reasoning: Reasoning, cut_off: bool) -> Obstacle | None:
    """An output counts as working, unless the problem writes numbers and the working has none of them."""
    if fault := _unfinished(reasoning, cut_off):
        return Obstacle(fault)
    given = {int(number) for number in _NUMBER.findall(reasoning.document.problem.text)} - _BY_CHANCE
    working = {int(number) for number in _NUMBER.findall(_working_with_code(reasoning))}
    is_tied = _uses_a_given(reasoning) or any({n - 1, n, n + 1} & working for n in given)
    return Obstacle(_NO_GIVENS) if given and not is_tied else None


def _working_with_code(reasoning: Reasoning) -> str:
    document = reasoning.document
    terms = (
        term for block in document.code if not block.is_output for term in terms_of(block, document.text)
    )
    return " ".join(part.span.of(document.text) for part in (*terms, *reasoning.claims))


def _uses_a_given(reasoning: Reasoning) -> bool:
    nodes = reasoning.nodes
    return any(nodes[source].kind is AtomKind.GIVEN for node in nodes for source in node.sources)


def _unfinished(reasoning: Reasoning, cut_off: bool) -> str:
    document = reasoning.document
    if not document.text.strip():
        return "The solution is empty."
    if document.thinking.is_unfinished:
        return "The solution is cut off before its thinking ends."
    if cut_off or document.cut_off:
        return "The solution is cut off before its end."
    if not document.answer:
        return "The solution states no final answer."
    if is_hedge(document.answer.found, question_of(document.problem.as_given)):
        return "The solution hedges between several answers."
    return ""


def _is_plain_arithmetic(problem: Problem) -> bool:
    """Whether it gives numbers in prose, and nothing in symbols."""
    in_symbols = any(passage.is_tex or passage.is_symbolic for passage in problem.mathematics.passages)
    return any(problem.quantities) and not in_symbols


def _nothing_derived(reasoning: Reasoning, evidence: Evidence) -> Obstacle | None:
    """An argument in words alone is no fault, but the model knows nothing of it."""
    if evidence.claims:
        return None
    if sum(len(sentence.tokens) for sentence in reasoning.document.sentences) < _LEAST_ARGUMENT:
        return Obstacle(_NO_WORKING)
    return Obstacle(
        "The solution makes no claim that can be read, so the model was not asked.", is_fault=False
    )


def _nothing_settled(reasoning: Reasoning, evidence: Evidence) -> Obstacle | None:
    """The checks alone vouch only for working that they settled, and that is about this problem."""
    document = reasoning.document
    if not evidence.claims_checked:
        return Obstacle(f"{evidence.summary}, and no model was asked.", is_fault=False)
    working = " ".join(claim.span.of(document.text) for claim in evidence.claims)
    if {*_NUMBER_OR_LETTER.findall(document.problem.text)}.isdisjoint(_NUMBER_OR_LETTER.findall(working)):
        return Obstacle("The working uses none of the problem's numbers or letters.", is_fault=False)
    return None


def _nothing_to_judge(reasoning: Reasoning) -> str:
    nodes = reasoning.nodes
    if not any(node.equation or node.claim or node.is_mental_step for node in nodes if node.step is not None):
        return _NO_WORKING
    return "" if _uses_a_given(reasoning) else _NO_GIVENS
