"""Short stories whose question is about only some of their numbers, all of which count the same thing.

Real training problems nearly always use every such number, and a model would learn to demand that.
"""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from atomgraph.parse.reader import parse
from atomgraph.training.distraction import NAMES, THINGS
from atomgraph.training.examples import Attempt, LabelledQuestion
from atomgraph.training.retelling import read_equations, retell

_GAINING = [("bought", "buy"), ("found", "find"), ("made", "make"), ("collected", "collect"), ("won", "win")]
_LOSING = [("sold", "sell"), ("lost", "lose"), ("used", "use"), ("gave away", "give away")]
_OCCASIONS = [
    ["on Monday", "on Thursday", "on Friday", "on Sunday"],
    ["in the morning", "in the afternoon", "in the evening"],
    ["at school", "at home", "at the market", "at the fair"],
    ["in spring", "in summer", "in winter"],
]
_KINDS = [["red", "blue", "green", "white"], ["small", "large", "medium"], ["old", "new", "spare"]]
_HOLDERS = ["box", "bag", "shelf", "basket", "crate", "drawer"]
_PLURALS = {"box": "boxes", "shelf": "shelves"}


class _Story(NamedTuple):
    """A story's template. `right` is the working, over the numbers a, b and c."""

    text: str
    question: str
    right: str


def short_stories(count: int, seed: int) -> Iterator[LabelledQuestion]:
    random = Random(seed)
    for _ in range(count):
        story = random.choice(random.choice((_parts, _parts, _events, _comparisons, _groups))(random))
        largest = random.choice((12, 30, 100, 600))
        numbers = dict(zip("abc", sorted(random.sample(range(2, largest), 3), reverse=True), strict=True))
        problem = f"{story.text} {story.question}".format(**numbers)
        posed = parse(problem, "").problem
        digits = {ord(letter): str(number) for letter, number in numbers.items()}
        right, wrong = (read_equations([w.translate(digits)]) for w in (story.right, _any_working(random)))
        if right[0].value > 0:
            attempts = [Attempt(retell(posed, right, random), True) for _ in range(2)]
            if 0 < wrong[0].value != right[0].value:
                attempts.append(Attempt(retell(posed, wrong, random), False, 0))
            yield LabelledQuestion(problem, attempts)


def _any_working(random: Random) -> str:
    pair = f" {random.choice('++--*')} ".join(sorted(random.sample("abc", 2)))
    return random.choice([pair, f"a {random.choice('+-*')} b {random.choice('+-')} c"])


def _listed(phrases: list[str], random: Random) -> str:
    first, second, third = random.sample(phrases, 3)
    return f"{first}{random.choice([', ', ' and '])}{second} and {third}"


def _parts(random: Random) -> list[_Story]:
    """Stories of three amounts that differ in their occasion, kind or owner."""
    name, things, (did, do) = random.choice(NAMES), random.choice(THINGS), random.choice(_GAINING + _LOSING)
    (x, first), (y, second) = sorted(random.sample([*zip("abc", range(3), strict=True)], 2))
    if (by := random.random()) < 0.4:
        labels = random.sample(random.choice(_OCCASIONS), 3)
        facts = [f"{{{n}}} {things} {label}" for n, label in zip("abc", labels, strict=True)]
        text, one, other = f"{name} {did} {_listed(facts, random)}.", labels[first], labels[second]
        both = f"How many {things} did {name} {do} {one} and {other}?"
        more = f"How many more {things} did {name} {do} {one} than {other}?"
    elif by < 0.75:
        kinds = [f"{kind} {things}" for kind in random.sample(random.choice(_KINDS), 3)]
        labels = random.choice([kinds, random.sample(THINGS, 3)])
        facts = [f"{{{n}}} {label}" for n, label in zip("abc", labels, strict=True)]
        text, one, other = f"{name} {did} {_listed(facts, random)}.", labels[first], labels[second]
        both = f"How many {one} and {other} did {name} {do} in all?"
        more = f"How many more {one} than {other} did {name} {do}?"
    else:
        labels = random.sample(NAMES, 3)
        facts = [f"{label} {did} {{{n}}} {things}." for n, label in zip("abc", labels, strict=True)]
        text, one, other = " ".join(random.sample(facts, 3)), labels[first], labels[second]
        both = f"How many {things} did {one} and {other} {do} together?"
        more = f"How many more {things} did {one} {do} than {other}?"
    every = _Story(
        text, f"How many {'things' if 0.4 <= by < 0.75 else things} is that in total?", "a + b + c"
    )
    return [*[_Story(text, both, f"{x} + {y}"), _Story(text, more, f"{x} - {y}")] * 2, every]


def _events(random: Random) -> list[_Story]:
    name, things = random.choice(NAMES), random.choice(THINGS)
    (got, get), (lost, lose) = random.choice(_GAINING), random.choice(_LOSING)
    events = " Then ".join(
        random.sample([f"{name} {got} {{b}} {things}.", f"{name} {lost} {{c}} {things}."], 2)
    )
    text = f"{name} had {{a}} {things}. {events}"
    twice = f"{name} had {{a}} {things}. {name} {lost} {{b}} of them, and later {lost} {{c}} more."
    unknown = f"{name} had some {things} and {{b}} coins. {name} {lost} {{c}}"
    some = f"{name} had {{a}} {things} and {{b}} coins. {name} {lost} some {things} and has {{c}} left."
    return [
        _Story(text, f"How many {things} does {name} have now?", "a + b - c"),
        _Story(text, f"How many more {things} did {name} {get} than {lose}?", "b - c"),
        _Story(twice, f"How many {things} did {name} {lose} in all?", "b + c"),
        _Story(twice, f"How many {things} are left?", "a - b - c"),
        _Story(f"{unknown} {things} and has {{a}} left.", f"How many {things} were there at first?", "a + c"),
        _Story(some, f"How many {things} did {name} {lose}?", "a - c"),
    ]


def _comparisons(random: Random) -> list[_Story]:
    (one, second, third), things = random.sample(NAMES, 3), random.choice(THINGS)
    (word, sign), (other_word, other_sign) = random.choices([("more", "+"), ("fewer", "-")], k=2)
    facts = [
        f"{one} has {{a}} {things}.",
        f"{second} has {{b}} {word} {things} than {one}.",
        f"{third} has {{c}} {other_word} {things} than {second}.",
    ]
    text = " ".join(random.choice([facts, random.sample(facts, 3)]))
    return [
        _Story(text, f"How many {things} does {second} have?", f"a {sign} b"),
        _Story(text, f"How many {things} does {third} have?", f"a {sign} b {other_sign} c"),
    ]


def _groups(random: Random) -> list[_Story]:
    holder, things = random.choice(_HOLDERS), random.choice(THINGS)
    one, other = (f"{kind} {things}" for kind in random.sample(random.choice(_KINDS), 2))
    count, first, second = random.sample("abc", 3)
    text = (
        f"There are {{{count}}} {_PLURALS.get(holder, f'{holder}s')}. "
        f"Each {holder} holds {{{first}}} {one} and {{{second}}} {other}."
    )
    return [
        _Story(text, f"How many {things} are in each {holder}?", f"{first} + {second}"),
        _Story(text, f"How many {one} are there in all?", f"{count} * {first}"),
        _Story(text, f"How many {other} are there altogether?", f"{count} * {second}"),
        _Story(text, f"How many {things} are there in total?", f"({first} + {second}) * {count}"),
    ]
