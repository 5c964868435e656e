"""What the letters of a problem and its solution stand for."""

import re

from atomgraph.language.english import English
from atomgraph.maths.grammar import Alphabet
from atomgraph.maths.notation import SIGNS

# A search can skip ahead only to a plain character, so these look behind after their first.
# A name, and the bracket after it if one follows. `plain` is what no factor would be: (x), (x, y), or (3) =.
_NAME = re.compile(
    r"""(?<![A-Za-z\\]) (?P<letter>[A-Za-zα-ωΓΩ] | \\[A-Za-z]{2,7}) (?P<index>_\{?\w{1,5}\}? | [₀-₉]+)?
    (?: (?P<bracket>(?:\\left)?\() (?P<plain>[a-z](?:,\ ?[a-z])*(?:\\right)?\)(?![\^²³]) | -?[0-9]+\)\ ?&?=)?
      | (?(index)|(?!)) )""",
    re.VERBOSE,
)
_LETTER_ALONE = r"{0}(?<![A-Za-z\\'’.].)(?![A-Za-z'’.(^_]|\\left|\ ?\\circ)"
_USED_ALONE = {letter: re.compile(_LETTER_ALONE.format(letter) + r"\ ?[-+=)}]") for letter in "fgh"}
_OF_INTEGERS = {"φ", "σ", "τ", "μ"}  # φ(12), σ(n)
_COMPLEX = re.compile(rf"{English.complex_numbers}|" r"i\^\{?2\}? ?= ?-1|\\sqrt\{-|e\^(?<!\w..)\{[^{}]*i|cis")
_I_IN_A_SUM = re.compile(r"[-+] ?[0-9a-z]?[0-9]*i\b")
_I_IS_DEFINED = re.compile(
    rf"(?:\$|\\\(|[a-z] ) ?i ?(?:\$|\\\))? ?(?:=|\\[lg]e|<|{English.defining})|{English.written_i}"
)
_EULER = re.compile(r"e\^(?<!\w..)|ln\b(?<!\w..)")
_E_IS_A_LETTER = re.compile(rf"(?<![A-Za-z\\])(?:d(?:\^2)? ?[-+,] ?\$?e\b|e(?:\^2)? ?=)|{English.written_e}")


def find_alphabet(*texts: str) -> Alphabet:
    """Unless the text shows otherwise, f, g and h name functions, and e and i are plain letters."""
    text = "\n".join(texts)
    functions = {letter for letter, alone in _USED_ALONE.items() if not alone.search(text)}
    functions |= _OF_INTEGERS
    if _has_a_function_pi(text):
        functions.add("π")
    constants = set[str]()
    if _COMPLEX.search(text) or (_I_IN_A_SUM.search(text) and not _I_IS_DEFINED.search(text)):
        constants.add("i")
    if _EULER.search(text) and not _E_IS_A_LETTER.search(text):
        constants.add("e")
    return Alphabet(frozenset({*functions, *_applied_names(text)}), frozenset(constants))


def _has_a_function_pi(text: str) -> bool:
    """Whether it speaks of something that π(n) commonly stands for, such as a count of primes."""
    return ("\\pi" in text or "π" in text) and English.pi_is_a_function.search(text) is not None


def _applied_names(text: str) -> set[str]:
    """Those that are applied to a plain argument, and those with an index that never stand alone: v₂(n).

    One with an index is given as "v_".
    """
    plain, bracketed, alone = set[str](), set[str](), set[str]()
    for use in _NAME.finditer(text) if "(" in text else ():
        name = SIGNS.get(use["letter"], (None, use["letter"]))[1] + "_" * bool(use["index"])
        (plain if use["plain"] else bracketed if use["bracket"] else alone).add(name)
    return plain - {"π"} | {name for name in bracketed - alone if name.endswith("_")}
