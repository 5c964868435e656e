"""Reasons why a link of any kind that is false as written may be no error."""

import re

from atomgraph.checks.rules.ruling import Link
from atomgraph.checks.rules.shorthand import SHORTHAND
from atomgraph.linking.roles import Role
from atomgraph.maths.tree import Call, Symbol, has_call, unknowns, walk

_OR_BEFORE = re.compile(r"\b(?:or|either)[ ,;\n]*$")
_OR_AFTER = re.compile(r"[ ,;\n]*or\b| (?:,|and) ⊙")


def is_tried_or_withdrawn(link: Link) -> bool:
    return link.claim.role in (Role.TRIED, Role.WITHDRAWN)


def uses_own_sign(link: Link) -> bool:
    """The text gave a sign such as * a meaning of its own."""
    return any(sign in link.claim.written for sign in link.claim.scope.own_signs)


def may_be_modular(link: Link) -> bool:
    return bool(link.claim.scope.moduli)


def may_be_digits(link: Link, *premises: Link) -> bool:
    """Where digits are spoken of, ab may be 10a + b."""
    links = (link, *premises)
    parts = (part for each in links for part in walk(each.relation))
    products = (part.args for part in parts if isinstance(part, Call) and part.name == "implicit")
    has_letters_together = any(sum(isinstance(arg, Symbol) for arg in args) > 1 for args in products)
    return has_letters_together and any("digit" in each.claim.before for each in links)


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


def is_an_alternative(link: Link) -> bool:
    """One of several possibilities: "x = 3 or 9", "x = 1, 2"."""
    return bool(_OR_BEFORE.search(link.claim.before) or _OR_AFTER.match(link.claim.after))


def names_another(link: Link) -> bool:
    """Whether it is said to come from some equation other than the last."""
    return re.search(r"\b(?:first|original|former)\b(?! ,)|equation [(⊙]", link.claim.sentence) is not None


def mistakes_a_constant(link: Link) -> bool:
    """`i` or `e` was read as a letter and may be the number, or as the number where it counts: i = 1."""
    is_counter = not {Call("i"), Call("e")}.isdisjoint(link.relation.sides[: 1 if link.place == 0 else 0])
    return is_counter or not unknowns(link.relation).isdisjoint({Symbol("i"), Symbol("e")})


def has_log_to_a_named_base(link: Link) -> bool:
    """ "Taking logs to base 3", and then no mark on them."""
    if "base" not in link.claim.before or not has_call(link.relation, "log"):
        return False
    parts = walk(link.relation)
    return any(isinstance(part, Call) and part.name == "log" and len(part.args) == 1 for part in parts)


ALWAYS = (
    is_tried_or_withdrawn,
    mistakes_a_constant,
    uses_own_sign,
    is_one_of_a_list,
    has_log_to_a_named_base,
    *SHORTHAND,
)
