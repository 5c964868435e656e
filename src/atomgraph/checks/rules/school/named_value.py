"""A name that is given a worth, where it has one already."""

from atomgraph.checks.rules.rule import Example, page_rule
from atomgraph.checks.rulings import Ruling
from atomgraph.checks.school.misworking import misworked, settled
from atomgraph.checks.school.progress import Progress
from atomgraph.maths.amounts import mantissa_of, unit_words
from atomgraph.maths.building import rational_of
from atomgraph.maths.comparison import Truth
from atomgraph.maths.quantities import si_size
from atomgraph.maths.tree import Expr, Number, has_call, is_closed, substitute, unknowns, walk
from atomgraph.maths.units import read_unit
from atomgraph.parse.school.entries import Entry, Says


@page_rule("fixed-name", Example("Differentiate (3x + 7)^6.", "dy/dx = «6|18»(3x + 7)^5"))
def fixed_name(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a name whose worth is fixed, and is given as something else: a letter that the
    problem defines, the mean or the range of its list, or the derivative of a function that has a formula.
    """
    name, ending = entry.head, progress.ending
    if not entry.gives_a_name or name == progress.task.letter or not progress.is_fixed(name):
        return None
    if (found := progress.compare(name, entry.expr, progress.leeway(entry))) is not Truth.FALSE:
        return settled(found)
    if not (entry.is_firm and progress.task.subject and _is_in_si(progress.names.expanded(name))):
        return None
    may_be_used_anew = name in progress.task.givens or progress.is_value(entry.expr)  # as in f'(x) = 0
    if (may_be_used_anew and not ending.is_wrong) or progress.fits_the_task(entry.expr) is Truth.EXACT:
        return None
    above = progress.last_said_of(name)
    is_worked_on = above and progress.compare(name, above.expr) is Truth.EXACT
    return misworked(entry, above.expr if above and is_worked_on else name, progress)


def _is_in_si(expr: Expr) -> bool:
    """Other units may be converted on the way."""
    return all(
        (unit := read_unit(word)) and si_size(unit) == 1 and "°" not in word for word in unit_words(expr)
    )


@page_rule(
    "restated-name",
    Example(
        "Find the energy of a 1200 kg car at 15 m/s.",
        "E = 0.5 × 1200 × 15² = 135000 J\nE = «13.5|135» kJ",
    ),
)
def restated_name(entry: Entry, progress: Progress) -> Ruling | None:
    """On a pupil's page, a name that the next line works out further, and gives another worth."""
    if entry.says is not Says.EQUALITY or entry.left is not entry.head or is_closed(entry.head):
        return None
    above = progress.last_said_of(entry.head)
    if not above or progress.is_fixed(entry.head):
        return None
    if bound := _new_bound(entry, progress):
        return settled(progress.compare(bound, entry.expr))
    source, leeway = above.expr, progress.leeway(entry)
    if (found := progress.compare(source, entry.expr, leeway)) is not Truth.FALSE:
        return settled(found)
    if not _is_worked_on(above, entry, progress) or progress.ending.truth <= Truth.ROUNDED:
        return None
    if progress.ending.is_wrong:
        return misworked(entry, source, progress)
    is_far = progress.compare(source, entry.expr, leeway._replace(figures=2, has_rounded=True)) is Truth.FALSE
    if not is_closed(source) or not (is_far or progress.is_exact(source)):
        return None
    ruling = misworked(entry, source, progress)
    if mantissa_of(source):  # two values of one letter may be two roots, or of two things
        has_its_digits = above.left is not above.head and _digits(source) == _digits(entry.expr)
        return ruling if has_call(source, "unit") and (ruling.mistake or has_its_digits) else None
    is_simpler = _numerals(entry.expr) < _numerals(source)
    return ruling if is_simpler and not _is_made_whole(source, entry.expr) else None


def _is_made_whole(source: Expr, result: Expr) -> bool:
    """120/50 coaches are 3."""
    exact, whole = map(rational_of, (source, result))
    return exact is not None and whole is not None and whole.denominator == 1 and abs(exact - whole) < 1


def _is_worked_on(above: Entry, entry: Entry, progress: Progress) -> bool:
    """Whether the two lines follow each other, and each gives the name once."""
    alike = [e.line for e in (*progress.done, *progress.ahead) if e.left is e.head and e.head == entry.head]
    is_next = above.line is progress.done[-1].line and alike.count(above.line) == alike.count(entry.line) == 1
    if not (is_next and above.is_firm and entry.is_firm) or entry.head in unknowns(entry.expr):
        return False
    is_known = is_closed(above.expr) or _is_in_si(progress.names.expanded(above.expr))
    return is_known and progress.is_value(above.expr) == progress.is_value(entry.expr)


def _new_bound(entry: Entry, progress: Progress) -> Expr | None:
    """What a substitution makes of a bound, in "x = 0 gives u = 1"."""
    letter, formula = progress.task.letter, progress.names.expanded(entry.head)
    if not letter or letter not in unknowns(formula) or not is_closed(entry.expr):
        return None
    place = progress.last_said_of(letter)
    return place and substitute(formula, {letter: place.expr})


def _digits(result: Expr) -> str:
    numeral = mantissa_of(result)
    return str(numeral.value * 10**numeral.places).strip("0") if numeral else ""


def _numerals(side: Expr) -> int:
    return 1 if mantissa_of(side) else sum(isinstance(part, Number) for part in walk(side))
