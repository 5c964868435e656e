"""Finding the columns that say how right each solution is: its labels, and another judge's scores."""

from dataclasses import replace
from functools import partial

from atomgraph.errors import InputError
from atomgraph.records import cells
from atomgraph.records.cells import Address
from atomgraph.records.head import Head
from atomgraph.records.layout import Layout, nearest
from atomgraph.records.row import Columns

_CORRECT = ("correct", "correctness", "is_correct")
_FIRST_ERROR = ("label", "first_error")


def _values_beside(layout: Layout, head: Head, name: Address) -> set[str]:
    """What the cells called `name` that are nearest to each solution hold."""
    found = (
        cells.get(record, nearest(record, solution, name))
        for record in head.records
        for address in layout.solutions
        for solution in cells.expand(record, address)
    )
    return {str(cell).strip().lower().removesuffix(".0") for cell in found if not cells.is_blank(cell)}


def column_beside(layout: Layout, head: Head, name: str | None) -> Address | None:
    if not name:
        return None
    return (name,) if _values_beside(layout, head, (name,)) else head.address(name)


def with_labels(layout: Layout, head: Head, chosen: Columns) -> Layout:
    values, named_by_user = partial(_values_beside, layout, head), partial(column_beside, layout, head)

    def find(*names: str) -> Address | None:
        return next(((name,) for name in names if values((name,))), None)

    def is_only_on_wrong_rows(name: Address, correct: Address) -> bool:
        filled = [record for record in head.records if _values_beside(layout, Head([record]), name)]
        return _values_beside(layout, Head(filled), correct) <= {"false", "0"}

    if chosen.correct or chosen.first_error:
        return replace(
            layout, correct=named_by_user(chosen.correct), first_error=named_by_user(chosen.first_error)
        )

    correct, first_error, step_labels = find(*_CORRECT), find(*_FIRST_ERROR), find("labels")
    if first_error == ("label",):
        labels = values(first_error)
        if not any(map(str.isdecimal, labels)) and "-1" not in labels:  # true and false
            correct, first_error = correct or first_error, None
        elif labels <= {"0", "1"} and not (correct and is_only_on_wrong_rows(first_error, correct)):
            raise InputError(
                "'label' holds only 0 and 1, which may mean wrong and right, or the first wrong step. "
                "Say which, with --correct-column label or --first-error-column label."
            )
    if not (correct or first_error or step_labels):
        advice = "Choose with --correct-column or --first-error-column."
        raise InputError(f"no column looks like a label. {head.listing()} {advice}")
    return replace(layout, correct=correct, first_error=first_error, step_labels=step_labels)
