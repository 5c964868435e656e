"""What a piece is, what the checks made of it, and what it does with numbers. Counts are on a log scale.

No trait names a rule, so a model goes on working as rules are added.
"""

from collections.abc import Iterator, Sequence, Set
from math import log1p
from typing import NamedTuple

from atomgraph.checks.evidence import Evidence, Outcome
from atomgraph.graph import AtomKind
from atomgraph.language.cues import word_set
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.linking.roles import SAID_TO_FOLLOW, Role
from atomgraph.maths.tree import contents
from atomgraph.model.features.v3.pieces import Piece

_TROUBLE = word_set(
    """however but mistake error incorrect wait discrepancy oversight misunderstanding misinterpretation
    reevaluate reconsider recheck revisit reassess re correct correctly corrected issue actually instead
    mismatch wrong unfortunately sorry apologize hmm"""
)
_GUESSES = word_set(
    """seems seem likely suggests suggest guess probably perhaps maybe might appears typically usually assume
    assuming assumed assumption plausible reasonable closest simplicity estimate expected believe think"""
)
_APPEALS = word_set(
    """known shown turns complicated cumbersome tedious numerical numerically software computational pattern
    inspection trial testing detailed careful carefully further analysis calculations symmetry"""
)
_COUNTING = word_set("ways count counting case cases possible possibilities arrangements choices pairs")
_INFERRING = word_set("so thus therefore hence means implies since because must only")
_ROUNDING = word_set("approximately approx approximate approximation round rounded rounding nearest roughly")
_CHECKING = word_set("check verify confirm confirms satisfies indeed matches consistent works")


class PieceTraits(NamedTuple):
    is_question: float = 0
    is_answer: float = 0
    # Its claim.
    in_symbols: float = 0
    in_prose: float = 0
    is_granted: float = 0  # defined or supposed
    is_said_to_follow: float = 0
    is_tried: float = 0
    is_withdrawn: float = 0
    is_closed: float = 0
    is_inequality: float = 0
    is_approximate: float = 0
    size: float = 0
    unknowns: float = 0
    sides: float = 0
    # What the checks found.
    is_exact: float = 0
    is_rounded: float = 0
    is_unread: float = 0
    is_open: float = 0
    is_doubted: float = 0
    signs: float = 0
    # Its numbers.
    numbers: float = 0
    givens: float = 0
    new_numbers: float = 0
    jumps: float = 0  # new numbers outside a settled claim
    unsourced: float = 0  # that the linker cannot trace
    new_digits: float = 0  # of the longest
    has_new_decimal: float = 0
    is_fraction: float = 0
    is_negative: float = 0
    first_gives_answer: float = 0
    is_after_answer: float = 0
    # Its links.
    sources: float = 0
    rests_on_question: float = 0
    users: float = 0
    is_live: float = 0  # the answer rests on it
    is_dead_end: float = 0
    # Its words.
    has_words_alone: float = 0
    words: float = 0
    tokens: float = 0
    trouble: float = 0
    guesses: float = 0
    appeals: float = 0
    counting: float = 0
    inferring: float = 0
    rounding: float = 0
    checking: float = 0
    repeats: float = 0
    # Its place.
    place: float = 0  # from 0 to 1
    is_opening: float = 0  # no piece so far has brought in a number or a claim


