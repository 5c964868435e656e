"""The large parts of a text, which are found before anything in it is read."""

from typing import NamedTuple

from atomgraph.parse.answer.finding import Ending, find_answers
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.reply import tail_of, thinking_in
from atomgraph.parse.answer.unfinished import stops_short
from atomgraph.parse.text.code import CodeBlock, find_code, has_failed, without_code
from atomgraph.parse.text.steps import without
from atomgraph.span import Span
from atomgraph.thinking import Thinking


class ReplyLayout(NamedTuple):
    """`readable` is the text with its code blanked out. Spans hold for both."""

    text: str
    readable: str
    thinking: Thinking = Thinking()
    code: tuple[CodeBlock, ...] = ()
    tail: tuple[Span, ...] = ()  # what runs on after the answer, or is half written
    cut_off: bool = False

    @property
    def reply(self) -> list[Span]:
        return [*without(Span(0, len(self.text)), (*self.thinking.blocks, *self.tail))]

    def ending(self, question: PosedQuestion) -> Ending:
        """A reply that marks no answer, and ends on what a program printed, gives that for its answer."""
        if self.cut_off:
            return Ending()
        ending = find_answers(self.readable, self.reply, question)
        output = self._closing_output()
        if not output or (ending.answers and ending.answers[-1].marked):
            return ending
        printed = find_answers(self.text, [output.body], question)
        return printed if printed.answers else ending

    def _closing_output(self) -> CodeBlock | None:
        if not self.code or not self.reply:
            return None
        last, (start, end) = self.code[-1], self.reply[-1]
        is_last = start <= last.span.start < end and not self.text[last.span.end : end].strip()
        return last if is_last and last.is_output and not has_failed(last, self.text) else None


def layout_of(text: str, *, thinking_open: bool = False, cut_off: bool = False) -> ReplyLayout:
    thinking = thinking_in(text, thinking_open)
    code = find_code(text, thinking)
    readable = without_code(text, code)
    cut_off = cut_off or thinking.is_unfinished or (not thinking.blocks and not code and stops_short(text))
    return ReplyLayout(text, readable, thinking, code, tuple(tail_of(readable, thinking, cut_off)), cut_off)
