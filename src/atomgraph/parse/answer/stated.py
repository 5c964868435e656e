"""A stated answer, read into the tree of `maths`.

An answer holds a few things that a formula does not:

| Written | Tree |
|---|---|
| `3 or 5` | `Call("or", (3, 5))`, while "and" is a comma |
| `(B) 17` | `Call("choice", (Symbol("B"), 17))`, where the value may be missing |
| `4:30 pm` | `Call("clock", (4, 30, Words("pm")))`, where the words may be empty |
| `no solution` | `Call("∅")` |
| `Tuesday` | `Words("tuesday")` |
"""

import re
from fractions import Fraction

from flint import fmpq

from atomgraph.language.cues import word_set
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.grammar import USUAL
from atomgraph.maths.limits import MAX_BITS, LimitError
from atomgraph.maths.notation import MathKind
from atomgraph.maths.parser import read_tokens
from atomgraph.maths.tokens import MathToken, split, tokenize
from atomgraph.maths.tree import (
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    Unread,
    Words,
    call,
    has_call,
    is_closed,
    number,
    walk,
)
from atomgraph.maths.values import fraction, size
from atomgraph.parse.answer.measures import read_unit, without_unit
from atomgraph.parse.answer.tidying import tidied
from atomgraph.span import Span

MAX_ANSWER = 1_000  # characters
MAX_PARTS = 40
_MAX_VALUES = 80  # in all the parts
_NEAR = 0.011  # as 0.33 is to 1/3

