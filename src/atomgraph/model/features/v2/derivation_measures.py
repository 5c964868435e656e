"""A derivation as a few numbers: how much was proved, where it jumps, and how it got its answer."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from atomgraph.checks.evidence import Evidence, Outcome
from atomgraph.linking.reasoning import Reasoning
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.tree import is_closed

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")
_GROUPING = re.compile(r"(?<=[0-9])(?:,|\{,\}|,\\!)(?=[0-9]{3}\b)|^\W{0,6}(?:Step |Case )?[0-9]+[.):]", re.M)
_COMMON = {"0", "1", "2", "3", "4", "10", "90", "100", "180", "360"}
_DOUBT = re.compile(
    r"""\b(?: however | mistake | an\ error | incorrect | wait | seems? | discrepancy | correct(?:ly|ed)?
      | re-?(?:evaluat|check|examin|consider|assess|visit)\w*
      | (?:doesn.t|does\ not)\ (?:match|make\ sense|fit|work)
      | oversight | misunderst\w+ | misinterpret\w+ )\b""",
    re.VERBOSE,
)
_APPEAL = re.compile(
    r"""\b(?: known\ (?:result|fact|propert|identit|solution|value)\w*
      | it\ (?:can\ be\ shown|turns\ out|is\ known)
      | (?:after|upon|through|by)\ (?:some\ |further\ |detailed\ |careful\ )?
        (?:solving|simplif|calculat|comput|analy|inspect|trial|testing|checking|evaluat|symmetry)\w*
      | complex(?:ity|\ and) | complicated | cumbersome | tedious | numerical\w* | software | likely
      | suggests? | pattern | for\ simplicity | assum\w+ | guess\w* | typically | approximat\w+ )\b""",
    re.VERBOSE,
)
_COUNTING = re.compile(r"\b(?:ways|count\w*|cases?|possible|possibilities|arrangements?|choices?|pairs?)\b")
_INFERRING = re.compile(r"\b(?:so|thus|therefore|hence|means|implies|since|because|must|only)\b")
_TERSE = 300  # characters
_MAX_STEP = 4_000  # characters that are read


class StepMeasures(NamedTuple):
    """What the blame on a step is a weighted sum of. Counts are on a log scale."""

    proved: float  # claims
    asserted: float  # claims that state something new
    unread: float
    jumps: float  # numbers that first appear here, outside any proved claim
    doubts: float
    appeals: float  # to what is known, seen, or too long to show
    counting: float
    inferences: float
    length: float
    has_no_mathematics: float
    first_gives_answer: float
    is_after_answer: float
    is_first: float


class Measures(NamedTuple):
    """What a derivation's logit is a weighted sum of.

    Nothing that can be added at no cost, such as a true but idle sum, counts in a solution's favour.
    """

    open_claims: float  # asserted or unread
    open_inferences: float  # those of them that are said to follow from others
    jumps: float
    doubts: float
    appeals: float
    counting: float
    retractions: float
    roundings: float
    answer_unproved: float
    answer_only_stated: float
    answer_trivial: float  # 0 or 1, which is what a writer who is stuck guesses
    unused_numbers: float  # share of the problem's
    ignores_symbols: float  # the problem has letters, and the solution only plain arithmetic
    terseness: float
    length: float
    has_figure: float


class Derivation(NamedTuple):
    measures: Measures
    steps: dict[int, StepMeasures]


def measure(reasoning: Reasoning, evidence: Evidence) -> Derivation:
    document, answer = reasoning.document, reasoning.nodes[-1]
    steps = dict(measure_steps(reasoning, evidence))
    text = " ".join(document.steps[step].of(document.text) for step in steps)
    outcomes = {claim.atom: claim.is_settled for claim in evidence.claims}
    open_claims = (reasoning.nodes[atom].claim for atom in outcomes if atom and not outcomes[atom])
    source = _origin_of_answer(reasoning)
    given = numbers_in(document.problem.text.partition("[asy]")[0]) - {"0", "1", "2"}
    in_symbols = any(node.claim for node in reasoning.nodes if node.step is not None)

    def total(name: str) -> float:
        return math.log1p(sum(math.expm1(getattr(step, name)) for step in steps.values()))

    measures = Measures(
        open_claims=math.log1p(len(evidence.claims) - evidence.claims_checked),
        open_inferences=math.log1p(sum(claim.role in SAID_TO_FOLLOW for claim in open_claims if claim)),
        jumps=total("jumps"),
        doubts=total("doubts"),
        appeals=total("appeals"),
        counting=total("counting"),
        retractions=math.log1p(sum(claim.role is Role.WITHDRAWN for claim in reasoning.claims)),
        roundings=float(any(claim.outcome is Outcome.ROUNDED for claim in evidence.claims)),
        answer_unproved=float(not outcomes.get(source)),
        answer_only_stated=float(source is None and answer.step is not None),
        answer_trivial=float(answer.value in (0, 1)),
        unused_numbers=len(given - numbers_in(text)) / (len(given) or 1),
        ignores_symbols=float(_has_letters(reasoning) and not in_symbols),
        terseness=max(0.0, math.log(_TERSE / (1 + len(text)))),
        length=math.log1p(len(text) / 1000),
        has_figure=float("[asy]" in document.problem.text),
    )
    return Derivation(measures, steps)


def _has_letters(reasoning: Reasoning) -> bool:
    return any(not is_closed(passage.expr) for passage in reasoning.document.problem.mathematics.passages)


def _origin_of_answer(reasoning: Reasoning) -> int | None:
    """The claim that arrives at the answer, if one does."""
    source = next(reasoning.nodes[-1].sources, None)
    node = reasoning.nodes[source or 0]
    return source if node.step is not None and (node.claim or node.equation) else None


def measure_steps(reasoning: Reasoning, evidence: Evidence) -> Iterator[tuple[int, StepMeasures]]:
    document = reasoning.document
    steps = sorted({sentence.step for sentence in document.sentences})
    claims = Counter(
        (claim.step, claim.outcome if not claim.is_settled else "proved") for claim in evidence.claims
    )
    proved_numbers: dict[int, set[str]] = {step: set() for step in range(len(document.steps))}
    for claim in evidence.claims:
        if claim.is_settled:
            proved_numbers[claim.step] |= numbers_in(claim.span.of(document.text))
    known = _COMMON | numbers_in(document.problem.text)
    answer = numbers_in(document.answer.text) - known if document.answer else set()
    for index, step in enumerate(steps):
        text = document.steps[step].of(document.text)[:_MAX_STEP]
        words, numbers = text.lower(), numbers_in(text)
        counts = (
            claims[step, "proved"],
            claims[step, None],
            claims[step, Outcome.UNREAD],
            len(numbers - known - proved_numbers[step]),
            *(len(pattern.findall(words)) for pattern in (_DOUBT, _APPEAL, _COUNTING, _INFERRING)),
            len(text) / 100,
        )
        was_answered = bool(answer) and answer <= known
        known |= numbers
        flags = (not numbers and not any(counts[:3]), bool(answer) and answer <= known and not was_answered)
        place = (was_answered, not index)
        yield step, StepMeasures(*map(math.log1p, counts), *map(float, (*flags, *place)))


def numbers_in(text: str) -> set[str]:
    return {*_NUMBER.findall(_GROUPING.sub("", text))}
