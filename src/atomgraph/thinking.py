"""A reasoning model's thinking, in each form that it is written.

Text, files, rewards and the service all come here: thinking that arrives in a field of its own is put back
into the text by `with_thinking`, and `find_thinking` reads it from there.
"""

import re
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.span import Span

# What opens and closes each form.
_FORMS = (
    (r"<think(?:ing)?>", r"</think(?:ing)?>"),
    (r"\[THINK\]", r"\[/THINK\]"),
    (r"<seed:think>", r"</seed:think>"),
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>(?:\s*<\|begin_of_solution\|>)?"),
    (r"<\|channel>thought", r"<channel\|>"),
    (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>(?:\s*<\|START_(?:RESPONSE|TEXT)\|>)?"),
    (r"◁think▷", r"◁/think▷"),
    # Harmony's channels, and what is left of them without the special tokens.
    (
        r"(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>",
        r"(?:<\|end\|>\s*)?(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>",
    ),
    (r"\A(?:assistant)?analysis(?=[\w\\$(\"“#])", r"assistantfinal"),
)
_OPENING, _CLOSING = ("|".join(edges) for edges in zip(*_FORMS, strict=True))
_SIGNS = "< THINK] ◁ analysis assistantfinal"  # each edge has one
_EDGE = Cue(rf"(?=[<\[a◁])(?:(?P<opens>{_OPENING})|{_CLOSING})", needs=_SIGNS)
_OPENED_AT_END = re.compile(rf"(?:{_OPENING})\s*\Z")
_END_TOKENS = re.compile(r"(?:(?:<[|｜][A-Za-z_▁]{3,20}[|｜]>|</s>|<turn\|>|<end_of_turn>|<eos>)\s*)+\Z")
_REACH = 200  # characters at the end of a text


class Thinking(NamedTuple):
    """The blocks include their tags. If it `is_unfinished`, the last runs to the end of the text."""

    blocks: tuple[Span, ...] = ()
    tags: tuple[Span, ...] = ()
    is_unfinished: bool = False


def find_thinking(text: str, is_open: bool = False) -> Thinking:
    """`is_open` says that the text starts inside thinking. A closing tag with no opening one says so too."""
    blocks: list[Span] = []
    tags: list[Span] = []
    opened = 0 if is_open else None
    for tag in _EDGE.find_all(text):
        if tag["opens"]:
            opened = tag.start() if opened is None else opened
        elif opened is not None or not blocks:
            blocks.append(Span(opened or 0, tag.end()))
            opened = None
        else:
            continue  # it closes nothing
        tags.append(Span(*tag.span()))
    if opened is not None:
        blocks.append(Span(opened, len(text)))
    return Thinking(tuple(blocks), tuple(tags), opened is not None)


def opens_thinking(prompt: str) -> bool:
    """Whether a chat template ended the prompt on an opening tag."""
    return bool(_OPENED_AT_END.search(prompt, max(0, len(prompt) - _REACH)))


def with_thinking(thinking: str, reply: str) -> str:
    """As one text."""
    return f"<think>{thinking}</think>\n{reply}" if thinking else reply


def is_tag(token: str) -> bool:
    """Whether a special token opens or closes thinking, and so must stay when the others are stripped."""
    return bool(_EDGE.regex.fullmatch(token))


def end_tokens(text: str, start: int) -> list[Span]:
    """The special tokens that a decoder left at the end of a reply, which begins at `start`."""
    tokens = _END_TOKENS.search(text, max(start, len(text) - _REACH))
    return [Span(*tokens.span())] if tokens else []