def piece_traits(
    pieces: Sequence[Piece], words: Sequence[list[str]], reasoning: Reasoning, evidence: Evidence
) -> Iterator[PieceTraits]:
    question, live = pieces[0], _live(pieces)
    answer = pieces[-1].numbers if reasoning.document.answer else frozenset[str]()
    posed = {token.text for sentence in reasoning.document.problem.sentences for token in sentence.tokens}
    signs, said = {atom for atom, _ in evidence.signs}, set[tuple[str, ...]]()
    was_answered, is_opening = False, True
    yield PieceTraits(is_question=1)
    for index, piece in enumerate(pieces[1:], 1):
        node = reasoning.nodes[piece.atoms[-1]] if piece.atoms else None
        is_answer = node is not None and node.kind is AtomKind.ANSWER
        gives_answer = not was_answered and not answer.isdisjoint(piece.new_numbers)
        wording = (*words[index], *sorted(piece.numbers))
        yield PieceTraits(
            is_answer=is_answer,
            **(_of_atom(node) if node else {}),
            **_of_outcome(piece, evidence),
            **_of_numbers(piece, question.numbers),
            **_of_words(words[index], posed),
            signs=not signs.isdisjoint(piece.atoms),
            first_gives_answer=gives_answer,
            is_after_answer=was_answered,
            sources=log1p(len(piece.sources)),
            rests_on_question=question in piece.sources,
            users=log1p(len(piece.users)),
            is_live=piece in live,
            is_dead_end=bool(piece.new_numbers) and not piece.users and not is_answer,
            has_words_alone=not piece.atoms and not piece.numbers,
            tokens=log1p(len(piece.tokens)) / 3,
            repeats=len(wording) > 4 and wording in said,
            place=index / len(pieces),
            is_opening=is_opening,
        )
        said.add(wording)
        was_answered |= gives_answer
        is_opening &= not piece.new_numbers and not piece.checked


def _live(pieces: Sequence[Piece]) -> set[Piece]:
    live = {pieces[-1]}
    for piece in reversed(pieces):
        live.update(piece.sources if piece in live else ())
    return live


def _of_atom(node: Node) -> dict[str, float]:
    traits: dict[str, float] = {
        "in_prose": node.equation is not None,
        "unsourced": log1p(sum(use.origin is Origin.UNKNOWN for use in node.uses)),
        "is_fraction": node.value is not None and node.value.denominator > 1,
        "is_negative": node.value is not None and node.value < 0,
    }
    if not (claim := node.claim):
        return traits
    signs, parts = claim.relation.signs, contents(claim.relation)
    return traits | {
        "in_symbols": 1,
        "is_granted": claim.role in (Role.DEFINED, Role.SUPPOSED),
        "is_said_to_follow": claim.role in SAID_TO_FOLLOW,
        "is_tried": claim.role is Role.TRIED,
        "is_withdrawn": claim.role is Role.WITHDRAWN,
        "is_closed": not parts.unknowns,
        "is_inequality": any(sign in "<≤>≥" for sign in signs),
        "is_approximate": "≈" in signs,
        "size": log1p(parts.size) / 3,
        "unknowns": log1p(len(parts.unknowns)),
        "sides": log1p(len(signs) - 1),
    }


def _of_outcome(piece: Piece, evidence: Evidence) -> dict[str, float]:
    """A claim that fails looks open: a model is of use only where nothing was proved."""
    if not piece.checked:
        return {}
    outcome = piece.checked.outcome
    return {
        "is_exact": outcome in (Outcome.EXACT, Outcome.REREAD),
        "is_rounded": outcome is Outcome.ROUNDED,
        "is_unread": outcome is Outcome.UNREAD,
        "is_open": outcome in (None, Outcome.FAILS),
        "is_doubted": any(piece.span.start < doubt.span.end <= piece.span.end for doubt in evidence.doubts),
    }


def _of_numbers(piece: Piece, givens: Set[str]) -> dict[str, float]:
    new = piece.new_numbers
    return {
        "numbers": log1p(len(piece.numbers)),
        "givens": log1p(len(piece.numbers & givens)),
        "new_numbers": log1p(len(new)),
        "jumps": 0 if piece.holds else log1p(len(new)),
        "new_digits": log1p(max(map(len, new), default=0)),
        "has_new_decimal": any("." in number for number in new),
    }


def _of_words(words: list[str], posed: Set[str]) -> dict[str, float]:
    own = {*words} - posed
    return {
        "words": log1p(len(words)) / 3,
        "trouble": log1p(len(own & _TROUBLE)),
        "guesses": log1p(len(own & _GUESSES)),
        "appeals": log1p(len(own & _APPEALS)),
        "counting": log1p(len(_COUNTING.intersection(words))),
        "inferring": log1p(len(_INFERRING.intersection(words))),
        "rounding": log1p(len(own & _ROUNDING)),
        "checking": log1p(len(own & _CHECKING)),
    }
