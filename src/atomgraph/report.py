"""What a verification returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum
from fractions import Fraction
from typing import Any, Literal, NamedTuple, NoReturn

from atomgraph.errors import InputError
from atomgraph.graph import Graph
from atomgraph.maths.numerals import exact
from atomgraph.span import Span

SCHEMA_VERSION = 3


class Verdict(StrEnum):
    REFUTED = "refuted"  # an exact check proved an error
    SUSPECT = "suspect"  # the model expects an error
    CONSISTENT = "consistent"  # checked, and none found
    UNCHECKED = "unchecked"  # too little to go on


class StepStatus(StrEnum):
    HOLDS = "holds"  # it has equations, and each was read and is true
    UNPROVED = "unproved"  # it has nothing that an exact check could settle
    UNREAD = "unread"  # it has mathematics that could not be read
    REFUTED = "refuted"
    SUSPECT = "suspect"
    INHERITED = "inherited"  # it rests on a value from a refuted or suspect step
    IGNORED = "ignored"  # scratch work, or text that runs on after the answer


class FindingKind(StrEnum):
    # Exact checks.
    FALSE_EQUATION = "false_equation"
    FALSE_ALGEBRA = "false_algebra"
    CHANGED_VALUE = "changed_value"
    ANNOTATION_MISMATCH = "annotation_mismatch"
    ANSWER_MISMATCH = "answer_mismatch"
    MISSING_DEPENDENCY = "missing_dependency"
    WRONG_ANSWER = "wrong_answer"
    # Signs of an error that prove nothing.
    UNSOURCED_NUMBER = "unsourced_number"
    UNUSED_GIVEN = "unused_given"
    DEAD_END = "dead_end"
    REPEAT = "repeat"
    IMPLAUSIBLE_VALUE = "implausible_value"
    UNIT_MISMATCH = "unit_mismatch"
    LEAVES_REFERENCE = "leaves_reference"
    LEAVES_CONSENSUS = "leaves_consensus"
    JUDGE_DOUBT = "judge_doubt"
    # No sign of an error: it says what a check let pass.
    ROUNDED = "rounded"
    MENDED_SLIP = "mended_slip"
    RULE_FAILED = "rule_failed"
    # How a solution leaves a worked reference.
    STOPS_EARLY = "stops_early"
    WRONG_OPERATION = "wrong_operation"
    WRONG_QUANTITY = "wrong_quantity"
    MISSED_GIVEN = "missed_given"
    EXTRA_GIVEN = "extra_given"
    # Warnings about the reference itself.
    UNUSABLE_REFERENCE = "unusable_reference"
    FAULTY_REFERENCE = "faulty_reference"


@dataclass(frozen=True, slots=True)
class Finding:
    """One observation. With `step` None its span is in the problem, otherwise in the solution.

    Attributes:
        rule: The stable name of the rule that found it. A rule's finding that is not `proved` is a doubt.
        correction: The line as it should be.
        mistake: The name of the known wrong move that gives the line as it is.
    """

    kind: FindingKind
    step: int | None
    span: Span
    message: str
    proved: bool = False
    rule: str | None = None
    correction: str | None = None
    mistake: str | None = None

    @property
    def source(self) -> Literal["problem", "solution"]:
        """The text that `span` points into."""
        return "problem" if self.step is None else "solution"

    def to_dict(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "step": self.step,
            "source": self.source,
            "span": [*self.span],
            "message": self.message,
            "proved": self.proved,
            "rule": self.rule,
            "correction": self.correction,
            "mistake": self.mistake,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Finding:
        return cls(
            FindingKind(data["kind"]),
            data["step"],
            Span(*data["span"]),
            data["message"],
            data["proved"],
            data.get("rule"),
            data.get("correction"),
            data.get("mistake"),
        )


@dataclass(frozen=True, slots=True)
class Step:
    """`score` is the chance that the solution is right up to and including this step, if it was judged."""

    span: Span
    status: StepStatus
    score: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"span": [*self.span], "status": self.status.value, "score": self.score}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Step:
        return cls(Span(*data["span"]), StepStatus(data["status"]), data["score"])


class Support(NamedTuple):
    """How a solution's answer stands among the solutions of its problem."""

    agreeing: int  # that give this answer, itself among them
    solutions: int
    share: float  # of the vote, in which each is weighed by its own evidence


class JudgeOutcome(StrEnum):
    JUDGED = "judged"
    SPARED = "spared"  # not asked, as the solution was settled without it
    OVER_CAP = "over_cap"  # not asked, as the calls were used up
    NO_OPINION = "no_opinion"
    FAILED = "failed"


class Usage(NamedTuple):
    """What a judge's answers cost. One that is `cached` makes no call and takes no tokens."""

    calls: int = 0
    cached: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    @property
    def asked(self) -> int:
        """What it takes of a cap on calls."""
        return self.calls + self.cached


