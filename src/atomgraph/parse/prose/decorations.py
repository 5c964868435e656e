"""Ticks, emoji and other ornaments. They mean nothing, unless they stand where mathematics would."""

import re

from atomgraph.parse.prose.syntax import Kind, Token
from atomgraph.parse.text.characters import TICKS

_TICK = re.compile(TICKS)
_OPERAND_AHEAD = re.compile(r"[ \t]{0,3}(?:-?\.?[0-9]|[(\[]|\\[dt]?frac|[A-Za-z]\b)")
_OPERATOR_AHEAD = re.compile(r"[ \t]{0,3}(?:[+*×·/÷^=≈)](?!\*)|[-−–] |\\(?:times|cdot|div)\b)")
_OPERANDS = (Kind.NUMBER, Kind.CLOSE, Kind.VARIABLE)


def kind_of_decoration(decoration: re.Match[str], before: Token, earlier: Token) -> Kind | None:
    """The token that it makes, if any. `before` is the last token, and `earlier` the one before that."""
    text, (start, end) = decoration.string, decoration.span(decoration.lastgroup or 0)
    is_tick = bool(_TICK.match(text, start))
    operand_follows, operator_follows = _OPERAND_AHEAD.match(text, end), _OPERATOR_AHEAD.match(text, end)
    if before.kind in _OPERANDS and operand_follows:
        # "3 ★ 4" is an operation that the problem defines. After a result, it only parts two equations.
        return Kind.PAUSE if is_tick or earlier.kind is Kind.RELATION else Kind.OPAQUE
    if before.kind in (Kind.OPERATOR, Kind.RELATION, Kind.OPEN):
        return None if operand_follows else Kind.OPAQUE  # "5 + □ = 12"
    if operator_follows:
        is_factor = before.end == start and not is_tick  # "2□ + 3 = 11"
        return None if before.kind in _OPERANDS and not is_factor else Kind.OPAQUE
    return None
