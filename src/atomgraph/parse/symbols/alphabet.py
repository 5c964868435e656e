"""What the letters of a problem and its solution stand for."""

import re

from atomgraph.language.english import English
from atomgraph.maths.grammar import Alphabet

# A search can skip ahead only to a plain character, so these look behind after their first.
# p(x), q(x, y), or p(3) at the start of an equation.
_FUNCTION = re.compile(
    r"(?<![A-Za-z\\])([a-z])(?:\\left)?\((?:[a-z](?:, ?[a-z])*(?:\\right)?\)|-?[0-9]+\) ?&?=)"
)
_LETTER_ALONE = r"{0}(?<![A-Za-z\\'’.].)(?![A-Za-z'’.(^_]|\\left|\ ?\\circ)"
_USED_ALONE = {letter: re.compile(_LETTER_ALONE.format(letter) + r"\ ?[-+=)}]") for letter in "fgh"}
_OF_INTEGERS = {"φ", "σ", "τ", "μ"}  # φ(12), σ(n)
_COMPLEX = re.compile(rf"{English.complex_numbers}|" r"i\^\{?2\}? ?= ?-1|\\sqrt\{-|\be\^\{[^{}]*i|cis")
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
    constants = set[str]()
    if _COMPLEX.search(text) or (_I_IN_A_SUM.search(text) and not _I_IS_DEFINED.search(text)):
        constants.add("i")
    if _EULER.search(text) and not _E_IS_A_LETTER.search(text):
        constants.add("e")
    return Alphabet(frozenset({*functions, *_FUNCTION.findall(text)}), frozenset(constants))
