"""Reasons why a link of any kind that is false as written may be no error."""

import re

from atomgraph.checks.rules.ruling import Link
from atomgraph.linking.roles import Role
from atomgraph.maths.tree import Symbol, walk


def is_tried_or_withdrawn(link: Link) -> bool:
    return link.claim.role in (Role.TRIED, Role.WITHDRAWN)


def uses_own_sign(link: Link) -> bool:
    """The problem gave a sign such as * a meaning of its own."""
    return any(sign in link.claim.written for sign in link.claim.scope.own_signs)


def is_in_other_arithmetic(link: Link) -> bool:
    return bool(link.claim.scope.moduli or link.claim.scope.bases)


def has_vectors(link: Link) -> bool:
    """They do not multiply as numbers do."""
    return any(isinstance(part, Symbol) and part.name[0] == "→" for part in walk(link.relation))


def is_one_of_a_list(link: Link) -> bool:
    """In "x, y = 2, 3" the sides next to the sign do not belong together."""
    return (
        link.place == 0
        and re.search(r"[⊙⊗] , $", link.claim.before) is not None
        and link.claim.after[:3] == " , "
    )


def may_hold_a_constant(link: Link) -> bool:
    """`i` or `e` was read as a letter, but may be the number."""
    return any(part in (Symbol("i"), Symbol("e")) for part in walk(link.relation) if isinstance(part, Symbol))


ALWAYS = (is_tried_or_withdrawn, may_hold_a_constant, uses_own_sign, is_one_of_a_list)
