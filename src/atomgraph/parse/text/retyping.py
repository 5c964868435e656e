"""What a number may have been, before a keyboard or a paste left it looking like something else.

None of these is ever the usual reading. Each counts only where it makes a false line exactly true.
"""

import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from atomgraph.language.english import English
from atomgraph.parse.text.conventions import DECIMAL_POINT

_MAX_PLACES = 6  # at which one retyping is tried alone
_STARTS, _ENDS = r"(?<![\w.,/^])", r"(?![0-9/^]|[.,][0-9])"
_PROPER = "|".join(f"[1-{bottom - 1}]/{bottom}" for bottom in range(2, 10)) + "|1?[0-9]/(?:10|12|16|32)"
_FEET, _INCHES = "(?:['’′](?!['’′]))", "(?:[\"”″]|['’′]{2})"
_VALUE = r"[0-9]+(?:\.[0-9]+)?"


class _Retyping(NamedTuple):
    typed: str
    meant: str
    suits: Callable[[str], object] = bool  # asked of the problem and the work together


_RETYPINGS = (
    # A mixed number whose space became another sign, or was lost: 2-1/2, 2.1/2, 21/2, 2(1/2).
    _Retyping(rf"{_STARTS}([1-9][0-9]*?)[-_.&]?({_PROPER}){_ENDS}", r"(\1+\2)"),
    _Retyping(rf"{_STARTS}([1-9][0-9]*) ?\(({_PROPER})\)", r"(\1+\2)"),
    # Recurring digits in brackets: 0.1(6).
    _Retyping(r"(?<=[0-9])[.,]([0-9]*)\(([0-9]+)\)", r".\1\\overline{\2}"),
    # What was raised has dropped to the line: 4.5 × 10-4, 3√27 for a cube root, and the base in 2log 8.
    _Retyping(r"(?<=[0-9]) ?(?:[×x*]|\\times) ?10([-−–]?[1-9][0-9]?)(?![0-9^]|\.[0-9])", r" × 10^{\1}"),
    _Retyping(rf"{_STARTS}([3-9])√([0-9]+)", r"\\sqrt[\1]{\2}"),
    _Retyping(rf"{_STARTS}([1-9][0-9]*)log\b", r"log_{\1}"),
    # A point for thousands or for times, and a raised one for decimals: 18.000, 12.5 = 60, 3·5.
    _Retyping(r"(?<=[0-9])\.(?=[0-9]{3}(?![0-9]))", "", lambda text: not DECIMAL_POINT.search(text)),
    _Retyping(rf"{_STARTS}([1-9][0-9]*)\.([1-9][0-9]*)", r"(\1×\2)"),
    _Retyping(r"(?<=[0-9])·(?=[0-9])", "."),
    # Feet and inches, minutes and seconds, and the time of day: 5' + 6", 0945.
    *(_Retyping(rf"({_VALUE}){_FEET}|({_VALUE}){_INCHES}", rf"(0\1×{parts}+0\2)") for parts in (12, 60)),
    _Retyping(
        rf"{_STARTS}([01][0-9]|2[0-3])([0-5][0-9]){_ENDS}", r"(\1×60+\2)", English.speaks_of_time.search
    ),
    # Below zero, as accounts and dates write it: = (200), 753 BC.
    _Retyping(r"(?<==) ?\(\$?([0-9][0-9,.]*)\)$", r" -\1"),
    _Retyping(rf"([0-9]+) {English.before_the_era}", r"(-\1)"),
)


def retypings(text: str, context: str) -> Iterator[str]:
    """The text with one habit of typing undone: wherever it shows, and then at each place alone."""
    for typed, meant, suits in _RETYPINGS:
        places = [*islice(re.finditer(typed, text), _MAX_PLACES)]
        if not places or not suits(context):
            continue
        yield re.sub(typed, meant, text)
        for place in places if places[1:] else ():
            yield text[: place.start()] + place.expand(meant) + text[place.end() :]
