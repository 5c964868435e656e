"""Text to a tree. A side of a relation that cannot be read whole becomes `Unread`, and the rest stands."""

from atomgraph.maths.grammar import USUAL, Alphabet, SideParser
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.notation import MathKind
from atomgraph.maths.tokens import MathToken, split, tokenize
from atomgraph.maths.tree import Expr, Listing, Relation, Unread, bare
from atomgraph.span import Span


def read(text: str, span: Span | None = None, *, is_tex: bool = True, alphabet: Alphabet = USUAL) -> Expr:
    """The tree of an expression, a relation, or a list of them. No text makes it raise."""
    tokens = tokenize(text, span or Span(0, len(text)), is_tex)
    runs, commas = split(tokens, MathKind.SEPARATOR, ",")
    items = tuple(read_tokens(run, alphabet) for run in runs)
    return Listing(items, "", span=_span(tokens)) if commas else items[0]


def read_tokens(tokens: list[MathToken], alphabet: Alphabet) -> Expr:
    """The tree of an expression or a relation."""
    runs, signs = split(tokens, MathKind.RELATION)
    if not signs:
        return _read_side(tokens, alphabet)
    modulus, has_modulus = None, not {"mod", "pmod"}.isdisjoint([token.name for token in tokens])
    is_congruence = has_modulus and any(sign.name in "≡≢" for sign in signs)
    for index, run in enumerate(runs if has_modulus else ()):
        runs[index], written = _without_modulus(run, is_congruence)
        if written:
            found = bare(_read_side(written, alphabet))
            modulus = found if modulus in (None, found) else Unread(span=found.span)
    sides = tuple(_read_side(run, alphabet) for run in runs)
    return Relation(sides, tuple(sign.name for sign in signs), modulus, span=_span(tokens))


def _without_modulus(tokens: list[MathToken], is_congruence: bool) -> tuple[list[MathToken], list[MathToken]]:
    """Split "3 (mod 7)" in two. Outside a congruence, a bare "mod" is an operator."""
    for index, token in enumerate(tokens):
        if token.name == "(" and index + 3 < len(tokens) and tokens[index + 1].name == "mod":
            return tokens[:index], tokens[index + 2 : -1]
        if token.name == "pmod" or (token.name == "mod" and is_congruence):
            return tokens[:index], tokens[index + 1 :]
    return tokens, []


def _read_side(tokens: list[MathToken], alphabet: Alphabet) -> Expr:
    try:
        return SideParser(tokens, alphabet).whole()
    except UnreadError:
        return Unread(span=_span(tokens))


def _span(tokens: list[MathToken]) -> Span:
    return Span(tokens[0].start, tokens[-1].end) if tokens else Span(0, 0)
