"""The bodies of requests and replies."""

from typing import Annotated, Any, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import PydanticCustomError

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
    return str(value) if type(value) in (int, float) else value


Steps = Annotated[str | list[str], _expecting("text, or a list of steps as text")]
Reference = Annotated[Steps, BeforeValidator(_number_as_text)]


class _Strict(BaseModel):
    """A misspelt option is refused rather than ignored."""

    model_config = ConfigDict(extra="forbid")


class VerifyRequest(_Strict):
    problem: str = Field(examples=["A farm has 6 coops of 14 hens. How many hens is that?"])
    solution: Steps = Field(examples=["6 * 14 = 74. The answer is 74."])
    reference: Reference | None = Field(None, description="A worked solution, or just the right answer.")
    dependencies: list[list[int]] | None = Field(
        None, description="For each step, the steps that it declares as premises; -1 is the problem."
    )
    cut_off: bool = Field(False, description="The generator is known to have stopped early.")

    def sample(self) -> Sample:
        return Sample(**dict(self))


class BatchRequest(_Strict):
    samples: list[VerifyRequest]


class PlaygroundRequest(_Strict):
    problem: str
    solutions: list[str] = Field(min_length=1)
    reference: str | None = None


class Document(BaseModel):
    text: str


class RerankRequest(BaseModel):
    query: str = Field(description="The problem.")
    documents: list[Annotated[str | Document, _expecting('text, or {"text": ...}')]] = Field(min_length=1)
    top_n: int | None = Field(None, ge=1)
    return_documents: bool | None = None
    model: str | None = Field(None, description="Ignored: the service has one model.")


class RewardRequest(BaseModel):
    query: list[str] = Field(description="Each prompt followed by its response.")
    prompts: list[str]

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
    answer: str | None = Field(description="The final answer as stated: a decimal, or p/q.")
    reason: str
    problem: str
    solution: str
    steps: list[dict[str, Any]]
    findings: list[dict[str, Any]]
    graph: dict[str, Any]
    model: str
    schema_version: int


class BatchReply(BaseModel):
    reports: list[ReportReply]


class RerankResult(BaseModel):
    index: int
    relevance_score: float
    document: Document | None = None


class RerankReply(BaseModel):
    id: str
    results: list[RerankResult] = Field(description="Best first.")


class RewardReply(BaseModel):
    rewards: list[float]
    scores: list[float]
    extra_logs: dict[str, list[float]]
