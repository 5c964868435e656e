"""Two answers of any shape, taken apart until single values are left. The order of the two never matters."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from atomgraph.answers.expressions import is_polynomial, proportion, renamed
from atomgraph.answers.families import Family, are_families, counter_in, family_of, same_families
from atomgraph.answers.outcomes import Same, at_best_unsure, every, some
from atomgraph.answers.phrases import same_phrase, same_time
from atomgraph.answers.real_sets import is_region, same_region
from atomgraph.answers.shapes import (
    components,
    coordinates,
    has_roles,
    in_asked_order,
    name_of,
    rising,
    unnamed,
    with_nouns_as_names,
)
from atomgraph.answers.single_values import same_amount
from atomgraph.maths.limits import UnreadError
from atomgraph.maths.polynomials import Ring, monic
from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.tree import (
    Applied,
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    Words,
    bare,
    call,
    children,
    has_call,
    is_read,
    number,
    unknowns,
)
from atomgraph.parse.answer.question import PosedQuestion
from atomgraph.parse.answer.stated import conclusion_of, restates
from atomgraph.parse.answer.words import WORDS

_AXES = {Symbol(letter) for letter in "xyz"}


class Matcher:
    """Compares answers to one problem."""

    def __init__(self, question: PosedQuestion) -> None:
        self._question = question

    def same_tree(self, a: Expr, b: Expr) -> Same:
        a, b = self._as_options(a), self._as_options(b)
        if not is_read(a) or not is_read(b):
            return None
        first, second = family_of(a), family_of(b)
        if a != b and (first.counter or second.counter or unknowns(a) or unknowns(b)):
            return self._same_families(first, second)
        return self._same(a, b)

    def members(self, expr: Expr) -> list[Expr]:
        """What a list or a set holds, with ± written out. Anything else is a list of one."""
        match expr:
            case Call("∅"):
                return []
            case Listing(parts, "") | Call("parts", parts):
                return [member for part in parts for member in signs_chosen(part)]
            case Call("or", parts) | Listing(parts, "{}"):
                distinct: list[Expr] = []  # "3/4 or 75%" is one answer
                for member in self.members(Listing(parts, "")):
                    is_repeat = isinstance(expr, Call) and any(restates(member, each) for each in distinct)
                    if member not in distinct and not is_repeat:
                        distinct.append(member)
                return distinct
            case Relation((Symbol(), Listing(_, "{}") as listed), ("=" | "∈",)):
                return self.members(listed)
            case Relation((Listing(_, "()"), Listing(_, "{}") as listed), ("∈",)):
                return self.members(listed)
        return signs_chosen(expr)

    def _same(self, a: Expr, b: Expr) -> Same:
        if a == b:
            return True
        for label, other in ((a, b), (b, a)):
            if isinstance(label, Call) and label.name in ("choice", "clock"):
                return self._same_label(label, other)
        if has_call(a, "parts") or has_call(b, "parts"):
            return self._same_parts(a, b)
        has_region = is_region(a) or is_region(b)
        if has_region and (same := same_region(a, b, self._question)) is not None:
            return same
        if {getattr(a, "brackets", ""), getattr(b, "brackets", "")} in ({"{}", "()"}, {"{}", "[]"}) and all(
            map(_is_flat, (a, b))
        ):
            return False  # a set of two numbers is neither a point nor an interval
        left, right = self.members(a), self.members(b)
        if len(left) == len(right) == 1:
            forms = (
                e.args if isinstance(e, Call) and e.name == "or" else m for e, m in ((a, left), (b, right))
            )
            outcomes = [self._same_single(*pair) for pair in product(*forms)]  # 0.25, or 25%
            return True in outcomes or outcomes[0]
        return (self._same_members(left, right) or None) if has_region else self._same_members(left, right)

    # Choices and times.

    def _as_options(self, answer: Expr) -> Expr:
        """Letters as the choices that they are: `b`, and the `AC` of a problem with several right options."""
        letters = (
            answer.name if isinstance(answer, Symbol) else answer.text if isinstance(answer, Words) else ""
        )
        if not (letters and self._question and {*letters.upper()} <= self._question.options.keys()):
            return answer
        if len(letters) == 1:
            return call("choice", Symbol(letters.upper()))
        is_in_order = [*letters] == sorted({*letters}) and (letters.isupper() or len(letters) > 2)
        return Listing(tuple(map(Symbol, letters.upper())), "") if is_in_order else answer

    def _same_label(self, label: Call, other: Expr) -> Same:
        """A choice or a time of day, against anything."""
        match label, other:
            case Call("choice"), Call("choice") as choice:
                return every([label.args[0] == choice.args[0], self._is_sound(label), self._is_sound(choice)])
            case Call("choice", (Symbol(name), *_)), Symbol(other_name) if len(other_name) == 1:
                return name == other_name.upper() and self._is_sound(label)
            case Call("choice"), Listing(parts, "") | Call("or", parts) if all(map(_is_a_letter, parts)):
                return False
            case Call("choice", (Symbol(name), *stated)), _:
                values = [*filter(is_read, [*stated, *filter(None, [self._question.options.get(name)])])]
                return every([self._is_sound(label), self._same(values[0], other)]) if values else None
            case Call("clock"), Call("choice") as choice:
                return self._same_label(choice, label)
            case Call("clock"), Call("clock") as time:
                return same_time(label, time)
            case Call("clock", (hour, minute, half)), _:
                may_be_ratio = half == Words("") and minute != number(0)
                hours = call("+", hour, call("/", minute, number(60)))
                lengths = (
                    at_best_unsure(self._same(n, other)) for n in (hours, call("*", hours, number(60)))
                )
                return some([may_be_ratio and self._same(call(":", hour, minute), other), *lengths])
        return None

    def _is_sound(self, choice: Call) -> Same:
        """A letter beside the value of another option is two answers, so there is no telling."""
        match choice.args:
            case (Symbol(letter), value) if letter in self._question.options and is_read(value):
                options = {name: option for name, option in self._question.options.items() if is_read(option)}
                fits = {
                    name: self._same(value, option)
                    for name, option in options.items()
                    if not has_call(option, "choice")
                }
                is_wrong = fits.get(letter) is False and not unknowns(value)
                return True if fits.get(letter) or not (is_wrong or any(fits.values())) else None
        return True

    # Several values.

    def _same_families(self, a: Family, b: Family) -> Same:
        """Answers in letters, of which one may count through a set of numbers."""
        domains = {a.domain, b.domain} - {""}
        if len(domains) > 1:
            return False if "ℝ" in domains else None
        left, right = self.members(a.value), self.members(b.value)
        is_endless = left and right and are_families([*left, *right], domains, self._question)
        if is_endless and (same := same_families(left, right)) is not None:
            return same
        if not domains:
            return self._same(a.value, b.value)
        old, new = (family.counter or counter_in(family.value) for family in (a, b))
        same = self._same(renamed(a.value, {old: new}) if old and new else a.value, b.value)
        return same if same or not (old and new) else None  # two formulas may give one set

    def _same_parts(self, a: Expr, b: Expr) -> Same:
        """Labelled parts are in order, and each may be a list of its own."""
        left, right = (
            e.args if isinstance(e, Call) and e.name == "parts" else self.members(e) for e in (a, b)
        )
        if len(left) != len(right):
            left, right = (
                [member for part in parts for member in self.members(part)] for parts in (left, right)
            )
        return len(left) == len(right) and every(map(self._same_part, left, right))

    def _same_part(self, a: Expr, b: Expr) -> Same:
        left, right = self.members(a), self.members(b)
        are_roots = left[1:] and right[1:] and not has_roles(left) and not has_roles(right)
        return (are_roots and self._in_any_order(left, right)) or self.same_tree(a, b)

    def _same_members(self, left: Sequence[Expr], right: Sequence[Expr]) -> Same:
        if len(left) != len(right) and any(isinstance(member, Words) for member in (*left, *right)):
            return None  # its "and" may be part of a sentence
        for listed, others in ((left, right), (right, left)):
            point = coordinates(unnamed(others[0])) if len(others) == 1 else ()
            if point and len(listed) == len(point) and not any(map(coordinates, listed)):
                return self._in_order_or_unsure(listed, point)
        left, right = with_nouns_as_names(left), with_nouns_as_names(right)
        by_name = {name_of(member): member for member in right}
        if has_roles(left) and has_roles(right) and by_name.keys() == {*map(name_of, left)}:
            return self._in_order(left, [by_name[name_of(member)] for member in left])
        if self._question.requests(WORDS.in_order):
            return self._in_order(left, right)
        is_ordered = self._question.has_parts and not self._question.asks(WORDS.to_solve)
        if has_roles(left) != has_roles(right) or is_ordered:
            return self._in_order_or_unsure(left, right)
        return self._in_any_order(left, right)

    def _in_order_or_unsure(self, left: Sequence[Expr], right: Sequence[Expr]) -> Same:
        asked = (
            in_asked_order(each, self._question.asking) if has_roles(each) else each for each in (left, right)
        )
        return self._in_order(*asked) or at_best_unsure(self._in_any_order(left, right))

    def _in_order(self, left: Sequence[Expr], right: Sequence[Expr]) -> Same:
        return len(left) == len(right) and every(map(self._same, left, right))

    def _in_any_order(self, left: Sequence[Expr], right: Sequence[Expr]) -> Same:
        """Where only the repeats differ, they may or may not count."""
        rows = [[self._same_member(a, b) for b in right] for a in left]
        columns = [[row[index] for row in rows] for index in range(len(right))]
        same = every(map(some, (*rows, *columns)))
        if same and any(row.count(True) != columns[row.index(True)].count(True) for row in rows):
            return None
        return same

    def _same_member(self, a: Expr, b: Expr) -> Same:
        are_equations = any(isinstance(unnamed(each), Relation) for each in (a, b))
        are_axes = {name_of(a), name_of(b)} <= _AXES
        return self._same(a, b) if are_equations or are_axes else self._same(unnamed(a), unnamed(b))

    # One value, which may have a name.

    def _same_single(self, a: Expr, b: Expr) -> Same:
        a_value, b_value = unnamed(a), unnamed(b)
        if isinstance(a_value, Relation) or isinstance(b_value, Relation):
            return self._same_relation(a, b)
        match name_of(a), name_of(b):
            case Applied(_, old), Applied(_, new) if len(old) == len(new) and old != new:
                if unknowns(a_value) <= {*old} and unknowns(b_value) <= {*new}:
                    a_value = renamed(a_value, dict(zip(old, new, strict=True)))  # f(t) = 3t is f(x) = 3x
            case Symbol(one) as first, Symbol(other) as second if one.lower() != other.lower():
                if same := self._same_relation(a, b):
                    return same
                is_own_name = self._question and not {first, second} <= self._question.letters | _AXES
                return (
                    self._same(a_value, b_value)
                    if is_own_name
                    else at_best_unsure(self._same(a_value, b_value))
                )
        return self._same_value(a, b) if (a_value, b_value) == (a, b) else self._same(a_value, b_value)

    def _same_value(self, a: Expr, b: Expr) -> Same:
        match bare(a), bare(b):
            case Words(one), Words(other):
                return same_phrase(one, other, self._question)
            case (Words(letters), formula) | (formula, Words(letters)):
                is_a_product = {*map(Symbol, letters)} == unknowns(formula)
                return (is_a_product and self._same(call("*", *map(Symbol, letters)), formula)) or None
            case (Call("binom", column), vector) | (vector, Call("binom", column)) if coordinates(vector):
                return self._in_order(column, coordinates(vector))
            case Call(":", left), Call(":", right):
                return self._in_order(
                    *([call("/", term, terms[0]) for term in terms] for terms in (left, right))
                )
            case Listing((_, _) as left, one), Listing((_, _) as right, other) if "⟨⟩" not in (one, other):
                return one == other and self._in_order(left, right)  # [1, 2] is not (1, 2)
        if is_region(a) or is_region(b) or has_call(a, "or") or has_call(b, "or"):
            return None
        left, right = coordinates(a), coordinates(b)
        if not left and not right:
            return same_amount(a, b, self._question)
        left, right = left or components(a, len(right)) or (a,), right or components(b, len(left)) or (b,)
        return self._in_order(left, right)

    def _same_relation(self, a: Expr, b: Expr) -> Same:
        if not isinstance(a, Relation) or not isinstance(b, Relation):
            return self._same_result(a, b) if isinstance(a, Relation) else self._same_result(b, a)
        a, b = rising(a), rising(b)
        if a.modulus != b.modulus or "?" in (*a.signs, *b.signs) or len(a.signs) != len(b.signs):
            return None
        same_sides = self._in_order(a.sides, b.sides)
        if same_sides:
            return a.signs == b.signs
        if a.modulus or len(a.signs) > 1:
            return None if a.modulus or "=" in a.signs else same_sides
        gaps = [call("+", left, call("-", right)) for left, right in (a.sides, b.sides)]
        if factor := proportion(*gaps):
            return a.signs == b.signs and (factor > 0 or a.signs[0] in "=≠")
        if a.signs != ("=",) or b.signs != ("=",):
            return None
        return (
            True
            if self._solve_alike(a, b)
            else False
            if factor == 0 and all(map(is_polynomial, gaps))
            else None
        )

    def _solve_alike(self, a: Relation, b: Relation) -> bool:
        """Whether they are one equation once fractions are cleared, as `y = 1/x` and `xy = 1` are."""
        ring = Ring()
        with suppress(UnreadError):
            left, right = (monic(ring.difference(*equation.sides)) for equation in (a, b))
            return not left.is_constant() and bool(left == right)
        return False

    def _same_result(self, relation: Expr, other: Expr) -> Same:
        """`m + n = 33` answers 33, while `x + y = 33` may be a line."""
        value, question = conclusion_of(relation), self._question
        if value is relation or unknowns(value) or unknowns(other):
            return None
        if question.asks(WORDS.an_equation):
            return False
        left = relation.sides[0] if isinstance(relation, Relation) else relation
        is_asked = left in question.formulas and not question.asks(WORDS.to_solve)
        is_a_result = is_asked or (value != number(0) and unknowns(left).isdisjoint(_AXES))
        return self._same(value, other) if is_a_result else None


def _is_flat(listing: Expr) -> bool:
    return not any(map(coordinates, children(listing)))


def _is_a_letter(part: Expr) -> bool:
    return isinstance(part, Symbol)
