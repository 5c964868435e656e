"""The bodies of requests and replies."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    StrictFloat,
    StrictInt,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import PydanticCustomError

from atomgraph.records.cells import as_text
from atomgraph.report import Verdict
from atomgraph.sample import Sample


def _expecting(description: str) -> WrapValidator:
    """Gives one message for a wrong type, where a union would give one for each of its members."""

    def validate(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
        try:
            return handler(value)
        except ValueError:
            raise PydanticCustomError("wrong_type", "Input should be {what}", {"what": description}) from None

    return WrapValidator(validate)


def _number_as_text(value: Any) -> Any:
    return as_text(value) if type(value) in (int, float) else value


Item = TypeVar("Item")
Many = Annotated[list[Item], Field(fail_fast=True)]
"""A list that may be long. Describing every fault in one would hold up the event loop."""

Steps = Annotated[str | Many[str], _expecting("text, or a list of steps as text")]
Scores = Annotated[Many[float] | float, _expecting("a number, or a list of numbers")]
Reference = Annotated[Steps, BeforeValidator(_number_as_text)]


class Strict(BaseModel):
    """A body in which a misspelt option is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _with_one_unknown_field(cls, body: Any) -> Any:
        """Drop all unknown fields but the first, so that only one is named."""
        if not isinstance(body, dict):
            return body
        unknown = next((name for name in body if name not in cls.model_fields), None)
        return {name: body[name] for name in (*cls.model_fields, unknown) if name in body}


class SolutionWithOptions(Strict):
    solution: Steps = Field(examples=["6 * 14 = 74. The answer is 74."])
    reference: Reference | None = Field(None, description="A worked solution, or just the right answer.")
    dependencies: Many[Many[int]] | None = Field(
        None, description="For each step, the steps that it declares as premises; -1 is the problem."
    )
    cut_off: bool = Field(False, description="The generator is known to have stopped early.")
    thinking_open: bool = Field(False, description="The prompt opened a think block, which must be closed.")
    step_scores: Scores | None = Field(
        None, description="Another judge's chance, from 0 to 1, that each step or the solution is right."
    )


class VerifyRequest(SolutionWithOptions):
    problem: str = Field(examples=["A farm has 6 coops of 14 hens. How many hens is that?"])

    def sample(self) -> Sample:
        return Sample(**dict(self))


class BatchRequest(Strict):
    samples: list[VerifyRequest]


def _with_no_options(value: Any) -> Any:
    return value if isinstance(value, dict) else {"solution": value}


class GroupRequest(Strict):
    problem: str
    solutions: Many[Annotated[SolutionWithOptions, BeforeValidator(_with_no_options)]] = Field(
        min_length=1,
        description="Each is text, a list of steps, or an object with `solution` and its options.",
    )

    def samples(self) -> Iterator[Sample]:
        return (Sample(self.problem, **dict(solution)) for solution in self.solutions)


_Answer = str | StrictInt | StrictFloat  # or true would be taken for 1
Gold = Annotated[_Answer | Many[_Answer], _expecting("text, a number, or a list of them")]


class GradeRequest(Strict):
    solution: str = Field(examples=["6 * 14 = 84, so there are 84 hens."])
    gold: Gold = Field(description="The right answer, or a worked solution that ends on it.", examples=["84"])
    problem: str | None = Field(None, description="For the choices, the unit or the form that it names.")


class RerankDocument(BaseModel):
    text: str


Text = Annotated[str | RerankDocument, _expecting('text, or {"text": ...}')]


class RerankRequest(BaseModel):
    query: Text = Field(description="The problem.")
    documents: list[Text] = Field(min_length=1)
    top_n: int | None = Field(None, ge=0, description="0 means all.")
    return_documents: bool | None = Field(None, description="Unless false, each result has its document.")
    model: str | None = Field(None, description="Ignored: the service has one model.")


class RewardRequest(BaseModel):
    query: list[str] = Field(description="Each prompt followed by its response.")
    prompts: list[str]
    labels: Any = Field(None, description="A gold answer for each query. Read only with `use_labels`.")

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.query) != len(self.prompts):
            raise PydanticCustomError("unpaired", "query and prompts should have the same length")
        return self


class ReportReply(BaseModel):
    """What `Report.to_dict()` gives."""

    verdict: Verdict
    score: float = Field(description="The chance, from 0 to 1, that the solution is right.")
    first_error: int | None = Field(description="A step's index, from 0.")
    answer: str | None = Field(description="The final answer, if it is rational: a decimal, or p/q.")
    answer_text: str | None = Field(description="The final answer as stated, of any type.")
    matches_reference: bool | None = Field(description="Null with no reference, or if there is no telling.")
    reason: str
    problem: str
    solution: str
    thinking: list[tuple[int, int]] = Field(description="The spans of the think blocks.")
    thinking_checked: float | None = Field(description="The share of the thinking that was read in full.")
    code: list[tuple[int, int]] = Field(description="The spans of programs and outputs. None is checked.")
    steps: list[dict[str, Any]]
    findings: list[dict[str, Any]]
    graph: dict[str, Any]
    model: str
    claims: int = Field(description="How many the solution makes.")
    claims_checked: int = Field(description="How many of them a check settled.")
    support: dict[str, Any] | None = Field(description="For its answer, among the solutions of a group.")
    judge: dict[str, Any] | None = Field(description="Who else judged it, and what they said.")
    schema_version: int


class GradeReply(BaseModel):
    outcome: Literal["equal", "different", "unknown"]
    answer_text: str | None = Field(description="The solution's final answer as stated.")
    reason: str


class BatchReply(BaseModel):
    reports: list[ReportReply]


class RerankResult(BaseModel):
    index: int
    relevance_score: float
    document: RerankDocument | None = None


class RerankUsage(BaseModel):
    """The size of a request in words, as AtomGraph has no tokenizer."""

    prompt_tokens: int
    total_tokens: int


class RerankReply(BaseModel):
    id: str
    model: str
    usage: RerankUsage
    results: list[RerankResult] = Field(description="Best first.")


class RewardReply(BaseModel):
    rewards: list[float]
    scores: list[float]
    extra_logs: dict[str, list[float]]
