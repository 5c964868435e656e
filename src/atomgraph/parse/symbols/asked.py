"""What a problem asks for, where that is one expression and the rest is plain."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from atomgraph.language.cues import Cue, word_set
from atomgraph.language.school import TaskWords
from atomgraph.maths.calculus import CALCULUS
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import Expr, Listing, Number, call, contents, has_call, number, unknowns
from atomgraph.parse.document import Problem, once_per_problem
from atomgraph.parse.school.task import find_task
from atomgraph.parse.symbols.passages import RELATION


class Asked(NamedTuple):
    expr: Expr
    is_to_rewrite: bool = False  # expand, factor or simplify it
    is_to_solve: bool = False  # it is the letter, or the list of them, for which equations are to be solved
    base: int = 0  # in which the answer is to be written, if the problem names one


# Any other word may change what is asked, or how the symbols are meant.
_PLAIN_WORDS = word_set(
    """a all an and answer are as be by calculate commas common complex compute constant constants determine
    does enter equation equations evaluate exact expand express expression factor find following for form
    fraction fully function functions given greatest if in integer integers is largest least let negative
    nonnegative nonzero number numbers of positive possible radical real satisfies satisfy satisfying
    separated simplest simplified simplify smallest solution solutions solve such suppose system terms that
    the then value values what when where which whole with your completely product sum quotient
    factorise factorize remainder divided units ones digit divisor multiple"""
)
_VERB = (
    r"\b(?P<verb>find|compute|evaluate|calculate|determine|what is|simplify|expand|factori[sz]e|factor"
    r"|solve for|for what)"
)
_KIND = (
    r"(?:(?:the|all|least|smallest|greatest|largest|positive|negative|real|possible|exact|whole|following"
    r"|integers?|numbers?|values? of|expression|completely|fully|and simplify|[:\n]) )*"
)
_ENDS = (
    r"(?= (?:[.?:\n]|, (?![⊙⊗])|if|when|such|with|for|that|satisf|given|where|in simplest|as a|does|is"
    r"|completely))"
)
_ASKS = Cue(rf"{_VERB} {_KIND}(?:the (?:sum|product|quotient) (?:: )?(?:\n )?)?(?P<wanted>[⊙⊗]){_ENDS}")
_OF_INTEGERS: dict[str, Callable[..., Expr]] = {
    "remainder when ⊙ is divided by ⊙": lambda n, d: call("mod", n, d),
    "(?:units|ones) digit of ⊙": lambda n: call("mod", call("abs", n), number(10)),
    "greatest common (?:divisor|factor) of ⊙ and ⊙": lambda a, b: call("gcd", a, b),
    "least common multiple of ⊙ and ⊙": lambda a, b: call("lcm", a, b),
}
_SOLVE = re.compile(
    r"[ \n]*solve (?:(?:the )?(?:following )?(?:(?:simultaneous |system of )?equations?|system) )?"
    rf"(?:[:\n] )*{RELATION}(?: (?:(?:[,;\n]|and) )+{RELATION})*(?: simultaneously)?[ .\n]*"
)
_ISOLATE = re.compile(
    rf"[ \n]*(?:make (?P<first>⊗) the subject of (?:the formula )?(?:[:\n] )*{RELATION}"
    rf"|(?:solve|rearrange) {RELATION} (?:for|to make) (?P<last>⊗)(?: the subject)?)[ .\n]*"
)
_BASES = {"binary": 2, "octal": 8} | {
    f"base {word}": base
    for base, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}
_BASE = f"(?:base ⊙|{'|'.join(_BASES)})"
_CONVERT = re.compile(
    r"[ \n]*(?:(?:convert|express|write|find|compute|evaluate|add|subtract|multiply|what is) )?"
    rf"(?:the (?P<first>{_BASE}) (?:representation|equivalent) of )?"
    rf"(?P<named>the {_BASE} number )?(?P<wanted>⊙)"
    r"(?: (?:to|into|in|as|is equal to (?:what|which)|(?:[.?\n] )*(?:express|write|give) your answer in)"
    rf" (?:a |number in )?(?P<last>{_BASE})(?: integer| number)?)?[ .?\n]*"
)
_LONGEST_EXERCISE = 120  # characters
_CHANGES_THE_ASK = re.compile(
    r"\b(?:(?:sum|product) of|remainder|digit|divisor|multiple|the form|a factor|function of)\b"
)


@once_per_problem
def find_asked(problem: Problem) -> Asked | None:
    return _in_a_competition(problem) or _in_an_exercise(problem)


def _in_an_exercise(problem: Problem) -> Asked | None:
    """What the reader of tasks makes of it, where that is one expression to rewrite."""
    passages = problem.mathematics.passages
    if not problem.is_symbolic or len(passages) != 1 or len(problem.text) > _LONGEST_EXERCISE:
        return None
    task, expr = find_task(problem), passages[0].expr
    is_all = task.is_plain and task.formulas == (task.subject,) and not (task.letter or task.options)
    is_to_rewrite = is_all and unknowns(expr) and task.question.says(TaskWords.rewriting)
    return Asked(expr, is_to_rewrite=True) if is_to_rewrite and not has_call(expr, *CALCULUS) else None


def _in_a_competition(problem: Problem) -> Asked | None:
    """Also with conditions, in several unknowns or in another base, of which no page is marked."""
    passages, wording = problem.mathematics
    by_place = {passage.at: passage.expr for passage in passages}
    if _SOLVE.fullmatch(wording):
        letters = sorted({letter for passage in passages for letter in unknowns(passage.expr)}, key=spell)
        if len(letters) == len(passages):
            return Asked(Listing(tuple(letters), "") if letters[1:] else letters[0], is_to_solve=True)
    if found := _ISOLATE.fullmatch(wording):
        return Asked(by_place[found.start(found.lastgroup or 0)], is_to_solve=True)
    if (found := _CONVERT.fullmatch(wording)) and bool(found["first"]) != bool(found["last"]):
        return _conversion(found, by_place)
    if not all(word in _PLAIN_WORDS for word in wording.split() if word[0].isalpha()):
        return None
    if len(re.findall(_VERB, wording.replace("and simplify", ""))) != 1:
        return None
    for phrase, build in _OF_INTEGERS.items():
        if found := re.search(f"{_VERB} the {phrase}{_ENDS}", wording):
            return Asked(build(*(by_place[at] for at in range(*found.span()) if at in by_place)))
    found = _ASKS.search(wording)
    if not found or _CHANGES_THE_ASK.search(wording):
        return None
    return Asked(by_place[found.start("wanted")], found["verb"].startswith(("simplify", "expand", "factor")))


def _conversion(found: re.Match[str], by_place: Mapping[int, Expr]) -> Asked | None:
    """Numerals with no mark are in base ten only where nothing is done to them but to convert them."""
    wanted, target = by_place[found.start("wanted")], "first" if found["first"] else "last"
    numeral = by_place.get(found.end(target) - 1)
    base = numeral.value if isinstance(numeral, Number) else _BASES.get(found[target], 0)
    may_be_the_source = found["named"] or base == 10 or found[0].lstrip().startswith("what is ⊙")
    is_decimal = isinstance(wanted, Number) and not may_be_the_source
    is_clear = (is_decimal or contents(wanted).has_base) and not contents(wanted).has_decimal
    return Asked(wanted, base=int(base)) if is_clear and base in _BASES.values() else None
