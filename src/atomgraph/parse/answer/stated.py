"""A stated answer, read into the tree of `maths`.

An answer holds a few things that a formula does not:

| Written | Tree |
|---|---|
| `3 or 5` | `Call("or", (3, 5))`, while "and" is a comma |
| `(B) 17` | `Call("choice", (Symbol("B"), 17))`, where the value may be missing |
| `(a) 3 (b) 5` | `Call("parts", (3, 5))` |
| `2kπ, k ∈ ℤ` | `Call("family", (2kπ, Symbol("k"), Words("ℤ")))` |
| `at least 9` | `Relation((THE_ANSWER, 9), ("≥",))` |
| `4:30 pm` | `Call("clock", (4, 30, Words("pm")))`, where the words may be empty |
| `no solution` | `Call("∅")` |
| `Tuesday` | `Words("tuesday")` |
"""

import re
from fractions import Fraction

from flint import fmpq

from atomgraph.language.cues import Cue
from atomgraph.maths.caching import cache_short_texts
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.grammar import USUAL
from atomgraph.maths.limits import MAX_BITS
from atomgraph.maths.notation import MathKind
from atomgraph.maths.parser import read_tokens
from atomgraph.maths.tokens import MathToken, split
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    Unread,
    Words,
    call,
    children,
    contents,
    has_call,
    has_kind,
    is_closed,
    is_read,
    number,
    unknowns,
    walk,
)
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import fraction, size
from atomgraph.parse.answer.lexing import STYLED_WORDS, answer_tokens
from atomgraph.parse.answer.measures import PERCENT, read_measure, without_unit
from atomgraph.parse.answer.part_labels import split_parts
from atomgraph.parse.answer.tidying import tidied, unstyled
from atomgraph.parse.answer.words import WORDS

MAX_ANSWER = 1_000  # characters
MAX_PARTS = 40
_MAX_VALUES = 80  # in all the parts
_MAX_DEPTH = 4  # of lists inside lists
_NEAR, _SAME = 0.011, 1e-13  # as 0.33 is to 1/3, and as two balls round one value are
THE_ANSWER = Symbol("the answer")

_CHOICE = Cue(
    rf"(?:{WORDS.choosing} )?(?:"
    r"\( *(?:\\text\{)?(?P<bracketed>[A-Ja-e])\}? *\)(?=$| +[^-+*/=^(]| +-\S| - |[.:])"
    r"|\\[a-z]{4,6}\{ ?(?P<styled>[A-J]) ?\}$|(?P<plain>[A-J])(?=$|[.):]| - [0-9]| \([0-9])"
    r")(?:[.):]| - )? *(?P<value>.*)"
)
_CLOCK = re.compile(
    r"""(?P<hour>[01]?[0-9]|2[0-4]) (?:(?:\\!)?:(?:\\!)?(?P<minute>[0-5][0-9]))? (?:\ |\\,)*
    (?:(?:\\text\{\ ?)? (?P<half>[ap]\.?m|o'clock) \.?\}?)?""",
    re.VERBOSE | re.IGNORECASE,
)
_HAS_WORD = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{2}|[^\x00-\x7f]|\\(?:in|forall)\b")
_LEAD = Cue(rf"(?:[^\W\d_]|[' ])*?[^\W\d_]{{2}} (?:[a-z] )?(?:is|are|equals) |(?:{WORDS.about} ?)+")
_NEGATION = Cue(WORDS.negation, WORDS.no)
_BEFORE = {"≥": WORDS.at_least, "≤": WORDS.at_most, "≠": WORDS.negation, ">": WORDS.above, "<": WORDS.below}
_AFTER = {"≥": WORDS.or_more, "≤": WORDS.or_less, "≠": WORDS.negation_after}
_QUALIFIED = [
    *((sign, Cue(rf"(?:[a-z] is )?{words} ?(?P<value>[-0-9.\\(√π].*)")) for sign, words in _BEFORE.items()),
    *((sign, Cue(rf"(?P<value>.*[0-9].*?),? ?{words}")) for sign, words in _AFTER.items()),
]
_DOMAINS = {
    "ℕ": Cue(WORDS.naturals, r"ℕ|\\mathbb ?\{?N|\bN\b|Z\}?(?:\^|_)"),
    "ℤ": Cue(WORDS.integers, r"ℤ|\\math[a-z]{2} ?\{?Z|\bZ\b"),
    "ℝ": Cue(WORDS.reals, r"ℝ|\\math[a-z]{2} ?\{?R|\bR\b"),
}
_CONDITION = Cue(
    rf"(?:[,;(]|\\q?quad|\s)*+(?<=[ ,;(d])(?:{WORDS.for_every}|\\forall|∀).*",
    r"(?:[,;(]|\\q?quad|\\mid|\|| for| )++[a-zA-Z](?:_\w)?(?:, ?[a-zA-Z](?:_\w)?)? ?(?:\\in\b|∈|is an?"
    r"|an(?:y)?) ?"
    rf"(?:\\math[a-z]{{2}} ?\{{?[ZNR]|[ZNRℤℕℝ]|{WORDS.integers}|arbitrary|constant).{{0,12}}$",
)
_LONE_LETTER = re.compile(r"(?<![\\A-Za-z{])[b-z](?![A-Za-z])")
_VALUES: dict[str, tuple[Expr, Cue]] = {
    "∅": (call("∅"), Cue(WORDS.no_solution)),
    "ℝ": (call("ℝ"), Cue(WORDS.all_reals)),
    "yes": (Words("yes"), Cue(WORDS.yes)),
    "no": (Words("no"), Cue(WORDS.no)),
    "undefined": (Words("undefined"), Cue(WORDS.undefined)),
}
_FILLER, _OPERATION = Cue(WORDS.about, "an?"), Cue(WORDS.operation)


