"""The number by which people are told of a step. It is the writer's own, where the writer numbers steps."""

import re
from collections import Counter
from collections.abc import Sequence
from string import ascii_lowercase

from atomgraph.span import Span

_STEP_HEADING = re.compile(
    r"^(?:[^\w\n]|_){0,12}(?:\\textbf\{)?step ?([0-9]{1,4})(?![0-9]|\.[0-9]|,| (?-i:[a-z]))", re.M | re.I
)
_LIST_ITEM = re.compile(r"^[#*]{0,6} ?[*(]{0,3}([0-9]{1,3})[.)](?=[ *]+[^\s=])", re.M)


def step_numbers(solution: str, steps: Sequence[Span], thinking: Sequence[Span] = ()) -> list[str]:
    """A different number for each step: its position from 1, unless a heading in the text says otherwise.

    Then a step with no heading takes the last heading's number and a letter, as in 3a. Before any heading
    the number is 0, and the thinking's steps are T1, T2 and so on.
    """
    positions = [str(index + 1) for index in range(len(steps))]
    reply = thinking[-1].end if thinking else 0
    written = _written_numbers(solution, steps, reply)
    if all(number == positions[index] for index, number in written.items()):
        return positions
    numbers = [f"T{position}" for position, step in zip(positions, steps, strict=True) if step.start < reply]
    seen, number = Counter[str](), "0"
    for index in range(len(numbers), len(steps)):
        number = written.get(index, number)
        numbers.append(number + _letters(seen[number]))
        seen[number] += 1
    return numbers


def _written_numbers(solution: str, steps: Sequence[Span], reply_start: int) -> dict[int, str]:
    """The numbers in the reply's headings, by index. "Step 2" comes before a list's "2.".

    A step with several headings holds a list of its own, and has no number.
    """
    for heading in _STEP_HEADING, _LIST_ITEM:
        found = {
            i: heading.findall(step.of(solution)) for i, step in enumerate(steps) if step.start >= reply_start
        }
        written = {index: str(int(numbers[0])) for index, numbers in found.items() if len(numbers) == 1}
        # A list that is shorter than what comes before it is an aside, such as a list of cases.
        is_long = len(written) > 1 and min(written) - min(found) <= len(written)
        if written and (heading is _STEP_HEADING or is_long):
            return written
    return {}


def _letters(count: int) -> str:
    """Nothing for 0, then a to z, then aa."""
    rest, letter = divmod(count - 1, len(ascii_lowercase))
    return _letters(rest) + ascii_lowercase[letter] if count else ""
