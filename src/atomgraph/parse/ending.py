"""Whether a text breaks off before its end."""

from collections.abc import Sequence

from atomgraph.parse.document import Answer, Kind, Sentence
from atomgraph.parse.words import FUNCTION_WORDS, word_set

_NEVER_LAST = FUNCTION_WORDS - word_set("left total each altogether all together now old times ago")
_UNFINISHED = (Kind.OPERATOR, Kind.RELATION, Kind.OPEN, Kind.COMMAND)


def stops_short(sentences: Sequence[Sentence], answers: Sequence[Answer]) -> bool:
    """In the middle of a sentence or a calculation, with no answer marked."""
    if not sentences or not sentences[-1].tokens or (answers and answers[-1].marked):
        return False
    _, _, (*tokens, last), quantities, equations, _ = sentences[-1]
    if last.kind is Kind.WORD:
        return not quantities or last.text in _NEVER_LAST
    if last.kind is Kind.NUMBER and equations:
        lacks_result = len(equations[-1].sides) == 1 and equations[-1].span.end == last.end
        return lacks_result and tokens[-1].text != "/"
    return last.kind in _UNFINISHED or last.text in (",", ":")
