"""Whether a text breaks off before its end."""

import re
from collections.abc import Sequence

from atomgraph.language.cues import word_set
from atomgraph.language.english import English
from atomgraph.parse.answer.markers import MARKER
from atomgraph.parse.document import Answer
from atomgraph.parse.prose.syntax import Kind, Sentence
from atomgraph.span import Span

_NEVER_LAST = English.function_words - word_set("left total each altogether all together now old times ago")
_UNFINISHED = (Kind.OPERATOR, Kind.RELATION, Kind.OPEN, Kind.COMMAND)
_THINKS_ALOUD = re.compile(r"\s*(?:Okay|Alright|Hmm),")
_SECOND_THOUGHT = re.compile(
    r"\b(?:[Ww]ait[,.!]|Hmm\b|Alternatively,|[Ll]et me (?:double.check|check|think|verify))"
)
_THOUGHT_CUES = ("ait", "Hmm", "Alternatively", "et me ")  # far quicker to look for
_MANY_THOUGHTS = 3
_FINISHED = re.compile(r"[.!?](?:\*\*)?\s*\Z")
_LAST_SIDE = re.compile(
    r"(?:[=≈<>≤≥≡]|\bis\b|\\(?:approx|equiv|[lg]eq?)\b)((?:[^=A-Za-z\n]|\\[A-Za-z]*+|[A-Za-z]\b)++)\Z"
)
_REACH = 300  # characters at the end


def is_still_thinking(text: str) -> bool:
    """Whether a text with no tags is thinking that never came to an end: the prompt held the opening tag."""
    thoughts = [*_SECOND_THOUGHT.finditer(text)] if any(cue in text for cue in _THOUGHT_CUES) else []
    if len(thoughts) < (1 if _THINKS_ALOUD.match(text) else _MANY_THOUGHTS):
        return False
    if MARKER.search(text, max(thoughts[-1].end(), len(text) - _REACH)) and len(thoughts) < _MANY_THOUGHTS:
        return False
    if "\\boxed" in text[max(thoughts[-1].end(), len(text) - _REACH) :] or "####" in text[-_REACH:]:
        return False
    return len(thoughts) >= _MANY_THOUGHTS or not _FINISHED.search(text[-_REACH:])


def half_written(text: str, start: int) -> list[Span]:
    """Of a text that is cut off, the last side of a relation that runs to the very end: 315 may be 3150."""
    side = _LAST_SIDE.search(text, max(start, len(text) - _REACH))
    return [Span(*side.span(1))] if side else []


def stops_short(text: str, sentences: Sequence[Sentence], answers: Sequence[Answer]) -> bool:
    """In the middle of a sentence or a calculation, with no answer marked since the last second thought."""
    if not sentences or not sentences[-1].tokens:
        return False
    if (
        answers
        and answers[-1].marked
        and not _SECOND_THOUGHT.search(text, answers[-1].span.end, sentences[-1].span.end)
    ):
        return False
    *tokens, last = sentences[-1].tokens
    equations = sentences[-1].equations
    if last.kind is Kind.WORD:
        is_the_answer = bool(answers) and answers[-1].span.end == last.end  # "no solution"
        return not (sentences[-1].quantities or is_the_answer) or last.text in _NEVER_LAST
    if last.kind is Kind.NUMBER and equations:
        lacks_result = len(equations[-1].sides) == 1 and equations[-1].span.end == last.end
        is_symbolic = bool(answers) and answers[-1].value is None
        return lacks_result and tokens[-1].text != "/" and not is_symbolic
    return last.kind in _UNFINISHED or last.text in (",", ":")
