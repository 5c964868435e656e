"""Text that was cut off and has no tag to show it, as a chat template opened its thinking in the prompt."""

import re

from atomgraph.language.cues import Cue
from atomgraph.parse.answer.markers import MARKER
from atomgraph.parse.answer.words import WORDS

SECOND_THOUGHT = Cue(rf"(?=[WwHALl]){WORDS.second_thought}")
_THOUGHT_CUES = ("ait", "Hmm", "Alternatively", "et me ")  # far quicker to look for
_THINKS_ALOUD = Cue(rf"\s*{WORDS.thinking_aloud}")
_SELF_TALK = Cue(rf"[.?\n] ?(?=[A-Z]){WORDS.self_talk}")
_CONCLUSION = Cue(rf"(?:\b{WORDS.concluding}\b|\*\*)(?:[^.?\n]|\.[0-9]|\$)*(?:[.!](?:\*\*)?|\*\*)\s*\Z")
_HEADING = Cue(rf"\n#+ *{WORDS.concluding}\s*\n")
_ENDS_ON_A_MARK = Cue(rf"(?:\\boxed|(?i:{'|'.join(WORDS.marks)}))[\s:*]*\Z")
_GOES_ON = re.compile(r"[.?]\s+[A-Z]")
_OPEN_BRACKET = re.compile(r"[({][^])}\n]*\Z")
_PARAGRAPH_END = re.compile(r"(?<=\S)[ \t\r]*\n[ \t\r]*\n")
_CLOSED = re.compile(r"(?:[.?!:。．：]\W{0,3}|\\[])]|[$*`|>]|\\end\{\w+\*?\})\Z")
_MANY_THOUGHTS, _MUCH_SELF_TALK, _MANY_PARAGRAPHS, _MANY_SENTENCES = 3, 2, 3, 5
_SHORT_REPLY = 1_000  # characters
_LONGEST_MARK = 60  # characters
_REACH = 300  # characters at the end


def is_still_thinking(text: str) -> bool:
    """Whether it sounds like thinking, and does not end as a reply does."""
    thoughts = [*SECOND_THOUGHT.regex.finditer(text)] if any(cue in text for cue in _THOUGHT_CUES) else []
    if not thoughts and len(text) <= _SHORT_REPLY and not _THINKS_ALOUD.match(text):
        return False
    ending = max(thoughts[-1].end() if thoughts else 0, len(text) - _REACH)
    marks = [*MARKER.finditer(text, ending)]
    is_whole = bool(marks) and (_is_closed(text) or not _GOES_ON.search(text, marks[-1].end()))
    if "####" in text[-_REACH:] or (is_whole and "\\boxed" in text[ending:]):
        return False
    if len(thoughts) >= _MANY_THOUGHTS:
        return True
    musings = len(thoughts) + len(_SELF_TALK.regex.findall(text)) if len(text) > _SHORT_REPLY else 0
    if _HEADING.regex.search(text, ending) or (musings < _MUCH_SELF_TALK and not _THINKS_ALOUD.match(text)):
        return False
    # Thinking draws many conclusions on its way, and has no headings or bold type.
    may_be_a_reply = len(text) < _REACH or "**" in text or "\n#" in text
    return not (may_be_a_reply and (is_whole or _CONCLUSION.regex.search(text, ending)))


def stops_short(text: str) -> bool:
    """Whether it ends on a mark, or has none and ends inside a bracket or with its last sentence open."""
    ending = max(0, len(text) - _REACH)
    if ending and _ENDS_ON_A_MARK.search(text, len(text) - _LONGEST_MARK):
        return True
    if not ending or _is_closed(text) or "\\boxed" in text:
        return False
    if MARKER.search(text, ending) or _HEADING.regex.search(text, ending):
        return False
    if _OPEN_BRACKET.search(text.rstrip(), ending):
        return True
    line = text.rstrip().rpartition("\n")[2]
    if len(_GOES_ON.findall(text)) >= _MANY_SENTENCES and (stops := [*_GOES_ON.finditer(line)]):
        return not _CONCLUSION.regex.search(f"{line}.", stops[-1].start())
    *paragraphs, _ = _PARAGRAPH_END.split(text.strip())
    closed = sum(map(_is_closed, paragraphs))
    return ending > _REACH and closed >= _MANY_PARAGRAPHS and 3 * closed >= 2 * len(paragraphs)


def _is_closed(paragraph: str) -> bool:
    return bool(_CLOSED.search(paragraph.rstrip()[-20:]))
