"""All that a rule may know beside its link."""

from fractions import Fraction

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.links import Link, Shape
from atomgraph.checks.memory.definitions import Definitions
from atomgraph.checks.memory.facts import Fact, Facts
from atomgraph.checks.memory.found_values import FoundValues
from atomgraph.checks.rounding import Precision
from atomgraph.checks.rulings import Ruling, Topic
from atomgraph.language.english import English
from atomgraph.linking.claims import Claim
from atomgraph.linking.roles import Role
from atomgraph.maths.tree import Relation, Symbol, bare, is_closed
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.symbols.asked import find_asked

_RECENT = 8  # inequalities or congruences that a later one may follow from
_OF_EQUATIONS = Topic.STEP | Topic.IDENTITY


class Known(Facts):
    def __init__(self, problem: Problem) -> None:
        super().__init__()
        asked = find_asked(problem)
        self.asked_to_rewrite = bare(asked.expr) if asked and asked.is_to_rewrite else None
        self.definitions = Definitions()
        self.found = FoundValues()
        self.precision = Precision(_given_decimals(problem))
        self.inequalities: list[Link] = []
        self.congruences: list[Link] = []
        self.above: Claim | None = None  # the last claim that was not just arithmetic
        self.last_identity: Link | None = None  # the last link of all, if it is a true identity
        self._moves_a_graph = English.moves_a_graph.search(problem.mathematics.wording) is not None
        self.faults = 0  # links that were false as written
        self.has_proof = False  # of an error, so far
        self._fact: Fact | None = None

    def fact(self, link: Link) -> Fact:
        """An equation, with the writer's functions replaced by their formulas."""
        if not self._fact or self._fact.link is not link:
            expanded = self.definitions.expanded(link.relation)
            assert isinstance(expanded, Relation)
            self._fact = Fact(link, expanded)
        return self._fact

    def may_be_another_curve(self, link: Link) -> bool:
        """Where a graph is moved, each y = ... is a new one, unless it is said to be the last rewritten."""
        if not self._moves_a_graph:
            return False
        return link.place == 0 and link.left == Symbol("y") and link.claim.role is not Role.REWRITTEN

    def note(self, link: Link, ruling: Ruling | None) -> None:
        """Take in a link, once the rules have had their say."""
        outcome, topic = (ruling.outcome, ruling.topic) if ruling else (None, Topic.STEP)
        is_identity = outcome is Outcome.EXACT and topic is Topic.IDENTITY
        if link.shape is Shape.EQUATION and topic and topic & _OF_EQUATIONS and not is_identity:
            if not (ruling and ruling.adds_nothing):
                self.add_fact(self.fact(link))
            self.remember(self.fact(link))
        self.has_rounded |= outcome is Outcome.ROUNDED
        self.has_proof |= bool(
            ruling and outcome is Outcome.FAILS and ruling.is_sure and link.claim.step is not None
        )
        self.precision.note(link, outcome)
        self.last_identity = link if is_identity else None
        if link.claim.is_prose and link.shape is Shape.CLOSED:
            return
        self.definitions.note(link)
        self.found.note(link)
        if link.is_last and not is_closed(link.claim.relation):
            self.above = link.claim
        if link.shape is Shape.CLOSED or is_identity:
            return
        self.previous = link
        if link.shape is Shape.CONGRUENCE:
            self.congruences = [*self.congruences[-_RECENT:], link]
        elif link.shape is Shape.INEQUALITY:
            self.has_bounds = True
            self.inequalities = [*self.inequalities[-_RECENT:], link]


@once_per_problem
def _given_decimals(problem: Problem) -> set[Fraction]:
    return {
        amount.value / 100 if amount.unit == "%" else amount.value
        for s in problem.sentences
        for token in s.tokens
        if (amount := token.quantity) and (amount.places or amount.unit == "%")
    }