@dataclass(frozen=True, slots=True, kw_only=True)
class JudgeNote:
    """Another judge's part in a report. Nothing in it is proved.

    Attributes:
        step_scores: As the judge gave them. They are empty unless the outcome is `judged`.
        note: Why a solution that needed the judge has no scores.
        fitted: The model folder was calibrated for this judge.
        own_verdict: With `own_score` and `own_first_error`, what the report would say without the judge.
        usage: Not stored, so that a rerun from the cache writes the same report.
    """

    name: str
    outcome: JudgeOutcome
    step_scores: tuple[float, ...] = ()
    explanation: str = ""
    note: str = ""
    fitted: bool = False
    own_verdict: Verdict
    own_score: float
    own_first_error: int | None = None
    usage: Usage = field(default=Usage(), compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "outcome": self.outcome.value,
            "step_scores": [*self.step_scores],
            "explanation": self.explanation,
            "proved": False,
            "note": self.note,
            "fitted": self.fitted,
            "own_verdict": self.own_verdict.value,
            "own_score": self.own_score,
            "own_first_error": self.own_first_error,
        }

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> JudgeNote:
        return cls(
            name=data["name"],
            outcome=JudgeOutcome(data["outcome"]),
            step_scores=tuple(data["step_scores"]),
            explanation=data["explanation"],
            note=data["note"],
            fitted=data["fitted"],
            own_verdict=Verdict(data["own_verdict"]),
            own_score=data["own_score"],
            own_first_error=data["own_first_error"],
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """The verdict on one solution, with its evidence.

    `solution` is the text that spans point into: a list of steps is joined with newlines.
    `first_error` counts from 0, while `reason` and other messages number steps from 1.
    `answer_text` is the answer as stated, and `answer` its value if that is a rational number.
    `matches_reference` is None with no reference, and where there is no telling.
    """

    verdict: Verdict
    score: float
    reason: str
    first_error: int | None = None
    answer: Fraction | None = None
    answer_text: str | None = None
    matches_reference: bool | None = None
    thinking: tuple[Span, ...] = ()
    thinking_checked: float | None = None  # the share of it that was read in full. The rest was screened
    code: tuple[Span, ...] = ()  # programs and their outputs, which are neither run nor checked
    problem: str = ""
    solution: str = ""
    steps: tuple[Step, ...] = ()
    findings: tuple[Finding, ...] = ()
    graph: Graph = Graph()  # noqa: RUF009 (it is frozen)
    model: str = ""
    claims: int | None = None  # how many the solution makes; None in a report of schema 1
    claims_checked: int | None = None  # how many of them a check settled
    support: Support | None = None
    judge: JudgeNote | None = None
    schema_version: int = SCHEMA_VERSION

    def __bool__(self) -> NoReturn:
        """Math-Verify's `verify` returns a bool, so a swapped import would otherwise pass every answer."""
        raise TypeError(
            "A Report is neither true nor false. Read its verdict, or use atomgraph.grade(solution, gold) "
            "to test an answer."
        )

    def to_dict(self) -> dict[str, Any]:
        """The report as JSON data."""
        return {
            "verdict": self.verdict.value,
            "score": self.score,
            "first_error": self.first_error,
            "answer": None if self.answer is None else exact(self.answer),
            "answer_text": self.answer_text,
            "matches_reference": self.matches_reference,
            "reason": self.reason,
            "problem": self.problem,
            "solution": self.solution,
            "thinking": [[*span] for span in self.thinking],
            "thinking_checked": self.thinking_checked,
            "code": [[*span] for span in self.code],
            "steps": [step.to_dict() for step in self.steps],
            "findings": [finding.to_dict() for finding in self.findings],
            "graph": self.graph.to_dict(),
            "model": self.model,
            "claims": self.claims,
            "claims_checked": self.claims_checked,
            "support": self.support and self.support._asdict(),
            "judge": self.judge and self.judge.to_dict(),
            "schema_version": self.schema_version,
        }

    # The renderers depend on this module, and are slow to import.

    def to_html(self) -> str:
        """One self-contained page with the solution and its graph."""
        from atomgraph.render.html import report_page

        return report_page(self)

    def to_dot(self) -> str:
        """The graph for Graphviz."""
        from atomgraph.render.diagram import to_dot

        return to_dot(self)

    def to_mermaid(self) -> str:
        """The graph as a Mermaid flowchart."""
        from atomgraph.render.diagram import to_mermaid

        return to_mermaid(self)

    def _repr_html_(self) -> str:
        from atomgraph.render.html import notebook_html

        return notebook_html(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Report:
        """Open a report that `to_dict` wrote."""
        try:
            if data["schema_version"] not in range(1, SCHEMA_VERSION + 1):
                raise ValueError(f"it has schema version {data['schema_version']}; upgrade AtomGraph")
            return cls(
                verdict=Verdict(data["verdict"]),
                score=data["score"],
                reason=data["reason"],
                first_error=data["first_error"],
                answer=None if data["answer"] is None else Fraction(data["answer"]),
                answer_text=data.get("answer_text"),
                matches_reference=data.get("matches_reference"),
                thinking=tuple(Span(*span) for span in data.get("thinking") or ()),
                thinking_checked=data.get("thinking_checked"),
                code=tuple(Span(*span) for span in data.get("code") or ()),
                problem=data["problem"],
                solution=data["solution"],
                steps=tuple(map(Step.from_dict, data["steps"])),
                findings=tuple(map(Finding.from_dict, data["findings"])),
                graph=Graph.from_dict(data["graph"]),
                model=data["model"],
                claims=data.get("claims"),
                claims_checked=data.get("claims_checked"),
                support=Support(**data["support"]) if data.get("support") else None,
                judge=JudgeNote.from_dict(data["judge"]) if data.get("judge") else None,
            )
        except KeyError as error:
            raise InputError(f"Cannot open the report: it has no field {error}.") from error
        except (TypeError, ValueError) as error:
            raise InputError(f"Cannot open the report: {error}.") from error