_CHOICE = re.compile(
    r"""(?:(?i:option|choice)\ )? (?: \(\ *(?:\\text\{)?(?P<bracketed>[A-Ha-e])\}?\ *\)
        (?=$|\ +[^-+*/=^(]|\ +-\S)
      | \\[a-z]{4,6}\{\ ?(?P<styled>[A-H])\ ?\}$ | (?P<plain>[A-H])(?:$|[.):]\ ) ) \ *(?P<value>.*)""",
    re.VERBOSE,
)
_CLOCK = re.compile(
    r"""(?P<hour>[01]?[0-9]|2[0-4]) (?:(?:\\!)?:(?:\\!)?(?P<minute>[0-5][0-9]))? (?:\ |\\,)*
    (?:(?:\\text\{\ ?)? (?P<half>[ap]\.?m|o'clock) \.?\}?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_PHRASES = {
    "∅": re.compile(r"(?:there (?:is|are) )?no (?:real |such )?(?:solution|root|value|integer)s?|empty set"),
    "ℝ": re.compile(r"(?:all|any) real(?:s| numbers?)"),
}
_FILLERS = word_set(
    "a about an approx approximately around both either exactly just maybe only perhaps possibly"
)
# After a number these are no unit: they change what it means.
_NO_UNITS = word_set("below but divided factorial if is minus not over plus root than under")
_LETTER_UNIT = re.compile(r"[ghlLms](?:\^\{?[23]\}?)?(?:/[ghlLmsw](?:\^\{?[23]\}?)?)?w*")  # w is any word


@cache_short_texts(4_096, longest=200)
def read_stated(answer: str) -> Expr:
    """No text makes it raise. The spans in the tree do not point into `answer`."""
    try:
        return _read(tidied(answer)) if len(answer) <= MAX_ANSWER else Unread()
    except LimitError:
        return Unread()


def is_whole(tree: Expr) -> bool:
    """Whether all of it was read."""
    return not any(isinstance(part, Unread) for part in walk(tree))


def is_working(tree: Expr) -> bool:
    """Whether it lists the steps to a value, as "2x = 6, x = 3" does, and not the parts of an answer."""
    match tree:
        case Listing((*steps, Relation((first, *_, last))), "") if is_closed(last):
            calculates = any(isinstance(step, Relation) and isinstance(step.sides[0], Call) for step in steps)
            return calculates and (isinstance(first, Symbol) or is_closed(first))
    return False


def conclusion_of(tree: Expr) -> Expr:
    """What a chain such as `x = 3 + 4 = 7` comes to. An exact value counts before its approximation."""
    match tree:
        case Relation(sides, signs, None) if {*signs} <= {"=", "≈"}:
            exact = signs.index("≈") if "≈" in signs else -1
            return sides[exact] if value_of(sides[exact]) is not None else sides[-1]
        case Call("choice", (_, value)):
            return value
        case Call("or", (first, *others)) if all(_restates(other, first) for other in others):
            return first
    return tree


def _restates(other: Expr, first: Expr) -> bool:
    """ "3/4 or 75%", or "2 hours or 120 minutes"."""
    (amount, unit), (first_amount, first_unit) = without_unit(other), without_unit(first)
    ratio = unit.size_in(first_unit) or (Fraction(1, 100) if unit.name == "%" else 1)
    value, first_value = value_of(call("*", amount, number(ratio))), value_of(first_amount)
    return value is not None and first_value is not None and size(value - first_value) < _NEAR * size(value)


def rational_of(tree: Expr) -> Fraction | None:
    """The answer as one rational number, if it is that: 25 for 25%, and 3,000,000 for 3 million."""
    amount, unit = without_unit(conclusion_of(tree))
    value = None if has_call(amount, ":") else value_of(amount)
    if not isinstance(value, fmpq) or value.height_bits() > MAX_BITS:
        return None
    return fraction(value) * unit.magnitude


def _read(text: str) -> Expr:
    if choice := _CHOICE.fullmatch(text):
        letter = Symbol((choice["bracketed"] or choice["styled"] or choice["plain"]).upper())
        return call("choice", letter, *([_read_parts(choice["value"])] if choice["value"] else []))
    if (clock := _CLOCK.fullmatch(text)) and (clock["minute"] or clock["half"]):
        half = Words((clock["half"] or "").lower().replace(".", "").removesuffix("o'clock"))
        return call("clock", number(int(clock["hour"])), number(int(clock["minute"] or 0)), half)
    return _read_parts(text)


def _read_parts(text: str) -> Expr:
    tokens = [word for token in tokenize(text, Span(0, len(text)), False) for word in _single_words(token)]
    if _is_too_much_work(tokens):
        return Unread()
    runs, cuts = split(tokens, MathKind.SEPARATOR)
    runs = [run for run in runs if run]
    if not 0 < len(runs) <= MAX_PARTS or any(cut.name in ".⇒" for cut in cuts):
        return Unread()
    parts = [_read_part(run) for run in runs]
    if parts[0] in (Words("yes"), Words("no")) and not any(cut.name == "or" for cut in cuts):
        return parts[0]  # "No, it is not"
    if any(cut.name == "or" for cut in cuts):
        return call("or", *parts)
    return parts[0] if len(parts) == 1 else _mixed_measure(parts) or Listing(tuple(parts), "")


def _is_too_much_work(tokens: list[MathToken]) -> bool:
    """Each value may be compared with each of another answer, so there are few, and none is a series."""
    values = 1 + sum(token.kind is MathKind.SEPARATOR for token in tokens)
    return values > _MAX_VALUES or any(
        t.kind is MathKind.COMMAND and t.name in ("sum", "product") for t in tokens
    )


def _single_words(token: MathToken) -> list[MathToken]:
    if token.kind is not MathKind.WORDS and not (token.name.isupper() and len(token.name) > 2):
        return [token]
    return [
        MathToken(
            MathKind.SEPARATOR if word in ("and", "or") else MathKind.WORDS, word, token.start, token.end
        )
        for word in token.name.lower().split()
    ]


def _read_part(tokens: list[MathToken]) -> Expr:
    if _is_phrase(tokens):
        return _phrase(" ".join(token.name.lower() for token in tokens))
    while tokens[1:] and (
        tokens[0].name == "≈" or (tokens[0].kind is MathKind.WORDS and tokens[0].name in _FILLERS)
    ):
        tokens = tokens[1:]
    runs, signs = split(tokens, MathKind.RELATION)
    if not signs:
        return _read_measure(tokens)
    if any(sign.name not in "=≈" for sign in signs):
        return read_tokens(tokens, USUAL)
    name = Symbol(" ".join(t.name for t in runs[0])) if _is_phrase(runs[0]) else _read_measure(runs[0])
    sides = (name, *map(_read_measure, runs[1:]))
    is_backwards = len(sides) == 2 and is_closed(name) and isinstance(sides[1], Symbol)  # 3 = x
    return Relation(sides[::-1] if is_backwards else sides, tuple(sign.name for sign in signs))


def _is_phrase(tokens: list[MathToken]) -> bool:
    kinds = {token.kind for token in tokens if token.name not in ("-", "!", "'")}
    return MathKind.WORDS in kinds and kinds <= {MathKind.WORDS, MathKind.LETTER}


def _phrase(words: str) -> Expr:
    words = words.strip(" !")
    if len(words) == 1:
        return Symbol(words.upper())
    return next((call(name) for name, phrase in _PHRASES.items() if phrase.fullmatch(words)), Words(words))


def _read_measure(tokens: list[MathToken]) -> Expr:
    """A value with its unit, or several that add up: "5 feet 3 inches"."""
    start = _unit_start(tokens)
    if any(token.kind is MathKind.WORDS for token in tokens[:start]):
        return Unread()
    value = read_tokens(tokens[:start], USUAL)
    if start == len(tokens):
        return value
    end = next((i for i in range(start, len(tokens)) if _starts_value(tokens, i)), len(tokens))
    words = [token.name for token in tokens[start:end] if token.name not in "{}"]
    if not _NO_UNITS.isdisjoint(words) or not all(word.isalnum() or word in "/^.-" for word in words):
        return Unread()
    measure = call("unit", value, Words(" ".join(words)))
    if end == len(tokens):
        return measure
    return (len(tokens) < MAX_PARTS and _mixed_measure([measure, _read_measure(tokens[end:])])) or Unread()


def _unit_start(tokens: list[MathToken]) -> int:
    depth, has_letters = 0, False
    for index, token in enumerate(tokens):
        ends_value = (
            index and not depth and tokens[index - 1].kind not in (MathKind.OPERATOR, MathKind.FUNCTION)
        )
        if ends_value and (
            token.kind is MathKind.WORDS or (not has_letters and _is_unit_letter(tokens, index))
        ):
            return index
        depth += (token.kind is MathKind.OPEN) - (token.kind is MathKind.CLOSE)
        has_letters |= token.kind is MathKind.LETTER
    return len(tokens)


def _is_unit_letter(tokens: list[MathToken], index: int) -> bool:
    """The m of `16m`, `√2 m` or `5 m/s`, but not of `2m + 1`."""
    stands_apart = tokens[index - 1].end < tokens[index].start
    follows_number = index == 1 and tokens[0].kind is MathKind.NUMBER
    rest = "".join("w" if token.kind is MathKind.WORDS else token.name for token in tokens[index:])
    return (stands_apart or follows_number) and bool(_LETTER_UNIT.fullmatch(rest))


def _starts_value(tokens: list[MathToken], index: int) -> bool:
    return tokens[index].kind is MathKind.NUMBER and tokens[index - 1].name not in "^{"


def _mixed_measure(parts: list[Expr]) -> Expr | None:
    """ "2 hours and 15 minutes" is one amount, in its smaller unit."""
    match parts:
        case [Call("unit", (many, Words(large))), Call("unit", (few, Words(small)))]:
            ratio = read_unit(large).size_in(read_unit(small))
            if ratio and ratio > 1:
                return call("unit", call("+", call("*", many, number(ratio)), few), Words(small))
    return None
