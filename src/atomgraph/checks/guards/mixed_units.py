"""Guards for amounts whose units are not known to agree."""

import re
from fractions import Fraction

from atomgraph.checks.links import Link
from atomgraph.checks.sides import is_in_another_unit, measured
from atomgraph.language.english import English
from atomgraph.maths.amounts import is_power_of_ten, mantissa_of, unit_words
from atomgraph.maths.evaluation import value_of
from atomgraph.maths.tree import Symbol, has_call, unknowns
from atomgraph.maths.units import read_unit
from atomgraph.maths.values import size
from atomgraph.parse.text.conventions import is_foreign

_AMOUNT = re.compile(
    r"[0-9](?P<decimals>\.[0-9]++)?\}?(?: |\\[,; ]|~)*+(?<=[ ,;~])"
    r"(?:\\(?:mathrm|text)\{)?(?P<word>[A-Za-z]{1,3})\b"
)


def changes_unit(link: Link) -> bool:
    """The result may be in another unit than the working, with no factor shown: 1/(5 MHz) = 200 ns."""
    words = unit_words(measured(link))
    if any(map(English.scales.search, words)):
        return True
    measures = {word for word in words if _is_measure(word)}
    return len(measures) > 1 and bool(mantissa_of(link.right)) and _is_off_by_prefixes(link)


def has_unrelated_units(link: Link) -> bool:
    """Its units are of a kind that does not convert here, so the numbers alone say nothing."""
    left, right = measured(link).sides
    words = {*unit_words(left), *unit_words(right)}
    if len(words) < 2:
        return False
    if is_foreign(link.reasoning.document.problem.text) and not all(map(read_unit, words)):
        return has_call(left, "+") or is_in_another_unit(left, right)
    units = [read_unit(word) for word in words]
    before, after = ({*unit_words(side)} for side in (left, right))
    if before and after and before.isdisjoint(after) and not (mantissa_of(right) or is_power_of_ten(right)):
        return True  # the working goes on in other units, whose factors are its own
    if all(mantissa_of(side) or is_power_of_ten(side) for side in (left, right)):
        return not (units[0] and units[1] and units[0].size_in(units[1]))
    return any(_is_measure(word) and not read_unit(word) for word in words) and any(units)


def _is_measure(word: str) -> bool:
    """A unit that is not known is told from a noun by its capitals, signs or lack of vowels."""
    is_noun = word.replace(" ", "").isalpha() and word[1:].islower() and not {*word}.isdisjoint("aeiouy")
    return bool(read_unit(word)) or not is_noun


def _is_off_by_prefixes(link: Link) -> bool:
    found, claimed = value_of(link.left), value_of(link.right)
    if not found or not claimed:
        return False
    decades = float((size(found) / size(claimed)).log_base(10))
    return abs(decades) > 1.5 and abs(decades - round(decades)) < 0.025


def may_leave_si(link: Link) -> bool:
    """Working with no units is off by a power of ten, and its result is in a unit such as dynes or nm."""
    left, right = measured(link).sides
    if (
        unit_words(left)
        or not (words := unit_words(right))
        or not has_call(left, "^")
        or not _is_off_by_prefixes(link)
    ):
        return False
    unit = read_unit(words[-1])
    return not unit or unit.size != Fraction(1000) ** dict(unit.dimensions).get("mass", 0)


def has_letters_for_units(link: Link) -> bool:
    """Units that are typed in a formula were read as unknowns: π (0.45 cm)² = 0.64 cm²."""
    names = {part.name for part in unknowns(link.relation) if isinstance(part, Symbol)}
    return any(
        read_unit(word := found["word"])
        and (len(word) > 1 or found["decimals"])
        and (word in names or {*word} <= names)
        for found in _AMOUNT.finditer(link.claim.written)
    )
