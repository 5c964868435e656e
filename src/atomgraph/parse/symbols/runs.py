"""Where one piece of mathematics ends and words, or the next piece, begin."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.language.language import FOREIGN_LETTERS, LETTER
from atomgraph.language.languages import ENGLISH
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.notation import NESTING, MathKind
from atomgraph.maths.tokens import MathToken, is_word, split, tokenize
from atomgraph.parse.text.characters import DECORATION
from atomgraph.parse.text.glossing import GlossedText
from atomgraph.parse.text.tex import find_regions
from atomgraph.span import Span


class Run(NamedTuple):
    """The tokens of one expression or relation."""

    tokens: list[MathToken]
    is_tex: bool
    is_cut_short: bool = False  # its last side runs into something that was not read
    starts_late: bool = False  # its first side began before it, in words


# Plain text that is surely no mathematics. What lies between is tokenised.
_LABEL = r"(?:[0-9]{1,3}|[a-h]|[iv]{1,4})"
_OPERATION = r"[-+*×·/÷:][ ]?\(?-?[0-9]{1,4}[a-z]?\)?(?=[ ]*(?:\r?\n|\Z))"
_NOT_MATHEMATICS = {
    "markup": r"<<[^<\n]{0,400}> | </?[a-z]{2,12}> | `+",
    "line": rf"""(?:\r?\n|\A) [ \t>]*+ (?:\#{{1,6}}[ ]|[*•-][ ])?+ [ ]*+ (?:\*\*)?+
        (?: {English.step}[ ][0-9]{{1,4}}\b(?:\*\*)?[ ]?[:.)]? | {_LABEL}[.)](?=[ *]+(?:\S|\Z))
          | \({_LABEL}\)(?=[ ]+[A-Za-z0-9])
          | (?P<done>[-+×÷][ ]?[0-9a-z.()-]{{1,8}})(?:[ ]+(?P=done))+(?=[ ]*(?:\r?\n|\Z)) )?""",
    "stop": r"""(?<![0-9)])(?<![^A-Za-z][b-z])! | [?—"“”] | :(?=[\s*$]|\Z) | \#\#+ | -{3,}(?!>)
        | (?<![\w)])\*\*+ | \*\*+(?![\w(]|[ ][0-9(])""",
    "words": rf"(?<![\w\\{{]) (?:{English.letters_as_words})",
    # What is done to both sides, noted in the margin: "3x + 5 = 20 | -5". After a gap it may be a term.
    "margin": rf"(?<=[ ])\|[ ]?{_OPERATION}",
    "gap": rf"(?:(?<=[ ]{{3}})|(?<=\t)){_OPERATION}",
    "cell": r"(?:(?<=[ \n])|\A)\|(?=[ \r\n]|\Z)",
    "hyphen": r"(?<=[A-Za-z]{2})-(?=[A-Za-z]{2}) | (?<![-+=(*/ ])-(?=[a-z]{3})(?!sqrt|sin|cos|tan|log)",
}
_FOREIGN_WORD = rf"(?<![_^{{])[A-Za-z]*+[{FOREIGN_LETTERS}]{LETTER}*+"
_JOINING_WORDS = re.compile(rf"(?i)\(|(?:{English.joining_text})\b|[.,;]|.*[:.]$")
_TOUCHES_A_WORD = re.compile("(?<=[A-Za-zΑ-ω])")
_WORDING = re.compile(r"[^\W\d_]+(?:'[a-z]+)?|[().,:;?!]")
_ONLY_LETTERS = re.compile(r"(?:[A-Za-z ,]++|\.(?![.a-z]))*+")
_UNIT_LETTERS = frozenset("mgshlLCF")
_MAX_UNIT_WORDS = 4
_LONGEST_ROW = 1_000  # characters
_WIDE_GAP = 3  # spaces
_ORNAMENT = re.compile(rf"{DECORATION}|[^\W\d_]")
_PROPORTION, _RATIO_REACH = re.compile(r" : [^\s:=]{1,12}(?: = [^\s:=]{1,12} : [^\s:=]{1,12})+"), 60
_DASH = re.compile(" [-–] ")
_BINDS = (MathKind.OPERATOR, MathKind.RELATION)
_SHAPE_A_RUN = {MathKind.SEPARATOR, MathKind.WORDS, MathKind.OPEN, MathKind.CLOSE}
_SOFT_BREAKS = ("line", "&", ";", "edge")
_BREAK_WORDS = {"line": "\n", "&": ";"}


@cache
def _prose_pattern(is_foreign: bool) -> re.Pattern[str]:
    """None starts at a space or inside a word, and saying so first makes the search much quicker."""
    patterns = _NOT_MATHEMATICS | (
        {"words": f"{_FOREIGN_WORD}|{_NOT_MATHEMATICS['words']}"} if is_foreign else {}
    )
    any_prose = "|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items())
    return re.compile(rf"(?:\A|(?![ ]|\B\w))(?:{any_prose})", re.VERBOSE)


def find_runs(seen: GlossedText, part: Span) -> list[Run | str]:
    """Runs, and the words and punctuation between them, in order."""
    text, cutter = seen.in_symbols, _Cutter(_prose_pattern(seen.language is not ENGLISH))
    for position, end in outside_drawings(text, seen.from_original(part)):
        for region in find_regions(text, Span(position, end)):
            cutter.add_plain(text, Span(position, region.outer.start))
            cutter.add_tex(tokenize(text, region.inner, is_tex=True), region.is_display)
            position = region.outer.end
        cutter.add_plain(text, Span(position, end))
        cutter.cut("\n")
    if not seen.is_shifted:
        return cutter.found

    def restored(token: MathToken) -> MathToken:
        return MathToken(token.kind, token.name, *seen.to_original(Span(token.start, token.end)))

    return [
        item._replace(tokens=[*map(restored, item.tokens)]) if isinstance(item, Run) else item
        for item in cutter.found
    ]


def outside_drawings(text: str, part: Span) -> Iterator[Span]:
    """Competition problems carry their diagrams as Asymptote programs."""
    position = part.start
    while (start := text.find("[asy]", position, part.end)) >= 0:
        yield Span(position, start)
        end = text.find("[/asy]", start, part.end)
        position = part.end if end < 0 else end + len("[/asy]")
    yield Span(position, part.end)


class _Cutter:
    def __init__(self, prose: re.Pattern[str]) -> None:
        self._prose = prose
        self.found: list[Run | str] = []
        self._tokens: list[MathToken] = []
        self._is_tex = False
        self._comma_after = -1  # the end of the last comma that touches a number before it
        self._closed_at = -1  # the end of the last bracket that closed none
        self._argument_at = -1  # the last bracket that touches a word before it, as in Gamma(3)
        self._open: list[int] = []  # where each open bracket stands in `_tokens`
        self._breaks: list[str] = []  # that end the run, unless an operator carries it over them

    def add_plain(self, text: str, span: Span) -> None:
        position = span.start
        if self._tokens and _DASH.fullmatch(text, *span):
            self.cut(English.dash)  # or only a dash, so that neither side of it is sure
            return
        for prose in self._prose.finditer(text, *span):
            self._add_stretch(text, position, prose.start())
            position = prose.end()
            if prose.lastgroup == "line":
                self._add_line(prose[0])
            elif prose.lastgroup in ("margin", "gap"):
                self._add_margin(text, Span(*prose.span()), is_sure=prose.lastgroup == "margin")
            elif prose.lastgroup == "cell":
                self._add_bar(text, Span(*prose.span()))
            elif prose[0] == ":" and _is_in_a_proportion(text, prose.start()):
                self._add_stretch(text, *prose.span())
            elif prose.lastgroup == "hyphen":
                self.cut()
            elif prose.lastgroup != "markup":
                self.cut(prose[0].lower() if prose.lastgroup == "words" else prose[0].strip('*#"“”—'))
        self._add_stretch(text, position, span.end)

    def _add_margin(self, text: str, note: Span, is_sure: bool) -> None:
        kinds = [token.kind for token in self._tokens]
        if self._breaks or self._open or MathKind.RELATION not in kinds or kinds[-1] in _BINDS:
            self._add_stretch(text, *note)
            return
        self.cut()
        if not is_sure:
            self._cut_short_last_run()

    def _add_bar(self, text: str, bar: Span) -> None:
        """In a line that starts with one, a bar between spaces parts the cells of a table."""
        line = text.rfind("\n", max(0, bar.start - _LONGEST_ROW), bar.start) + 1
        if text.startswith("| ", line):
            self.cut(";", "|")
        else:
            self._add_stretch(text, *bar)

    def _add_line(self, opening: str) -> None:
        if opening.strip():
            self.cut("\n")
        elif opening:
            self._breaks.append("line")

    def _add_stretch(self, text: str, start: int, end: int) -> None:
        if not self._open and (words := _only_words(text[start:end])) is not None:
            if words:
                self.cut(*words)
            return
        for token in tokenize(text, Span(start, end), is_tex=False):
            if token.name == "(" and not self._tokens and _TOUCHES_A_WORD.match(text, token.start):
                self._argument_at = token.start
            if token.kind is MathKind.WORDS or (token.name in _UNIT_LETTERS and self._is_a_unit(token)):
                self.cut(token.name.lower().replace("’", "'"))
            elif token.name == ".":
                self.cut(".")
            else:
                if token.kind in (MathKind.NUMBER, MathKind.LETTER) and self._is_far_from_an_equation(
                    text, token
                ):
                    self.cut(";")
                self._add(token, is_tex=False)

    def _is_far_from_an_equation(self, text: str, token: MathToken) -> bool:
        """Whether it starts a second one on the line: "x = 2    x = 3"."""
        last = self._tokens[-1] if self._tokens else token
        if token.start - last.end < _WIDE_GAP or self._open or self._breaks or last.kind in _BINDS:
            return False
        is_blank = not text[last.end : token.start].strip(" ")
        return is_blank and any(each.kind is MathKind.RELATION for each in self._tokens)

    def _is_a_unit(self, letter: MathToken) -> bool:
        last = self._tokens[-1] if self._tokens else letter
        return last.kind is MathKind.NUMBER and last.end < letter.start and not self._breaks

    def add_tex(self, tokens: list[MathToken], is_display: bool) -> None:
        edge = "line" if is_display else "edge"
        self._breaks.append(edge)
        for token, following in zip(tokens, [*tokens[1:], None], strict=False):
            if token.kind not in _SHAPE_A_RUN and not self._breaks and token.start != self._comma_after:
                self._tokens.append(token)  # most tokens only go on with the run
                self._is_tex = True
            elif token.kind is MathKind.WORDS and self._joins(token, following):
                self.cut(*_WORDING.findall(token.name.lower()))
            elif (
                token.name == "cases"
                and not self._open
                and (token.kind is MathKind.CLOSE or self._is_at_start())
            ):
                self.cut("\n")  # a system of equations, where no function is being defined
            else:
                self._add(token, is_tex=True)
        self._breaks.append(edge)

    def _joins(self, words: MathToken, following: MathToken | None) -> bool:
        """Whether \\text{...} stands between two pieces of mathematics, and is no name or unit in one."""
        is_operand = following is not None and following.kind in _BINDS and following.name != "-"
        return not self._open and not is_operand and _JOINING_WORDS.match(words.name) is not None

    def _is_at_start(self) -> bool:
        return not self._tokens or (bool(self._breaks) and self._tokens[-1].kind not in _BINDS)

    def _add(self, token: MathToken, is_tex: bool) -> None:
        if token.kind is MathKind.SEPARATOR and not (self._open and not self._breaks):
            if token.name in _SOFT_BREAKS:
                self._breaks.append(token.name)
            else:
                self._comma_after = (
                    token.end if token.name == "," and self._ends_in_number(token.start) else -1
                )
                self.cut(token.name)
            return
        if token.start == self._comma_after and token.kind is MathKind.NUMBER:
            self._cut_short_last_run()  # 2,5 may be one number
        if self._breaks:
            if not self._carries_on(token):
                self.cut()
            self._breaks.clear()
        if token.kind is MathKind.OPEN:
            self._open.append(len(self._tokens))
        elif token.kind is MathKind.CLOSE:
            if not self._open:
                self._closed_at = token.end
                self.cut(")")
                return
            self._open.pop()
        self._tokens.append(token)
        self._is_tex |= is_tex

    def _ends_in_number(self, position: int) -> bool:
        return (
            bool(self._tokens)
            and self._tokens[-1].kind is MathKind.NUMBER
            and self._tokens[-1].end == position
        )

    def _cut_short_last_run(self) -> None:
        for back in range(1, min(len(self.found), _MAX_UNIT_WORDS + 1) + 1):
            if isinstance(earlier := self.found[-back], Run):
                self.found[-back] = earlier._replace(is_cut_short=True)
                return

    def _carries_on(self, token: MathToken) -> bool:
        """Whether the run goes on over the breaks before this token."""
        if not self._tokens:
            return False
        is_new_line = "line" in self._breaks
        if self._breaks == ["edge"] and self._tokens[-1].end + 1 == token.start:
            return True  # 216$\sqrt{6}$
        if self._breaks == ["edge", "edge"] and self._tokens[-1].end + 2 == token.start:
            return True  # $2$$x$
        if self._tokens[-1].kind in _BINDS or (self._open and token.kind is MathKind.CLOSE):
            return True
        if self._tokens[-1].kind is MathKind.FUNCTION and not is_new_line:
            return True  # $\cos$ $(x + 1)$
        if token.kind is MathKind.RELATION:
            return not is_new_line
        if token.name in ("-", "±"):
            return self._breaks in (["edge"], ["&"]) or (is_new_line and self._breaks[-1] in "&;")
        return token.kind in (MathKind.OPERATOR, MathKind.POSTFIX) or (
            token.name == "(" and self._breaks == ["mod"]
        )

    def cut(self, *words: str) -> None:
        """End the run here, and go on with these words."""
        if self._tokens:
            self._end_run()
        if self._breaks:
            self.found += {_BREAK_WORDS.get(name, name): None for name in self._breaks if name != "edge"}
            self._breaks.clear()
        self.found += filter(None, words)

    def _joins_earlier_words(self) -> bool:
        """Whether the run opens with an operator, as in "2 apples + 3 = 5". That cuts the last short."""
        first, *rest = self._tokens[:2]
        if first.start == self._argument_at or (
            first.kind is MathKind.NUMBER and first.start == self._comma_after
        ):
            return True
        if self.found[-1:] == ["!"] and first.kind is MathKind.OPERATOR:
            return True  # 8 ! - 120
        if self.found[-1:] == [")"] and (first.name in ("/", "*", "^") or first.start == self._closed_at):
            self._cut_short_last_run()  # its opening bracket was left out
            return True
        if first.kind not in (MathKind.OPERATOR, MathKind.POSTFIX):
            return False
        is_sign = first.name in "-±" and (self._is_tex or not rest or first.end == rest[0].start)
        follows_word = bool(self.found) and isinstance(self.found[-1], str) and self.found[-1].isalpha()
        if is_sign or not (follows_word or first.name == "+"):
            return False
        self._cut_short_last_run()
        return True

    def _end_run(self) -> None:
        """A bracket that is still open belongs to the prose, as in "x = 3 (since ...)"."""
        tokens, starts_late = self._tokens, self._joins_earlier_words()
        for bracket, stop in pairwise([-1, *self._open, len(tokens)]):
            if bracket >= 0:
                self.found.append("(")
            start, end = _without_ornaments(tokens, bracket + 1, stop)
            if start < end:
                touches = end in self._open and (self._is_tex or tokens[end - 1].end == tokens[end].start)
                self.found += _without_asides(
                    Run(tokens[start:end], self._is_tex, touches, starts_late and not start)
                )
        self._tokens, self._open, self._is_tex = [], [], False


def _is_in_a_proportion(text: str, colon: int) -> bool:
    """Whether it is one of those in "x : 4 = 3 : 2", and so ends no heading."""
    nearby = _PROPORTION.finditer(text, max(0, colon - _RATIO_REACH), colon + _RATIO_REACH)
    return text[colon - 1 : colon] == " " and any(found.start() <= colon < found.end() for found in nearby)


@cache_short_texts(4_096)
def _only_words(stretch: str) -> tuple[str, ...] | None:
    """Its words, commas and stops, if it has nothing else. Most stretches are so, and need no tokens."""
    if not _ONLY_LETTERS.fullmatch(stretch):
        return None
    spaced = stretch.replace(",", " , ").replace(".", " . ")
    return tuple(spaced.lower().split()) if all(map(_is_wording, spaced.split())) else None


@cache_short_texts(4_096)
def _is_wording(written: str) -> bool:
    return written in ",." or is_word(written)


def _without_ornaments(tokens: list[MathToken], start: int, end: int) -> tuple[int, int]:
    """An emoji, or a word in another script, at either end is no part of a run. An operand is: 5 + □ = 12."""

    def is_spare(index: int, inner: int) -> bool:
        is_operand = start <= inner < end and tokens[inner].kind in _BINDS and tokens[inner].name != "-"
        return not is_operand and bool(_ORNAMENT.match(tokens[index].name))

    while start < end and tokens[start].kind is MathKind.UNKNOWN and is_spare(start, start + 1):
        start += 1
    while start < end and tokens[end - 1].kind is MathKind.UNKNOWN and is_spare(end - 1, end - 2):
        end -= 1
    return start, end


def _without_asides(run: Run) -> Iterator[Run | str]:
    """Split off a last bracket that holds a label or a relation: "x + y = 5 (1)", "10 (2 × 5 = 10)"."""
    tokens, depth = run.tokens, 0
    if tokens[-1].kind not in NESTING:
        yield run
        return
    for start in range(len(tokens) - 1, -1, -1):
        depth += NESTING.get(tokens[start].kind, 0)
        if not depth:
            break
    before, inside = tokens[:start], tokens[start + 1 : -1]
    stands_apart = not before or (before[-1].end < tokens[start].start and before[-1].kind not in _BINDS)
    is_aside = (
        split(inside, MathKind.RELATION)[1]
        or (
            before
            and not run.is_tex
            and inside[0].name != "mod"
            and before[-1].kind is not MathKind.FUNCTION
            and not any(token.kind is MathKind.LETTER for token in inside)
            and before[-1].name != ")"
        )
        if inside
        else False
    )
    if tokens[start].name == "(" and stands_apart and is_aside:
        yield from [run._replace(tokens=before)] if before else []
        yield from ("(", run._replace(tokens=inside), ")")
    else:
        yield run
