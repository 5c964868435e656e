"""Units that convert into one another."""

from fractions import Fraction

from atomgraph.language.english import English
from atomgraph.maths.caching import cache_short_texts
from atomgraph.parse.text.characters import CURRENCIES

_DIMENSIONS: dict[str, dict[str, int]] = {
    "share": {"%": 1, "whole": 100},
    "money": {"cent": 1, "nickel": 5, "dime": 10, "quarter": 25}
    | {unit: 100 for unit in ("dollar", "euro", "rupee", *CURRENCIES) if unit not in "€₹"},
    "time": {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800},
    "calendar": {"month": 1, "year": 12, "decade": 120, "century": 1200},
    "length": {"millimeter": 1, "centimeter": 10, "meter": 1000, "kilometer": 1_000_000},
    "imperial length": {"inch": 1, "foot": 12, "yard": 36, "mile": 63_360},
    "mass": {"milligram": 1, "gram": 1000, "kilogram": 1_000_000},
    "imperial mass": {"ounce": 1, "pound": 16, "ton": 32_000},
    "volume": {"milliliter": 1, "liter": 1000},
    "imperial volume": {"teaspoon": 1, "tablespoon": 3, "cup": 48, "pint": 96, "quart": 192, "gallon": 768},
}

SIZES = {name: {unit: Fraction(size) for unit, size in sizes.items()} for name, sizes in _DIMENSIONS.items()}
DIMENSION = {unit: name for name, sizes in _DIMENSIONS.items() for unit in sizes}

_LONGEST_WORD = 100


@cache_short_texts(50_000)
def singular(word: str) -> str:
    """One spelling for a unit or noun: "hrs" and "hours" give "hour"."""
    word = word[:_LONGEST_WORD]  # units are keys of other caches
    if word in English.spellings:
        return English.spellings[word]
    word = English.inflection.regex.sub(lambda ending: English.stems.get(ending[0], ""), word)
    return English.spellings.get(word, word) if len(word) > 1 else word
