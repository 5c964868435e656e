"""Markdown and mathematics made readable, without losing where each part stands in the user's text."""

from atomgraph.render.typeset.fragments import Fragment, Line, lines, overlapping, plain, starting_in
from atomgraph.render.typeset.setting import (
    DRAWING,
    PRINTED,
    PROGRAM,
    typeset,
    typeset_formula,
    typeset_message,
)

__all__ = [
    "DRAWING",
    "PRINTED",
    "PROGRAM",
    "Fragment",
    "Line",
    "lines",
    "overlapping",
    "plain",
    "starting_in",
    "typeset",
    "typeset_formula",
    "typeset_message",
]
