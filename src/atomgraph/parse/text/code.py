"""Programs in a solution, and what they printed. They are never run, and never read as mathematics."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from atomgraph.language.cues import Cue
from atomgraph.language.english import English
from atomgraph.span import Span
from atomgraph.thinking import Thinking


class CodeBlock(NamedTuple):
    """A program or an output. `span` takes in its fence, tags or prompt, and `body` does not."""

    span: Span
    body: Span
    is_output: bool


_LANGUAGE = re.compile(
    r"i?py(?:thon|con)?[23]?|sympy|sage|tool_code|c|cpp|c\+\+|c#|java|js|javascript|typescript|go|rust|ruby"
    r"|haskell|r|julia|matlab|octave|mathematica|wolfram|maple|gp|sql|bash|sh|shell"
)
_OUTPUT_FENCES = ("output", "stdout", "stderr", "tool_output", "tool_outputs")
_PLAIN_FENCES = ("", "text", "txt", "plain", "plaintext", "console", "result", "out")
_PYTHON = re.compile(r"^ *(?:import \w|from [\w.]+ import |def \w+\(|print\(|for \w+ in \S.*:$)", re.M)

# What opens each form, and what closes it. Some only have that meaning straight after a program.
_HEADER = r"[^<\n]{0,60}"
_CHANNEL = r"(?:analysis|commentary)"
_PROGRAMS = {
    r"<(?P<program>python|llm-code|tool_call|execute(?:_ipython)?)>": "</{program}>",
    r"<code>(?=[ \t]*\r?\n|(?:(?!</?code>).){1,2000}+</code>\s*<(?:interpreter|output|result)>)": "</code>",
    r"<\|code\|>": r"<\|endofblock\|>",
    r"<\|python_tag\|>": r"<\|eo[mt]_id\|>",
    r"<\|tool_call>": r"<tool_call\|>",
    r"<｜tool▁calls▁begin｜>": "<｜tool▁calls▁end｜>",
    # Harmony, and what is left of it without the special tokens.
    rf"(?:<\|end\|>)?(?:<\|start\|>assistant)?(?:<\|channel\|>{_CHANNEL})? to=(?!assistant)"
    rf"{_HEADER}(?:<\|(?:channel|constrain)\|>{_HEADER}){{0,2}}<\|message\|>": r"<\|(?:call|end)\|>",
    rf"assistant{_CHANNEL} to=[\w.]+ (?:code|json)": r"(?=(?:python|functions\.\w+) to=assistant)",
}
_OUTPUTS = {
    r"<(?P<output>interpreter|llm-code-output|tool_(?:response|result|output))>": "</{output}>",
    r"<\|execution\|>": r"<\|endofblock\|>",
    r"<\|start_header_id\|>ipython<\|end_header_id\|>": r"<\|eot_id\|>",
    r"<\|tool_response>": r"<tool_response\|>",
    r"<｜tool▁outputs▁begin｜>": "<｜tool▁outputs▁end｜>",
    rf"<\|start\|>[\w.]+ to=assistant(?:<\|channel\|>{_CHANNEL})?<\|message\|>": r"<\|end\|>",
    rf"(?:python|functions\.\w+) to=assistant{_CHANNEL}": rf"assistant{_CHANNEL}(?! to=)|(?=assistant)",
}
_AFTER_A_PROGRAM = {r"<(?P<result>output|result|observation|execution_results?)>": "</{result}>"}
_TAGGED = [*(_PROGRAMS | _OUTPUTS | _AFTER_A_PROGRAM).items()]

_PROMPT = r"[ \t]*(?:>>>|In \[[0-9]+\]:) "
_OPENING = Cue(
    "|".join(
        (
            r"(?P<fence>(?<!`)`{3,}+|(?<!~)~{3,}+)[ \t]*(?P<language>[\w+#]*+)[^\n`]{0,80}\n",
            rf"^(?P<prompt>{_PROMPT})",
            *(f"(?P<form{index}>{opening})" for index, (opening, _) in enumerate(_TAGGED)),
        )
    ),
    flags="m",
)
_SIGNS, _TAG = ("```", "~~~", ">>> ", "In [", " to="), re.compile("<[|｜a-z]")  # far quicker to look for
_ENTRY = re.compile(rf"{_PROMPT}(?P<typed>.*(?:\n[ \t]*\.\.\.(?::? .*|\r)?$)*)", re.M)
_PROMPT_LINE = re.compile(rf"^{_PROMPT}", re.M)
_QUOTED_WORDS = re.compile(
    r"(?!import |from |for |def |if |while |del |not |with |class )[^\W\d]+,? [^\W\d]+\b"
)
_PRINTS_NOTHING = re.compile(r"(?:import|from|def|class|del) |[\w, \[\]]+(?:[-+*/%]{1,2})?=(?!=)")
_OUT = re.compile(r"\s*(?:Out ?\[[0-9]+\]:)?")
_LINE = re.compile(r"\n(.*\S.*)")
_SENTENCE = re.compile(r"\\[a-z(\[]|\$|\*\*[A-Z]|^#|[.:?!]\s*\Z")
_WORDS_OR_WORKING = re.compile(r"=|^\s*(?!True|False|None)[^\W\d]+:? ")
_TRACEBACK = re.compile(r"\nTraceback \(most recent call last\):.*(?:\n[ \t].*)*(?:\n.*)?")
_LABELLED = Cue(
    rf"""\s*+ (?: [#*]*{English.output_label}\**:\**+ \s*+ (?!```|~~~|<)
      | [^\n`.]{{0,60}}?{English.speaks_of_output}[^\n`.0-9]{{0,40}}? (?: (?=`[^`\n]{{1,80}}`\.?$)
          | :\s*\n (?=[-0-9][0-9./]*+\r?$) ) )
    (?P<printed>\S.*)""",
    flags="xm",
)
_LEADS_TO_OUTPUT = re.compile(rf"\s*(?:[^\n]{{0,80}}{English.speaks_of_output}[^\n]{{0,60}}\s*)?")
_TURN_MARKS = re.compile(r"(?:\s|<\|im_end\|>|<\|im_start\|>(?:user|tool|assistant))*+")
_FAILURE = re.compile(
    r"Traceback \(most recent|\b[A-Z]\w+(?:Error|Exception)\b|(?i:timed out)"
    r"|^\W{0,9}(?:ERROR|Error)\b(?!\W*[0-9])",
    re.M,
)


def find_code(text: str, thinking: Thinking) -> tuple[CodeBlock, ...]:
    """In order. One that is never closed runs to the end of the thinking, or else of the text."""
    if not any(sign in text for sign in _SIGNS) and not _TAG.search(text):
        return ()
    block_ends = {block.end for block in thinking.blocks}
    blocks: list[CodeBlock] = []
    position = 0
    for limit in (*(tag.start for tag in thinking.tags if tag.end in block_ends), len(text)):
        while opening := _OPENING.search(text, position, limit):
            found, position = _opened_by(opening, limit, blocks[-1] if blocks else None)
            blocks += found
            if found and not found[-1].is_output and (label := _LABELLED.match(text, position, limit)):
                position = _end_of_printing(text, label.end(), limit)
                blocks.append(
                    _block(text, label.start(), Span(label.start("printed"), position), position, True)
                )
        position = limit
    return tuple(blocks)


def without_code(text: str, blocks: Sequence[CodeBlock]) -> str:
    """The text that is read. Each character of code is a line break in it, so spans hold for both."""
    pieces, position = list[str](), 0
    for (start, end), _, _ in blocks:
        pieces += text[position:start], "\n" * (end - start)
        position = end
    return "".join([*pieces, text[position:]])


def has_failed(output: CodeBlock, text: str) -> bool:
    return bool(_FAILURE.search(output.body.of(text)))


def _opened_by(opening: re.Match[str], limit: int, last: CodeBlock | None) -> tuple[list[CodeBlock], int]:
    """The blocks that start there, if it is code, and where to look for more."""
    text, (start, inner) = opening.string, opening.span()
    if opening["prompt"]:
        entry = [*_typed_in_prose(text, start, limit)]
        return entry, entry[-1].span.end if entry else inner
    follows = bool(last and not last.is_output and _LEADS_TO_OUTPUT.fullmatch(text, last.span.end, start))
    if opening["fence"]:
        return _fenced(opening, limit, follows)
    form, closer = _TAGGED[int((opening.lastgroup or "").removeprefix("form"))]
    if form in _AFTER_A_PROGRAM and not follows:
        return [], inner
    body, end = _closed_by(closer.format_map(opening.groupdict()), text, inner, limit)
    if last and _TURN_MARKS.fullmatch(text, last.span.end, start):
        start = last.span.end
    return [_block(text, start, body, end, is_output=form not in _PROGRAMS)], end


def _closed_by(closer: str, text: str, start: int, limit: int) -> tuple[Span, int]:
    closing = re.compile(closer).search(text, start, limit)
    return (Span(start, closing.start()), closing.end()) if closing else (Span(start, limit), limit)


def _block(text: str, start: int, body: Span, end: int, is_output: bool) -> CodeBlock:
    return CodeBlock(_trimmed(text, Span(start, end)), _trimmed(text, body), is_output)


def _trimmed(text: str, span: Span) -> Span:
    written = span.of(text)
    start = span.end - len(written.lstrip())
    return Span(start, start + len(written.strip()))


def _fenced(opening: re.Match[str], limit: int, follows_a_program: bool) -> tuple[list[CodeBlock], int]:
    """A fence may as well hold TeX, a long division or an answer in JSON. Those are read as usual."""
    text, language = opening.string, opening["language"].lower()
    body, end = _closed_by(opening["fence"], text, opening.end(), limit)
    is_plain = language in _PLAIN_FENCES
    if (is_plain or _LANGUAGE.fullmatch(language)) and _PROMPT_LINE.match(text, *body):
        return _session(text, Span(opening.start(), end), body), end
    is_program = _LANGUAGE.fullmatch(language) or (is_plain and _PYTHON.search(text, *body))
    if is_program or language in _OUTPUT_FENCES or (is_plain and follows_a_program):
        return [_block(text, opening.start(), body, end, is_output=not is_program)], end
    return [], end if body.end < end else opening.end()


def _session(text: str, fence: Span, body: Span) -> list[CodeBlock]:
    """Inside a fence, all that is not typed at a prompt is printed."""
    entries = [
        entry for line in _PROMPT_LINE.finditer(text, *body) if (entry := _ENTRY.match(text, line.start()))
    ]
    blocks = []
    for entry, end in zip(entries, [*(entry.start() for entry in entries[1:]), body.end], strict=True):
        typed = Span(entry.start("typed"), min(entry.end(), end))
        blocks.append(_block(text, entry.start(), typed, typed.end, is_output=False))
        blocks += _printed(text, Span(typed.end, end))
    blocks[0] = blocks[0]._replace(span=Span(fence.start, blocks[0].span.end))
    blocks[-1] = blocks[-1]._replace(span=Span(blocks[-1].span.start, fence.end))
    return blocks


def _typed_in_prose(text: str, start: int, limit: int) -> Iterator[CodeBlock]:
    """With no fence, only its look tells what was printed from the words that follow."""
    entry = _ENTRY.match(text, start, limit)
    if not entry or _QUOTED_WORDS.match(entry["typed"]):
        return
    yield _block(text, start, Span(*entry.span("typed")), entry.end(), is_output=False)
    first = _LINE.match(text, entry.end(), limit)
    if traceback := _TRACEBACK.match(text, entry.end(), limit):
        yield from _printed(text, Span(*traceback.span()))
    elif first and not _PRINTS_NOTHING.match(entry["typed"]) and not _ends_printing(first[1]):
        yield from _printed(text, Span(first.start(), _end_of_printing(text, first.end(), limit)))


def _printed(text: str, span: Span) -> Iterator[CodeBlock]:
    if span.of(text).strip() and (label := _OUT.match(text, *span)):
        yield _block(text, span.start, Span(label.end(), span.end), span.end, is_output=True)


def _end_of_printing(text: str, position: int, limit: int) -> int:
    """After its first line, an output goes on for as long as the lines are bare values."""
    while (line := _LINE.match(text, position, limit)) and not (
        _ends_printing(line[1]) or _WORDS_OR_WORKING.search(line[1])
    ):
        position = line.end()
    return position


def _ends_printing(line: str) -> bool:
    return bool(_SENTENCE.search(line) or _OPENING.match(f"{line}\n"))
