"""A page as a list of entries, each of which says one thing that can be checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from atomgraph.language.school import TaskWords, WorkingWords
from atomgraph.maths.spelling import spell
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    Unread,
    Words,
    bare,
    call,
    has_call,
    is_closed,
    relation,
    unknowns,
)
from atomgraph.maths.units import read_unit
from atomgraph.parse.school.pupil_page import PupilLine, PupilPage
from atomgraph.parse.school.read_formulas import ReadFormula
from atomgraph.parse.school.task import Task, is_name

_EQUAL = ("=", "≈")
_NONE = Call("or")


class Says(Enum):
    OFFER = auto()  # an expression that stands alone, for what the task asks
    OPENING = auto()  # the first side of a chain
    EQUALITY = auto()  # a later side
    CONDITION = auto()  # an equation or an inequality in the unknown that is solved for
    COMPARISON = auto()  # any other relation
    CHOICE = auto()


class Entry(NamedTuple):
    """`left` is what an equality's `expr` is said to equal.

    Attributes:
        is_firm: It is surely meant, and was read whole, so it may fail.
        head: The first side of its chain.
        result: The last side of its chain. For a condition, the condition that the last sides make.
        starts_line: Its `left` is on the line above.
    """

    says: Says
    line: PupilLine
    expr: Expr
    is_firm: bool
    head: Expr = Unread()
    result: Expr = Unread()
    left: Expr = Unread()
    sign: str = "="
    starts_line: bool = False

    @property
    def gives_a_name(self) -> bool:
        """Whether it says what a name is worth, as the first "=" of x = 3 + 4 = 7 does."""
        return self.says is Says.EQUALITY and self.left is self.head and is_name(self.head)


class _Side(NamedTuple):
    expr: Expr
    sign: str  # before it
    line: PupilLine
    is_firm: bool


@dataclass
class _Chain:
    """Sides with signs between, which may run over several lines."""

    opening: ReadFormula
    sides: list[_Side] = field(default_factory=list)

    @property
    def is_equation(self) -> bool:
        return all(side.sign in _EQUAL for side in self.sides)


def entries_of(page: PupilPage) -> list[Entry]:
    chains = _chains(page)
    found = _in_solving(chains, page) if page.task.is_to_solve else (e for c in chains for e in _entries(c))
    chosen = (
        Entry(Says.CHOICE, line, page.task.options.get(line.choice, Unread()), line.is_asserted)
        for line in page.lines
        if line.choice
    )
    return sorted([*found, *chosen], key=lambda entry: entry.line.span)


def _chains(page: PupilPage) -> list[_Chain]:
    """An expression that words only mention is in none: "divide by 3"."""
    chains: list[_Chain] = []
    for line in page.lines:
        is_remark = False  # words of its clause show that it only speaks of what follows
        for formula in line.formulas:
            is_remark = (is_remark and all(map(_is_a_word, formula.before))) or not _leads_to_an_offer(
                formula
            )
            expr, clause, label = formula.expr, _clause(formula), _label(formula)
            sides, signs = (expr.sides, ("=", *expr.signs)) if isinstance(expr, Relation) else ((expr,), "=")
            is_led = label or not clause or clause[-1] in WorkingWords.leads or formula.opens_with_sign
            is_firm = line.is_asserted and bool(is_led or len(sides) == 1) and _ends_cleanly(formula)
            is_firm &= not has_call(expr, ":")  # a ratio, or a time
            written = [_Side(side, sign, line, is_firm) for side, sign in zip(sides, signs, strict=True)]
            written = written[formula.opens_with_sign :]
            if (
                label
                and formula is not line.formulas[0]
                and WorkingWords.leads.isdisjoint(clause)
                and len(clause) == len(formula.before)
            ):
                label = Symbol(f"… {label.name}")  # in "2 boxes = 14", the words are only part of the side
                written = [side._replace(is_firm=False) for side in written]
            if label:
                chains.append(_Chain(formula, [_Side(label, "=", line, is_firm), *written]))
            elif formula.opens_with_sign and chains and WorkingWords.naming_the_answer.isdisjoint(clause):
                chains[-1].sides += written
            elif len(sides) > 1 or (not is_remark and _is_offered(formula, page.task)):
                chains.append(_Chain(formula, written))
    return chains


def _clause(formula: ReadFormula) -> list[str]:
    """The words just before it."""
    return [*takewhile(_is_a_word, reversed(formula.before))][::-1]


def _is_a_word(piece: str) -> bool:
    return piece[0].isalpha()


def _label(formula: ReadFormula) -> Symbol | None:
    """The name that words give it: "total cost = 12", "the mean is 8"."""
    before = formula.before[:-1] if formula.before[-1:] == (":",) else formula.before
    words = [word for word in _clause(formula._replace(before=before)) if word not in WorkingWords.offering]
    if len(words) == 1 and words[0] in TaskWords.statistics:
        is_labelled = formula.opens_with_sign or not (
            isinstance(formula.expr, Relation) or before[-1] == TaskWords.of
        )
        return Symbol(TaskWords.statistics[words[0]]) if is_labelled else None
    return Symbol(" ".join(words)) if words and formula.opens_with_sign else None


def _leads_to_an_offer(formula: ReadFormula) -> bool:
    return (
        WorkingWords.offering.issuperset(word for word in formula.before if _is_a_word(word))
        and "⟦" not in formula.before
    )


def _is_offered(formula: ReadFormula, task: Task) -> bool:
    """Whether an expression with no relation in it is put forward, and is no item of a list or a heading."""
    is_listed = not task.is_to_solve and any(
        gap in ((",",), (WorkingWords.both,)) for gap in (formula.before, formula.after)
    )
    is_aside = formula.after[:1] in (("⇒",), (":",)) or spell(formula.expr) in WorkingWords.indeterminate
    return not (is_listed or is_aside or isinstance(formula.expr, Words)) and _ends_cleanly(formula)


def _ends_cleanly(formula: ReadFormula) -> bool:
    """Whether no word after it may work on it, as "squared" would."""
    words = [*takewhile(_is_a_word, formula.after)]
    return not words or words[0] in WorkingWords.follows or (len(words) == 1 and bool(read_unit(words[0])))


def _entries(chain: _Chain, skipped: int | None = None) -> Iterator[Entry]:
    """`skipped` is the place of a side that a condition has taken up."""
    first, ends = chain.sides[0], (chain.sides[0].expr, chain.sides[-1].expr)
    if not chain.is_equation:
        yield Entry(Says.COMPARISON, first.line, _relation(chain.sides), first.is_firm)
        return
    if skipped is None and not (chain.sides[1:] and is_name(first.expr)):
        is_alone = len(chain.sides) == 1 or chain.opening.opens_with_sign
        yield Entry(
            Says.OFFER if is_alone else Says.OPENING,
            first.line,
            first.expr,
            first.is_firm,
            *ends,
            starts_line=chain.opening.opens_with_sign,
        )
    for place, (left, side) in enumerate(zip(chain.sides, chain.sides[1:], strict=False), start=1):
        if place != skipped:
            is_firm, starts_line = left.is_firm and side.is_firm, left.line is not side.line
            yield Entry(
                Says.EQUALITY, side.line, side.expr, is_firm, *ends, left.expr, side.sign, starts_line
            )


def _relation(sides: Sequence[_Side]) -> Relation:
    return Relation(tuple(side.expr for side in sides), tuple(side.sign for side in sides[1:]))


# Where an equation or an inequality is solved.


def _in_solving(chains: list[_Chain], page: PupilPage) -> Iterator[Entry]:
    task, entries = page.task, list[Entry]()
    letters, last = {task.letter}, None
    for chain in chains:
        chain.sides[:] = [side._replace(expr=_unnumbered(side.expr, task)) for side in chain.sides]
        head, *others = (side.expr for side in chain.sides)
        if isinstance(head, Symbol) and head not in letters and others and task.letter in unknowns(others[0]):
            letters.add(head)  # a substitution, as y = 2^x is
            entries += _entries(chain)
        elif not (stated := _condition(chain, task, letters, last if _is_joined(chain) else None)):
            entries += _entries(chain) if others else ()
        elif not _is_turned_down(chain, stated):
            entry, place = stated
            if (
                last
                and _is_joined(chain)
                and last.line is entry.line
                and _belong_together(last, entry, chain)
            ):
                entries[entries.index(last)] = last = _joined(last, entry, chain)
            else:
                entries.append(last := entry)
            entries += _entries(chain, place) if chain.is_equation and others[1:] else ()
    yield from entries
    for line in page.lines:
        if WorkingWords.no_solution.search(line.wording) and line is page.lines[-1]:
            yield Entry(
                Says.CONDITION, line, _NONE, not entries or not is_solved(entries[-1].expr), result=_NONE
            )


def _unnumbered(expr: Expr, task: Task) -> Expr:
    """x₁ and x₂ are values of x."""
    name = f"{getattr(task.letter, 'name', '')}_"
    return task.letter if task.letter and isinstance(expr, Applied) and expr.name == name else expr


def _is_joined(chain: _Chain) -> bool:
    return bool(chain.opening.before) and WorkingWords.joiners.issuperset(chain.opening.before)


def _is_turned_down(chain: _Chain, stated: tuple[Entry, int]) -> bool:
    remark = takewhile(lambda word: word not in WorkingWords.joiners, chain.opening.after)
    return is_solved(stated[0].expr) and bool(WorkingWords.turns_down.search(" ".join(remark)))


def _condition(
    chain: _Chain, task: Task, letters: set[Expr | None], beside: Entry | None
) -> tuple[Entry, int] | None:
    """What a chain says of the unknown, and the place of the side that says it."""
    first, last, letter = chain.sides[0], chain.sides[-1], task.letter
    assert letter
    place, sides = len(chain.sides) - 1, [side.expr for side in chain.sides]
    if region := _region(last.expr, letter, task) if place == 0 or is_name(first.expr) else None:
        said = result = region
    elif place == 0:
        is_answer = beside or not WorkingWords.naming_the_answer.isdisjoint(chain.opening.before)
        if not (is_closed(first.expr) and is_answer):
            return None
        said = result = relation(beside.head if beside else letter, "=", first.expr)
    elif not any(letters & unknowns(side) for side in sides):
        return None
    elif chain.is_equation:
        place = next((n for n in range(1, len(sides)) if is_closed(sides[n]) != is_closed(first.expr)), place)
        said = relation(first.expr, chain.sides[place].sign, sides[place])
        result = relation(first.expr, last.sign, last.expr)
    else:
        said = result = _relation(chain.sides)
    head = said.sides[0] if isinstance(said, Relation) else letter
    return Entry(
        Says.CONDITION, chain.sides[place].line, said, first.is_firm and last.is_firm, head, result
    ), place


def _region(expr: Expr, letter: Expr, task: Task) -> Expr | None:
    """A set or an interval, as a condition."""
    is_equation = isinstance(task.subject, Relation) and "=" in task.subject.signs
    match bare(expr):
        case Call("∅"):
            return _NONE
        case Call("∪", parts) if all(regions := [_region(part, letter, task) for part in parts]):
            return Call("or", tuple(filter(None, regions)))
        case Listing(items, "{}") if is_closed(expr):
            return Call("or", tuple(relation(letter, "=", item) for item in items))
        case Listing((low, high), brackets) if brackets and is_closed(expr) and not is_equation:
            above = relation(letter, "≥" if brackets[0] == "[" else ">", low)
            below = relation(letter, "≤" if brackets[1] == "]" else "<", high)
            if has_call(low, "∞") or has_call(high, "∞"):
                return below if has_call(low, "∞") else above
            return Relation((low, letter, high), ("≤" if brackets[0] == "[" else "<", *below.signs))
    return None


def is_solved(condition: Expr) -> bool:
    """Whether it has only a letter and values: x = 2 or x = 3, 1 < x < 5."""
    if isinstance(condition, Relation):
        return [isinstance(side, Symbol) for side in condition.sides if not is_closed(side)] == [True]
    return isinstance(condition, Call) and all(map(is_solved, condition.args))


def _belong_together(last: Entry, entry: Entry, chain: _Chain) -> bool:
    """ "2x = 8, x = 4" is two steps."""
    return WorkingWords.either in chain.opening.before or is_solved(last.expr) == is_solved(entry.expr)


def _joined(last: Entry, entry: Entry, chain: _Chain) -> Entry:
    is_both = not chain.is_equation and WorkingWords.either not in chain.opening.before

    def join(a: Expr, b: Expr) -> Expr:
        name = "and" if is_both else "or"
        return call(name, *(a.args if isinstance(a, Call) and a.name == name else [a]), b)

    return last._replace(
        expr=join(last.expr, entry.expr),
        result=join(last.result, entry.result),
        is_firm=last.is_firm and entry.is_firm,
    )
