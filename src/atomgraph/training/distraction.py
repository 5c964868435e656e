"""A number that does not matter, added to a problem. A right solution ignores it, and a wrong one uses it."""

import re
from fractions import Fraction
from random import Random
from typing import NamedTuple

from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Node, Origin, Reasoning
from atomgraph.model.features.v1.unit_algebra import asked_measure
from atomgraph.model.features.v2.story import names_in, story_of
from atomgraph.parse.document import Problem
from atomgraph.parse.prose.nouns import DIMENSION
from atomgraph.parse.prose.syntax import Quantity
from atomgraph.span import Span
from atomgraph.training.corruption import Corrupted
from atomgraph.training.retelling import written
from atomgraph.training.reworking import carry_forward, digits_of, edited, is_in_digits, is_plain

NAMES = "Omar Priya Lucas Greta Noah Ines Victor Hana Felix Rosa Ethan Wendy".split()  # noqa: SIM905
THINGS = """stickers pencils marbles cups plates books oranges balloons shirts chairs stamps candles ribbons
    magnets napkins buttons crayons lemons towels shells puzzles muffins kites spoons""".split()  # noqa: SIM905
_OTHER_OCCASIONS = ("Last year,", "A month earlier,", "At another school,", "In a different town,")
_ASIDES = (
    "{name} also has {number} {things}.",
    "There are {number} {things} on a shelf nearby.",
    "{other} owns {number} {things}.",
    "{name} is {number} years old.",
    "The shop is {number} miles away.",
    "It takes {number} minutes to get there.",
    "A box of {things} costs ${number}.",
    "{name} saw {number} {things} on the way.",
)


class Distracted(NamedTuple):
    problem: str
    number: Fraction
    beside: int  # the given that it resembles


def distract(reasoning: Reasoning, random: Random) -> Distracted | None:
    problem, nodes = reasoning.document.problem, reasoning.nodes
    used = [
        a for a in sorted(reasoning.live) if nodes[a].kind is AtomKind.GIVEN and is_in_digits(nodes[a].result)
    ]
    if not used or not problem.asked or not (given := nodes[atom := random.choice(used)]).result:
        return None
    number = Fraction(max(2, round(given.result.approx * random.uniform(0.2, 1.8)) + random.randint(0, 3)))
    if any(number == node.value for node in nodes):
        return None
    for make in (*random.sample((_another_thing, _another_person, _another_occasion), 2), _aside):
        if addition := make(problem, given, given.result, written(number), random):
            position, text = addition
            return Distracted(problem.text[:position] + text + problem.text[position:], number, atom)
    return None


def _another_thing(
    problem: Problem, node: Node, given: Quantity, number: str, random: Random
) -> tuple[int, str] | None:
    """Add an amount of another thing after a given that is asked about: "5 apples and 7 lemons"."""
    things = random.choice(THINGS)
    is_asked = given.unit == asked_measure(problem).unit and given.unit not in DIMENSION
    if not is_asked or given.after[:3] != given.unit[:3] or things in problem.text:
        return None
    if random.random() < 0.4:
        return given.span.start, f"{number} {things} and "
    return given.span.end + 1 + len(given.after), f" and {number} {things}"


def _another_person(
    problem: Problem, node: Node, given: Quantity, number: str, random: Random
) -> tuple[int, str] | None:
    """Say the given's sentence again of a stranger, if the question names whom it is about."""
    names, copy = story_of(problem).names, _copy_of_sentence(problem, node, given, number)
    if not copy or not node.sentence or not problem.asked or not names_in(problem.asked.tokens, names):
        return None
    subject = node.sentence.tokens[0]
    if subject.text not in names | {"he", "she"}:
        return None
    return node.sentence.span.end, f" {random.choice(NAMES)}{copy[subject.end - subject.start :]}"


def _another_occasion(
    problem: Problem, node: Node, given: Quantity, number: str, random: Random
) -> tuple[int, str] | None:
    copy = _copy_of_sentence(problem, node, given, number)
    if not copy or not node.sentence or random.random() < 0.7:
        return None
    return node.sentence.span.end, f" {random.choice(_OTHER_OCCASIONS)} {copy}"


def _aside(
    problem: Problem, node: Node, given: Quantity, number: str, random: Random
) -> tuple[int, str] | None:
    names = names_in(problem.sentences[0].tokens, story_of(problem).names)
    template, things = random.choice(_ASIDES), random.choice(THINGS)
    units = {asked_measure(problem).unit, *(quantity.unit for quantity in problem.quantities)}
    if things in problem.text or any(unit and unit in template.replace("$", "dollar") for unit in units):
        return None
    if "years old" in template and len(number) > 2:
        return None
    other = random.choice(NAMES)
    sentence = template.format(
        name=names[0].title() if names else other, other=other, number=number, things=things
    )
    return random.choice(problem.sentences[1:] or problem.sentences).span.start, f"{sentence} "


def _copy_of_sentence(problem: Problem, node: Node, given: Quantity, number: str) -> str:
    """The given's sentence with another number, or "" unless the given is alone in a statement."""
    if not node.sentence or node.sentence is problem.asked or len(node.sentence.quantities) > 1:
        return ""
    return edited(problem.text, node.sentence.span, {digits_of(given, problem.text): number})


def fall_for(reasoning: Reasoning, distracted: Distracted, random: Random) -> Corrupted | None:
    """The solution, with the new number added to the given that it resembles, or taken in its place."""
    if not is_plain(reasoning):
        return None
    text, number = reasoning.document.text, written(distracted.number)
    for node in (reasoning.nodes[atom] for atom in sorted(reasoning.live)):
        for use in node.uses if node.equation else ():
            if use.origin is Origin.SOURCE and use.sources == (distracted.beside,) and use.quantity:
                place = digits_of(use.quantity, text)
                steps = carry_forward(reasoning, {place: _misuse(text, place, node, number, random)}, {})
                return Corrupted(distracted.problem, steps, node.step or 0) if steps else None
    return None


def _misuse(text: str, place: Span, node: Node, number: str, random: Random) -> str:
    if random.random() < 0.3:
        return number
    joined = f"{place.of(text)} {random.choice('++-')} {number}"
    return f"({joined})" if re.search(r"[*/x×÷]", node.span.of(text)) else joined