@cache_short_texts(4_096, longest=200)
def read_stated(answer: str) -> Expr:
    """No text makes it raise. The spans in the tree do not point into `answer`."""
    tree = _read(tidied(answer)) if len(answer) <= MAX_ANSWER else Unread()
    return Unread() if has_kind(tree, Listing) and _depth(tree) > _MAX_DEPTH else tree


def _depth(tree: Expr) -> int:
    return isinstance(tree, Listing) + max(map(_depth, children(tree)), default=0)


def is_working(tree: Expr) -> bool:
    """Whether it lists the steps to a value, as "2x = 6, x = 3" does, and not the parts of an answer."""
    match tree:
        case Listing((*earlier, Relation((first, *_, last))), "") if is_closed(last):
            steps = [
                step for step in earlier if isinstance(step, Relation) and isinstance(step.sides[0], Call)
            ]
            goes_on = is_closed(first) and any(step.sides[-1] in walk(first) for step in steps)
            return bool(steps) and (isinstance(first, Symbol) or goes_on)
    return False


def is_list(tree: Expr) -> bool:
    """Whether it has several parts, with no brackets round them."""
    return tree.brackets == "" if isinstance(tree, Listing) else getattr(tree, "name", "") in ("or", "parts")


def conclusion_of(tree: Expr) -> Expr:
    """What a chain such as `x = 3 + 4 = 7` comes to. An exact value counts before its approximation."""
    match tree:
        case Relation(sides, signs, None) if {*signs} <= {"=", "≈"}:
            exact = signs.index("≈") if "≈" in signs else -1
            return sides[exact] if value_of(sides[exact]) is not None else sides[-1]
        case Call("choice", (_, value)):
            return value
        case Call("or", (first, *others)) if all(restates(other, first) for other in others):
            return first
    return tree


def restates(other: Expr, first: Expr) -> bool:
    """Whether a value only repeats another in a new unit or as a decimal: "3/4 or 75%", "1/3 or 0.33"."""
    (amount, measure), (first_amount, first_measure) = (
        without_unit(conclusion_of(e)) for e in (other, first)
    )
    ratio = Fraction(1)
    if measure.unit and first_measure.unit:
        ratio = measure.unit.size_in(first_measure.unit) or ratio
    elif PERCENT in (measure.unit, first_measure.unit):
        ratio = Fraction(1, 100) if measure.unit else Fraction(100)
    value, first_value = value_of(call("*", amount, number(ratio))), value_of(first_amount)
    if value is None or first_value is None:
        return False
    is_rounded = _has_decimal(amount) != _has_decimal(first_amount) and not any(
        map(_is_whole, (value, first_value))
    )
    gap = size(value - first_value)
    is_exact = isinstance(value, fmpq) and isinstance(first_value, fmpq)
    is_same = value == first_value if is_exact else gap < _SAME * size(value)
    return bool(is_same or (is_rounded and gap < _NEAR * size(value)))


def _has_decimal(expr: Expr) -> bool:
    return contents(expr).has_decimal


def _is_whole(value: object) -> bool:
    return isinstance(value, fmpq) and value.q == 1


