"""Claims in symbols. Each link is offered to one named rule after another, until one has a ruling."""

from collections.abc import Iterable, Iterator

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.rules.arrays import array_equation
from atomgraph.checks.rules.closed import closed_claim
from atomgraph.checks.rules.congruence import derived_congruence
from atomgraph.checks.rules.definitions import Definitions, function_value
from atomgraph.checks.rules.derivation import consequence, false_derivation
from atomgraph.checks.rules.factoring import irreducible
from atomgraph.checks.rules.identity import false_factoring, false_identity, true_identity
from atomgraph.checks.rules.inequality import bound_for_every_value, derived_inequality
from atomgraph.checks.rules.integers import count_of_list, kind_of_number, list_in_range, list_of_divisors
from atomgraph.checks.rules.known import Fact, Known
from atomgraph.checks.rules.recalled import FoundValues
from atomgraph.checks.rules.rewriting import rewritten_side
from atomgraph.checks.rules.roots import stated_roots
from atomgraph.checks.rules.ruling import Link, Ruling, links_of
from atomgraph.checks.rules.substitution import values_put_in
from atomgraph.checks.rules.transcendental import lost_crossing, wrong_solution
from atomgraph.checks.rules.trials import MAX_LINKS, QUOTED, TRIAL, is_shown_false
from atomgraph.checks.rules.worked_out import calculus, composed, derivative_of_function, sum_with_dots
from atomgraph.language.cues import any_of
from atomgraph.linking.claims import Claim
from atomgraph.linking.roles import Role
from atomgraph.maths.comparison import ORDERS
from atomgraph.maths.limits import MAX_COSTLY, UnreadError
from atomgraph.maths.tree import Relation, Symbol, bare, has_call, is_closed, is_read
from atomgraph.parse.document import Problem
from atomgraph.parse.symbols.asked import find_asked

_UNREAD = Ruling(Outcome.UNREAD, "unread")
_TRUE_IDENTITY = Ruling(Outcome.EXACT, "identity")
_RECENT = 8  # inequalities or congruences that a later one may follow from
_MOVES = any_of(r"shift|translat|reflect|stretch|rotat|transform|compress")
# These need nothing but the link.
_SELF_CONTAINED = (
    kind_of_number,
    irreducible,
    list_of_divisors,
    list_in_range,
    count_of_list,
    sum_with_dots,
    calculus,
    array_equation,
    closed_claim,
)


def rule_on(problem: Problem, claims: Iterable[Claim]) -> Iterator[tuple[Link, Ruling | None]]:
    """In reading order. A link has no ruling if it only states something new."""
    links, reader = links_of(claims), _Reader(problem)
    for index, link in enumerate(links, start=1):
        later = links[index : index + MAX_LINKS]
        ruling = reader.rule(link, later[0] if later else None)
        if ruling and _may_refute(link, ruling):
            ruling = reader.in_context(link, later) or ruling
        reader.note(link, ruling)
        yield link, ruling


def _may_refute(link: Link, ruling: Ruling) -> bool:
    """The checks of prose know no roles, so plain text that was let off as tried may still fail there."""
    is_tried_in_prose = link.claim.role is Role.TRIED and not link.claim.passage.is_tex
    return ruling.outcome is (Outcome.UNREAD if is_tried_in_prose else Outcome.FAILS)


