"""The final answer, and whether the text stops before reaching one."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from fractions import Fraction

from atomgraph.document import Answer, Form, Kind, Problem, Quantity, Sentence, Token
from atomgraph.parse.words import FUNCTION_WORDS
from atomgraph.span import Span

MARKER = re.compile(
    r"""(?P<box> \\(?:boxed|fbox)\ ?\{ | <answer> )
      | \#\#\#\#(?=[ \t]*[-−\\$€£]{0,3}\.?[0-9](?![0-9]?[.)]\ +[A-Z*]))
      | [Aa]nswer\b(?:\ to\ th[a-z ]{1,24}?)?(?:\*\*)?(?:\ is\b|\ ?[:=])
      | ^A:(?=[^\n]{0,24}$)""",
    re.VERBOSE | re.MULTILINE,
)
_BRACE = re.compile(r"[{}]")
_MAX_BOX = 400  # characters
_DIVIDES = ("/", "÷")


def find_answers(text: str, sentences: Sequence[Sentence], problem: Problem) -> tuple[Answer, ...]:
    """Each marked answer, or failing that the number that the last sentence ends on."""
    if not sentences:
        return ()
    answers, marked = list[Answer](), False
    last_working = next((s.span.start for s in reversed(sentences) if s.equations), 0)
    for marker in MARKER.finditer(text, max(0, sentences[0].span.start - 12), sentences[-1].span.end + 12):
        marked |= bool(marker["box"])
        index = bisect_right(sentences, marker.end(), key=lambda sentence: sentence.span.end)
        if index == len(sentences):
            continue
        sentence = sentences[index]
        if sentence.span.start > marker.end() + 40:
            continue  # the marker lies in scratch work
        end = _box_end(text, marker) if marker["box"] else sentence.span.end
        first = bisect_right(sentence.tokens, marker.end(), key=lambda token: token.end)
        tokens = [token for token in sentence.tokens[first : first + 80] if token.start < end]
        if answer := _read_marked(text, tokens, sentence, sentences, problem, boxed=marker[0].endswith("{")):
            # "The answer is that Ann has 4 + 5 = 9. Together they have 9 + 3 = 12" is working, not an answer.
            leads_on = (
                not marker["box"]
                and answer.span.start > marker.end() + 12
                and sentence.span.end < last_working
            )
            answers += [] if leads_on else [answer]
    if answers or marked:
        return tuple(answers)
    for sentence in reversed(sentences[-3:]):
        if answer := _conclusion(text, sentence.tokens, sentence, sentences, problem, marked=False):
            return (answer,)
    return ()


def _box_end(text: str, marker: re.Match[str]) -> int:
    start, depth = marker.end(), 1
    if marker[0] == "<answer>":
        return max(start, text.find("</answer>", start, start + _MAX_BOX))
    for brace in _BRACE.finditer(text, start, start + _MAX_BOX):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return brace.start()
    return start


def _read_marked(
    text: str,
    tokens: list[Token],
    sentence: Sentence,
    sentences: Sequence[Sentence],
    problem: Problem,
    boxed: bool,
) -> Answer | None:
    relations = [index for index, token in enumerate(tokens) if token.kind is Kind.RELATION]
    tokens = tokens[relations[-1] + 1 :] if relations else tokens
    tokens = [token for token in tokens if token.kind not in (Kind.BREAK, Kind.STOP) and token.text != ":"]
    if not tokens:
        return None
    if literal := _literal(tokens, 0):
        value, end, unit = literal
        rest = tokens[end:]
        if not (rest if boxed else rest[:1]) or all(_is_prose(t) for t in (rest if boxed else rest[:1])):
            return Answer(value, Span(tokens[0].start, tokens[end - 1].end), sentence, True, unit)
    elif tokens[0].kind is Kind.WORD and (
        found := _conclusion(text, tokens, sentence, sentences, problem, True)
    ):
        return found
    elif tokens[0].kind is Kind.WORD and len(tokens) > 4 and not boxed:
        return None  # "the answer is found by adding them"
    return Answer(None, Span(tokens[0].start, tokens[-1].end), sentence, True)


def _is_prose(token: Token) -> bool:
    return token.kind in (Kind.WORD, Kind.PAUSE) or token.text in ("(", ")", "/", "!")


def _literal(tokens: Sequence[Token], index: int) -> tuple[Fraction, int, str] | None:
    """A signed number or fraction at `index`: its value, the index after it, and its unit."""
    negative = tokens[index].text == "-"
    index += negative
    window = [
        (position, t) for position, t in enumerate(tokens[index : index + 7], index) if t.text not in "{}"
    ]
    numbers: list[Quantity | None] = [token.quantity for _, token in window] + [None] * 3
    if numbers[1] and numbers[2] and window[0][1].text == "frac":
        top, bottom, end = numbers[1], numbers[2], window[2][0] + 1
        end += end < len(tokens) and tokens[end].text == "}"
    elif numbers[0] and numbers[2] and window[1][1].text in _DIVIDES:
        top, bottom, end = numbers[0], numbers[2], window[2][0] + 1
    elif numbers[0]:
        quantity = numbers[0]
        is_clock = quantity.form is Form.LABEL and quantity.parts
        return (
            None
            if is_clock
            else (-quantity.value if negative else quantity.value, window[0][0] + 1, quantity.unit)
        )
    else:
        return None
    return ((-1 if negative else 1) * top.value / bottom.value, end, bottom.unit) if bottom.value else None


def _conclusion(
    text: str,
    tokens: Sequence[Token],
    sentence: Sentence,
    sentences: Sequence[Sentence],
    problem: Problem,
    marked: bool,
) -> Answer | None:
    """The number that a closing sentence is about: in bold, or last worked out, or not merely a given."""
    equations = next((s.equations for s in reversed(sentences[-6:]) if s.equations), ())
    last = equations[-1] if equations else None
    results = {quantity.value for quantity in last.sides[-1].quantities} if last else set()
    givens = {quantity.value for quantity in problem.quantities}
    working_end = last.sides[-1].span.start if last and len(last.sides) > 1 else 0
    best: tuple[tuple[bool, ...], Answer] | None = None
    index = max(0, len(tokens) - 80)
    while index < len(tokens):
        token = tokens[index]
        signed = (
            token.text == "-" and text[token.end : token.end + 1].strip() and not tokens[index - 1].quantity
        )
        starts = token.start >= working_end and (token.quantity or token.text == "frac" or signed)
        if not starts or not (literal := _literal(tokens, index)):
            index += 1
            continue
        value, index, unit = literal
        in_digits = not token.quantity or token.quantity.form in (Form.DIGITS, Form.FRACTION)
        is_new = value not in givens
        rank = (in_digits, text.endswith(("**", "**\\"), 0, token.start), is_new or value in results, is_new)
        if (in_digits or (token.quantity and token.quantity.form is Form.WORDS)) and (
            not best or rank >= best[0]
        ):
            best = rank, Answer(value, Span(token.start, tokens[index - 1].end), sentence, marked, unit)
    return best[1] if best else None


def stops_short(sentences: Sequence[Sentence], answers: Sequence[Answer]) -> bool:
    """Whether the text breaks off in the middle of a sentence or calculation, with no answer marked."""
    if not sentences or not sentences[-1].tokens or (answers and answers[-1].marked):
        return False
    sentence = sentences[-1]
    last = sentence.tokens[-1]
    if last.kind is Kind.WORD:
        return not sentence.quantities or (last.text in FUNCTION_WORDS and last.text not in _CLOSING_WORDS)
    if last.kind is Kind.NUMBER:
        return (
            bool(sentence.equations) and len(sentence.equations[-1].sides) == 1 and not _is_fraction(sentence)
        )
    return last.kind in (Kind.OPERATOR, Kind.RELATION, Kind.OPEN, Kind.COMMAND) or last.text in (",", ":")


def _is_fraction(sentence: Sentence) -> bool:
    return len(sentence.tokens) > 2 and sentence.tokens[-2].text == "/"


_CLOSING_WORDS = frozenset(
    {"left", "total", "each", "altogether", "all", "together", "now", "old", "times", "ago"}
)