def rational_of(tree: Expr) -> Fraction | None:
    """The answer as one rational number, if it is that: 25 for 25%, and 3,000,000 for 3 million."""
    amount, measure = without_unit(conclusion_of(tree))
    value = None if has_call(amount, ":") else value_of(amount)
    if not isinstance(value, fmpq) or value.height_bits() > MAX_BITS:
        return None
    return fraction(value) * measure.magnitude


def _read(text: str) -> Expr:
    if parts := split_parts(text):
        return call("parts", *(_read(tidied(part)) for part in parts))
    if choice := _CHOICE.regex.fullmatch(text):
        letter = Symbol((choice["bracketed"] or choice["styled"] or choice["plain"]).upper())
        return call("choice", letter, *([_read_parts(choice["value"])] if choice["value"] else []))
    if (clock := _CLOCK.fullmatch(text)) and (clock["minute"] or clock["half"]):
        half = Words((clock["half"] or "").lower().replace(".", "").removesuffix("o'clock"))
        return call("clock", number(int(clock["hour"])), number(int(clock["minute"] or 0)), half)
    return (_HAS_WORD.search(text) and _read_worded(text)) or _read_parts(text)


def _read_worded(text: str) -> Expr | None:
    """What has words before its value, a qualifier, or a condition after it."""
    plain = " ".join(STYLED_WORDS.sub(unstyled, text).split())
    for value, cue in _VALUES.values():
        if cue.regex.fullmatch(plain):
            return value
    lead = _LEAD.match(plain)
    rest = plain[lead.end() :] if lead and not _NEGATION.search(lead[0]) else plain
    for sign, cue in _QUALIFIED:
        if qualified := cue.regex.fullmatch(rest):
            return Relation((THE_ANSWER, _read_parts(qualified["value"])), (sign,))
    if (condition := _CONDITION.search(rest)) and condition.start():
        return _with_condition(_read_parts(rest[: condition.start()]), condition[0])
    return _read_parts(rest) if rest != plain and rest else None


def _with_condition(value: Expr, condition: str) -> Expr:
    """A letter that runs over a set makes a family. Any other condition is no part of the value."""
    counters = unknowns(value) & {*map(Symbol, _LONE_LETTER.findall(condition))}
    domain = next((name for name, cue in _DOMAINS.items() if cue.search(condition)), "")
    if len(counters) != 1 or not domain or has_kind(value, Applied):
        return value
    return call("family", value, *counters, Words(domain))


def _read_parts(text: str) -> Expr:
    tokens = answer_tokens(text)
    if _is_too_much_work(tokens):
        return Unread()
    runs, cuts = split(tokens, MathKind.SEPARATOR)
    runs = [run for run in runs if run]
    if not 0 < len(runs) <= MAX_PARTS or any(cut.name in ".⇒" for cut in cuts):
        return Unread()
    parts = [_read_part(run) for run in runs]
    if any(cut.name == "or" for cut in cuts):
        return call("or", *parts)
    if parts[0] in (Words("yes"), Words("no")) and cuts and cuts[0].name == "," and _is_a_clause(runs[1:]):
        return parts[0]  # "No, it is not"
    return parts[0] if len(parts) == 1 else _mixed_measure(parts) or Listing(tuple(parts), "")


def _is_a_clause(runs: list[list[MathToken]]) -> bool:
    return bool(runs) and len(runs[0]) > 1 and any(token.kind is MathKind.WORDS for token in runs[0])


def _is_too_much_work(tokens: list[MathToken]) -> bool:
    """Each value may be compared with each of another answer, so there are few, and none is a series."""
    values = 1 + sum(token.kind is MathKind.SEPARATOR for token in tokens)
    return values > _MAX_VALUES or any(
        t.kind is MathKind.COMMAND and t.name in ("sum", "product") for t in tokens
    )


