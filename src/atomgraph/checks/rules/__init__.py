"""Claims in symbols. Each link is offered to one named rule after another, until one has a ruling."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest

from atomgraph.checks.equality import Outcome
from atomgraph.checks.rules.arrays import array_equation
from atomgraph.checks.rules.closed import closed_claim
from atomgraph.checks.rules.congruence import derived_congruence
from atomgraph.checks.rules.definitions import Definitions, function_value
from atomgraph.checks.rules.derivation import consequence, false_derivation
from atomgraph.checks.rules.factoring import irreducible
from atomgraph.checks.rules.identity import asked_to_rewrite, false_identity, true_identity
from atomgraph.checks.rules.inequality import bound_for_every_value, derived_inequality
from atomgraph.checks.rules.integers import count_of_list, kind_of_number, list_of_divisors
from atomgraph.checks.rules.known import Equation, Known
from atomgraph.checks.rules.rewriting import rewritten_side
from atomgraph.checks.rules.roots import stated_roots
from atomgraph.checks.rules.ruling import Link, Ruling, links_of
from atomgraph.checks.rules.transcendental import lost_crossing, wrong_solution
from atomgraph.checks.rules.worked_out import calculus, derivative_of_function, sum_with_dots
from atomgraph.linking.claims import Claim
from atomgraph.maths.comparison import ORDERS
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.tree import Relation, is_closed, is_read
from atomgraph.parse.passages import Mathematics

_UNREAD = Ruling(Outcome.UNREAD, "unread")
# These need nothing but the link.
_SELF_CONTAINED = (
    kind_of_number,
    irreducible,
    list_of_divisors,
    count_of_list,
    sum_with_dots,
    calculus,
    array_equation,
    closed_claim,
)


def rule_on(problem: Mathematics, claims: Iterable[Claim]) -> Iterator[tuple[Link, Ruling | None]]:
    """In reading order. A link has no ruling if it only states something new."""
    links = links_of(claims)
    reader = _Reader(problem)
    for link, following in zip_longest(links, links[1:]):
        yield link, reader.rule(link, following)


def _beyond_polynomials(equation: Equation, known: Known) -> Ruling | None:
    try:
        return wrong_solution(equation, known) or lost_crossing(equation, known)
    except UnreadError:
        return None


class _Reader:
    """Keeps what earlier links have said."""

    def __init__(self, problem: Mathematics) -> None:
        self.known, self.definitions = Known(asked_to_rewrite(problem)), Definitions()
        self.inequalities: list[Link] = []
        self.congruences: list[Link] = []
        self.above: Claim | None = None  # the last claim that was not just arithmetic

    def rule(self, link: Link, following: Link | None) -> Ruling | None:
        try:
            ruling = self._rule(link, following)
        except UnreadError:
            ruling = _UNREAD
        if not is_closed(link.relation) and not (
            ruling and ruling.by == "identity" and ruling.outcome is Outcome.EXACT
        ):
            self.known.previous = link
        self.known.has_rounded |= ruling is not None and ruling.outcome is Outcome.ROUNDED
        self.definitions.note(link)
        if link.is_last and not is_closed(link.claim.relation):
            self.above = link.claim
        return ruling

    def _rule(self, link: Link, following: Link | None) -> Ruling | None:
        if not is_read(link.relation):
            return rewritten_side(link, self.above, self.known) or _UNREAD
        if link.sign == "∋":
            return stated_roots(link, self.known)
        for rule in _SELF_CONTAINED:
            if ruling := rule(link):
                return ruling
        if link.relation.modulus:
            earlier, self.congruences = self.congruences, [*self.congruences[-8:], link]
            return derived_congruence(link, earlier, self.known.previous) if link.sign in "=≡" else None
        if link.sign in ORDERS:
            earlier, self.inequalities = self.inequalities, [*self.inequalities[-8:], link]
            return bound_for_every_value(link, following) or derived_inequality(
                link, earlier, self.known.previous
            )
        if link.sign in "=≈":
            by_formula = function_value(link, self.definitions) or derivative_of_function(
                link, self.definitions
            )
            return by_formula or self._rule_on_equation(link, following)
        return None

    def _rule_on_equation(self, link: Link, following: Link | None) -> Ruling | None:
        expanded, known = self.definitions.expanded(link.relation), self.known
        assert isinstance(expanded, Relation)
        if ruling := true_identity(expanded):
            return ruling
        equation = Equation(link, expanded)
        ruling = consequence(equation, known)
        if not ruling:
            ruling = (
                rewritten_side(link, self.above, known)
                or false_identity(equation, known, following)
                or false_derivation(equation, known)
                or _beyond_polynomials(equation, known)
            )
            known.add_fact(equation)
        known.remember(equation)
        return ruling
