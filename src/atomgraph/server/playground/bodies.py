"""What the playground's page sends."""

from pydantic import Base64Bytes, Field

from atomgraph.server.schemas import Strict


class Solutions(Strict):
    """With `is_no_class`, the user has said that text which looks like rows of pupils is one solution."""

    problem: str
    solutions: list[str] = Field(min_length=1)
    reference: str | None = None
    is_no_class: bool = False


class Table(Strict):
    """A file by its name, or with no name the UTF-8 of what was pasted."""

    name: str = Field("", max_length=255)
    data: Base64Bytes


class Pupil(Strict):
    """One row of a class.

    Attributes:
        problem: With `reference`, None where the class's applies.
        cells: The row as it was read, which the marked sheet keeps.
        error: Why the row could not be read.
    """

    name: str
    solution: str
    problem: str | None = None
    reference: str | None = None
    cells: dict[str, str] = Field(default_factory=dict)
    error: str = ""


class Headings(Strict):
    """The columns of the marked sheet that hold each part of a pupil's row."""

    name: str = "name"
    solution: str = "working"
    problem: str = "problem"
    reference: str = "reference"


class Lesson(Strict):
    """A class's work. The pupils' list is called `solutions`, under which the limit on a batch applies."""

    problem: str = ""
    reference: str | None = None
    solutions: list[Pupil]
    headings: Headings = Headings()