def _read_part(tokens: list[MathToken]) -> Expr:
    if _is_phrase(tokens):
        return _phrase(" ".join(token.name for token in tokens))
    while tokens[1:] and (tokens[0].name in "≈~" or _is_filler(tokens[0])):
        tokens = tokens[1:]
    runs, signs = split(tokens, MathKind.RELATION)
    if not signs:
        return _read_measure(tokens)
    if not runs[0] and len(signs) == 1:
        value = _read_measure(runs[1])
        return value if signs[0].name == "=" else Relation((THE_ANSWER, value), (signs[0].name,))
    if any(sign.name not in "=≈" for sign in signs):
        return read_tokens(tokens, USUAL)
    name = _read_measure(runs[0])
    if _is_phrase(runs[0]) or (not is_read(name) and _is_a_name(runs[0])):
        name = Symbol(" ".join(token.name for token in runs[0]))
    match name:
        case Call("implicit", (Symbol(function), Call("()", (Symbol() as argument,)))):
            name = Applied(function, (argument,))  # x(t)
    sides = (name, *map(_read_measure, runs[1:]))
    is_backwards = len(sides) == 2 and is_closed(name) and isinstance(sides[1], Symbol)  # 3 = x
    return Relation(sides[::-1] if is_backwards else sides, tuple(sign.name for sign in signs))


def _is_a_name(tokens: list[MathToken]) -> bool:
    """As `z_{max}` or `P(A|B)` is, whatever its marks mean."""
    has_words = any(
        token.kind is MathKind.WORDS and not _is_subscript(tokens, i) for i, token in enumerate(tokens)
    )
    return (
        bool(tokens)
        and tokens[0].kind is not MathKind.NUMBER
        and not has_words
        and not split(tokens, MathKind.OPERATOR)[1]
    )


def _is_filler(token: MathToken) -> bool:
    return token.kind is MathKind.WORDS and bool(_FILLER.regex.fullmatch(token.name))


def _is_phrase(tokens: list[MathToken]) -> bool:
    kinds = {token.kind for token in tokens if token.name not in ("-", "!", "'")}
    return MathKind.WORDS in kinds and kinds <= {MathKind.WORDS, MathKind.LETTER}


def _phrase(words: str) -> Expr:
    words = words.strip(" !").lower()
    if len(words) == 1 and words.isascii():
        return Symbol(words.upper())
    return next((value for value, cue in _VALUES.values() if cue.regex.fullmatch(words)), Words(words))


def _read_measure(tokens: list[MathToken]) -> Expr:
    """A value with its unit, or several that add up: "5 feet 3 inches"."""
    start = _unit_start(tokens)
    if any(
        token.kind is MathKind.WORDS and not _is_subscript(tokens, i)
        for i, token in enumerate(tokens[:start])
    ):
        return Unread() if not _has_units_inside(tokens[:start]) else read_tokens(tokens, USUAL)
    value = read_tokens(tokens[:start], USUAL)
    if start == len(tokens):
        return value
    end = next((i for i in range(start, len(tokens)) if _starts_value(tokens, i)), len(tokens))
    words = " ".join(token.name for token in tokens[start:end] if token.name not in "{}")
    if not read_unit(words) and (_OPERATION.search(words) or not re.fullmatch(r"[\w /^.'’-]+", words)):
        return Unread()
    measure = call("unit", value, Words(words))
    if end == len(tokens):
        return measure
    return (len(tokens) < MAX_PARTS and _mixed_measure([measure, _read_measure(tokens[end:])])) or Unread()


def _is_subscript(tokens: list[MathToken], index: int) -> bool:
    return "_" in [token.name for token in tokens[max(0, index - 2) : index]]


def _has_units_inside(tokens: list[MathToken]) -> bool:
    """As `(3 cm, 4 cm)` has."""
    return all(read_unit(token.name) for token in tokens if token.kind is MathKind.WORDS)


def _unit_start(tokens: list[MathToken]) -> int:
    depth = 0
    for index, token in enumerate(tokens):
        follows_value = index and tokens[index - 1].kind not in (MathKind.OPERATOR, MathKind.FUNCTION)
        if follows_value and not depth and token.kind is MathKind.WORDS and tokens[index - 1].name != "_":
            return index
        depth += (token.kind is MathKind.OPEN) - (token.kind is MathKind.CLOSE)
    return len(tokens)


def _starts_value(tokens: list[MathToken], index: int) -> bool:
    return tokens[index].kind is MathKind.NUMBER and tokens[index - 1].name not in ("^", "{", "-")


def _mixed_measure(parts: list[Expr]) -> Expr | None:
    """One amount in two units, such as "2 hours and 15 minutes", in the smaller of them."""
    match parts:
        case [Call("unit", (many, Words(large))), Call("unit", (few, Words(small)))]:
            first, second = read_measure(large).unit, read_measure(small).unit
            if first and second and (ratio := first.size_in(second)) and ratio > 1:
                return call("unit", call("+", call("*", many, number(ratio)), few), Words(small))
    return None
