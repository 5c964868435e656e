"""The tokens of a stated answer, in which words and products of letters stand side by side."""

import re
from collections.abc import Iterator

from atomgraph.language.cues import Cue
from atomgraph.maths.notation import MathKind
from atomgraph.maths.tokens import MathToken, tokenize
from atomgraph.parse.answer.tidying import STYLE
from atomgraph.parse.answer.words import WORDS
from atomgraph.span import Span

STYLED_WORDS = re.compile(rf"{STYLE}\{{([^{{}}]*)\}}")
_JOINTS = {"and": Cue(WORDS.both), "or": Cue(WORDS.either)}
_ACCENTED = "À-ÖØ-öø-ÿА-яЁё"
_FOREIGN_LETTER = Cue(f"[{_ACCENTED}\u3040-\u9fff]")
_FOREIGN_WORD = Cue(f"[A-Za-z]*[{_ACCENTED}][A-Za-z{_ACCENTED}]*|[\u3040-\u9fff]+")
_OTHER_LETTER = re.compile(
    r"\\(?:hbar|xi|kappa|iota|upsilon|var(?:theta|rho)|Gamma|Lambda|Sigma|Psi|Xi|Pi)|[ħℏξκιυϑϵϕΓΛΣΨΞΠ]"
)
_IN_A_FORMULA = re.compile(r"(?:[-+*/^=({]|\\[a-z]+) ?(?<![A-Za-z]-)\Z")
_LEADS_TO_A_FORMULA = re.compile(r" ?(?:[+*^_\\]|- ?[0-9\\]|/ ?[0-9(])")
_MAX_PRODUCT = 4  # letters


def answer_tokens(text: str) -> list[MathToken]:
    """Each word is a token of its own, and "and" and "or" are separators."""
    if _FOREIGN_LETTER.search(text):
        text = _FOREIGN_WORD.regex.sub(lambda word: rf"\text{{{word[0]}}}", STYLED_WORDS.sub(r" \1 ", text))
    return [each for token in tokenize(text, Span(0, len(text)), False) for each in _as_meant(token, text)]


def _as_meant(token: MathToken, text: str) -> Iterator[MathToken]:
    is_shouted = (
        token.kind is MathKind.LETTER and token.name.isupper() and (token.name[2:] or token.name == "NO")
    )
    if token.kind is MathKind.UNKNOWN and _OTHER_LETTER.fullmatch(token.name):
        yield MathToken(MathKind.LETTER, token.name.lstrip("\\"), token.start, token.end)
    elif token.kind is not MathKind.WORDS and not is_shouted:
        yield token
    elif _is_a_product(token, text):
        for at, letter in enumerate(token.name, token.start):
            yield MathToken(MathKind.LETTER, letter, at, at + 1)
    else:
        for word in token.name.split():
            joint = next((name for name, cue in _JOINTS.items() if cue.regex.fullmatch(word)), None)
            yield MathToken(
                MathKind.SEPARATOR if joint else MathKind.WORDS, joint or word, token.start, token.end
            )


def _is_a_product(word: MathToken, text: str) -> bool:
    """Whether a few letters stand inside a formula, as in `e^{-sT}` or `mgh + 1`."""
    if len(word.name) > _MAX_PRODUCT or not word.name.isalpha() or text[word.start] == "\\":
        return False
    if any(cue.regex.fullmatch(word.name) for cue in _JOINTS.values()) or text.endswith(
        ("_", "_{"), 0, word.start
    ):
        return False
    touches_a_number = text[word.start - 1 : word.start].isdigit() and len(word.name) < _MAX_PRODUCT
    is_inside = _IN_A_FORMULA.search(text[max(0, word.start - 12) : word.start]) and not re.match(
        " [a-z]{3}", text[word.end :]
    )
    return bool(touches_a_number or is_inside or _LEADS_TO_A_FORMULA.match(text, word.end))
