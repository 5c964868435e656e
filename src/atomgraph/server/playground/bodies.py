"""What the playground's page sends."""

from pydantic import Field

from atomgraph.server.schemas import Strict


class Solutions(Strict):
    problem: str
    solutions: list[str] = Field(min_length=1)
    reference: str | None = None
