"""The part of a text that is the reply: after its thinking, and before whatever runs on."""

from atomgraph.language.cues import Cue
from atomgraph.parse.answer.markers import MARKER
from atomgraph.parse.answer.unfinished import is_still_thinking
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span
from atomgraph.thinking import Thinking, end_tokens, find_thinking

_NEXT_TURN = Cue(
    rf"\n[ \t#*\[]{{0,8}}(?=[A-Z]){WORDS.next_turn}(?: [0-9]+)?\**[:\]]",
    r"<\|(?:im_start|endoftext|eot_id)\|>|</s>",
)
_LAST_SIDE = Cue(
    r"(?:[=≈<>≤≥≡]|\bis\b|\\(?:approx|equiv|[lg]eq?)\b)((?:[^=A-Za-z\n]|\\[A-Za-z]*+|[A-Za-z]\b)++)\Z"
)
_REACH = 300  # characters at the end


def thinking_in(text: str, is_open: bool) -> Thinking:
    """As `find_thinking`, and it also knows thinking by its wording where the prompt held the opening tag."""
    thinking = find_thinking(text, is_open)
    return find_thinking(text, is_open=True) if not thinking.blocks and is_still_thinking(text) else thinking


def tail_of(text: str, thinking: Thinking, cut_off: bool) -> list[Span]:
    """What follows the reply: a further question that the generator made up, or its special tokens."""
    start = thinking.blocks[-1].end if thinking.blocks else 0
    return _run_on(text, start) or (_half_written(text, start) if cut_off else end_tokens(text, start))


def _run_on(text: str, start: int) -> list[Span]:
    marker = _NEXT_TURN.regex.search(text, start) and MARKER.search(text, start)  # the quicker search first
    turn = marker and _NEXT_TURN.regex.search(text, marker.end())
    return [Span(turn.start() + turn[0].startswith("\n"), len(text))] if turn else []


def _half_written(text: str, start: int) -> list[Span]:
    """The last side of a relation that runs to the very end: 315 may be 3150."""
    side = _LAST_SIDE.search(text, max(start, len(text) - _REACH))
    return [Span(*side.span(1))] if side else []