class _Reader:
    """Keeps what earlier links have said."""

    def __init__(self, problem: Problem) -> None:
        asked = find_asked(problem)
        self.known = Known(bare(asked.expr) if asked and asked.is_to_rewrite else None)
        self.moves_a_graph = _MOVES.search(problem.mathematics.wording) is not None
        self.definitions = Definitions()
        self.found = FoundValues()
        self.quotable: list[Relation] = []  # between numbers in the problem, which may ask if they are true
        self.inequalities: list[Link] = []
        self.congruences: list[Link] = []
        self.above: Claim | None = None  # the last claim that was not just arithmetic

    def rule(self, link: Link, following: Link | None) -> Ruling | None:
        has_sum = has_call(link.relation, "sum", "product")
        self.known.costly += has_sum
        if self.known.costly > MAX_COSTLY and (has_sum or not is_closed(link.relation)):
            return _UNREAD
        try:
            return self._rule(link, following)
        except UnreadError:
            return _UNREAD

    def in_context(self, link: Link, later: Iterable[Link]) -> Ruling | None:
        """For a false link: what shows that the writer does not believe it."""
        if link.relation in self.quotable:
            return QUOTED
        return TRIAL if is_shown_false(link, later) else None

    def note(self, link: Link, ruling: Ruling | None) -> None:
        if link.claim.role is Role.GIVEN and is_closed(link.relation):
            self.quotable.append(link.relation)
        outcome = ruling and ruling.outcome
        self.known.has_rounded |= outcome is Outcome.ROUNDED
        self.known.last_identity = link if ruling == _TRUE_IDENTITY else None
        self.definitions.note(link)
        self.found.note(link)
        if link.is_last and not is_closed(link.claim.relation):
            self.above = link.claim
        if is_closed(link.relation) or ruling == _TRUE_IDENTITY:
            return
        self.known.previous = link
        if is_read(link.relation) and link.relation.modulus:
            self.congruences = [*self.congruences[-_RECENT:], link]
        elif is_read(link.relation) and link.sign in ORDERS:
            self.known.has_bounds = True
            self.inequalities = [*self.inequalities[-_RECENT:], link]

    def _rule(self, link: Link, following: Link | None) -> Ruling | None:
        known, definitions = self.known, self.definitions
        if not is_read(link.relation):
            return rewritten_side(link, self.above, known) or _UNREAD
        if link.sign == "∋":
            return stated_roots(link, known)
        for rule in _SELF_CONTAINED:
            if ruling := rule(link):
                return ruling
        if link.relation.modulus:
            return derived_congruence(link, self.congruences, known.previous)
        if link.sign in ORDERS:
            bound = bound_for_every_value(link, following)
            return bound or derived_inequality(link, self.inequalities, known.previous)
        if link.sign not in "=≈":
            return None
        by_formula = (
            function_value(link, definitions)
            or derivative_of_function(link, definitions)
            or composed(link, definitions)
            or self.found.recalled_value(link)
        )
        return by_formula or self._rule_on_equation(link, following)

    def _rule_on_equation(self, link: Link, following: Link | None) -> Ruling | None:
        expanded, known = self.definitions.expanded(link.relation), self.known
        assert isinstance(expanded, Relation)
        if ruling := true_identity(expanded):
            return ruling
        equation = Fact(link, expanded)
        ruling = false_factoring(link, known) or consequence(equation, known)
        if not ruling and self._may_be_another_curve(link):
            known.add_fact(equation)
        elif not ruling:
            ruling = (
                rewritten_side(link, self.above, known)
                or false_identity(equation, known, following)
                or values_put_in(equation, known, following)
                or false_derivation(equation, known, following)
                or self._beyond_polynomials(equation)
            )
            known.add_fact(equation)
        known.remember(equation)
        return ruling

    def _may_be_another_curve(self, link: Link) -> bool:
        """Where a graph is moved, each y = ... is a new one, unless it is said to be the last rewritten."""
        is_curve = link.place == 0 and link.left == Symbol("y") and link.claim.role is not Role.REWRITTEN
        return is_curve and self.moves_a_graph

    def _beyond_polynomials(self, equation: Fact) -> Ruling | None:
        known = self.known
        try:
            previous = known.previous_in_same_unknowns(equation)
            if not previous or all(map(known.is_polynomial, (*previous, equation))):
                return None
            self.known.costly += equation.link.claim.role is Role.REWRITTEN
            return wrong_solution(equation, known) or lost_crossing(equation, known)
        except UnreadError:
            return None
