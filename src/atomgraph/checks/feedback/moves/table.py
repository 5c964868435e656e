"""The one table of wrong moves on an expression, by the name of the mistake."""

from collections.abc import Callable

from atomgraph.checks.feedback.moves.brackets import (
    order_of_operations,
    partial_distribution,
    power_of_sum,
    sign_over_bracket,
)
from atomgraph.checks.feedback.moves.differentiating import chain_rule, product_rule
from atomgraph.checks.feedback.moves.indices import index_law
from atomgraph.checks.feedback.moves.logarithms import log_law
from atomgraph.checks.feedback.moves.move import Moves
from atomgraph.checks.feedback.moves.of_fractions import fractions_added_across, wrong_fraction_flipped
from atomgraph.maths.tree import Expr

# Where two reproduce a line, the first is named.
WRONG_MOVES: dict[str, Callable[[Expr], Moves]] = {
    "product_rule": product_rule,
    "chain_rule": chain_rule,
    "log_law": log_law,
    "fractions_added_across": fractions_added_across,
    "wrong_fraction_flipped": wrong_fraction_flipped,
    "power_of_sum": power_of_sum,
    "index_law": index_law,
    "sign_over_bracket": sign_over_bracket,
    "order_of_operations": order_of_operations,
    "partial_distribution": partial_distribution,
}
