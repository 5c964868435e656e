"""A final answer, as the finder gives it."""

from typing import NamedTuple

from atomgraph.span import Span


class Found(NamedTuple):
    """`text` is the answer as stated, with any qualifier: "not 65". `span` is where its value is written.

    Attributes:
        marked: It is in a box or a tag, or follows words such as "the answer is".
        in_prose: It has no mark, and was picked from among the words of a closing sentence.
        is_guess: The words round it do not plainly answer the question, so it cannot be called wrong.
        is_hedged: The writer does not commit to it, so it cannot be called right.
        unit: One that follows its box.
        rivals: Other values that the writer may have meant.
        last_part: Of an answer that was gathered from several places, for a gold answer with only one part.
    """

    text: str
    span: Span
    marked: bool = False
    in_prose: bool = False
    is_guess: bool = False
    is_hedged: bool = False
    unit: str = ""
    rivals: tuple[str, ...] = ()
    last_part: str = ""

    @property
    def with_unit(self) -> str:
        return rf"{self.text} \text{{{self.unit}}}" if self.unit else self.text
