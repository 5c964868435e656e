"""Users' text made safe to print."""

import re

# Control codes, marks that reorder text, and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with a harmless stand-in for each character that could drive a terminal. Offsets are kept."""
    return _UNPRINTABLE.sub("\ufffd", text.replace("\r", " "))
