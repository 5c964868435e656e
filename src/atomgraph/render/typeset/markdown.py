"""What Markdown makes of each character of a text.

markdown-it reads the text, and its tokens are laid back over it. So every character keeps its offset, and
only markup that was recognised is hidden. HTML, links and images are not read, and stay as written.
"""

import re
from collections.abc import Iterable
from itertools import accumulate

from markdown_it import MarkdownIt
from markdown_it.token import Token

from atomgraph.span import Span

HIDDEN, BULLET, CELL_EDGE = "hidden", "bullet", "cell-edge"

_READER = MarkdownIt("zero").enable(
    ["heading", "list", "table", "fence", "hr", "newline", "emphasis", "backticks", "escape"]
)
_READER.disable("text_join")
# The star in 2*3, GSM8K's "#### 73", and the sign of a number in a column sum.
_NOT_MARKUP = re.compile(
    r"(?<=[0-9A-Za-z)%])\*(?=[\w($.])|(?<=[0-9)])\*\*(?=[0-9(])"
    r"|^ *#{4}(?= *[-$]?[0-9.,/]+ *$)|^ *[-+](?= +[0-9.,]+ *$)",
    re.MULTILINE,
)
_FILLER = "\ue000"


class Markdown:
    """`styles` has an entry for each character, and `roles` for each line that has one, by its start."""

    def __init__(self, text: str, literal: Iterable[Span]) -> None:
        """Nothing in the `literal` spans is markup, and a line does not end inside one."""
        characters = list(text)
        for start, end in (*literal, *(found.span() for found in _NOT_MARKUP.finditer(text))):
            characters[start:end] = _FILLER * (end - start)
        self._text = "".join(characters)
        self._position = 0
        self.line_starts = [0, *accumulate(len(line) + 1 for line in self._text.split("\n"))]
        self.styles = [""] * len(text)
        self.roles: dict[int, str] = {}
        for token in _READER.parse(self._text):
            self._block(token)

    def _block(self, token: Token) -> None:
        if not token.map:
            return
        start, end = (self.line_starts[line] for line in token.map)
        self._position = max(self._position, start)
        match token.type:
            case "heading_open":
                self.roles[start] = "heading"
                self._take(token.markup, HIDDEN)
            case "list_item_open":
                self.roles[start] = "item" if token.level == 1 else "item nested"
                self._take(token.info + token.markup, "numbering" if token.info else BULLET)
            case "table_open":
                dashes = token.map[0] + 1
                self._paint(self.line_starts[dashes], self.line_starts[dashes + 1], HIDDEN)
            case "tr_open":
                self.roles[start] = "row"
                for bar in re.compile(r"(?<!\\)\|").finditer(self._text, start, end):
                    self._paint(*bar.span(), CELL_EDGE)
            case "hr":
                self._paint(start, end, HIDDEN)
            case "fence":
                self._paint(start, end, "code")
                for fence in re.compile(rf"{token.markup}\w*").finditer(self._text, start, end):
                    self._paint(*fence.span(), HIDDEN)
            case "inline":
                self._inline(token.children or [])

    def _inline(self, tokens: list[Token]) -> None:
        styles = [""]
        for token in tokens:
            if token.type == "text_special":
                self._take(token.markup.removesuffix(token.content), HIDDEN)
            elif token.markup:
                self._take(token.markup, HIDDEN)
            if token.nesting > 0:
                styles.append(token.tag)
            elif token.nesting < 0:
                styles.pop()
            elif token.type == "code_inline":
                self._take(token.content, "code")
                self._take(token.markup, HIDDEN)
            else:
                self._take(token.content, styles[-1])

    def _take(self, written: str, style: str) -> None:
        if (start := self._text.find(written, self._position)) >= 0:
            self._position = start + len(written)
            self._paint(start, self._position, style)

    def _paint(self, start: int, end: int, style: str) -> None:
        end = min(end, len(self.styles))
        self.styles[start:end] = [style] * (end - start)
