"""Bounds on input, which keep time and memory near linear with no need for a timeout."""

from atomgraph.errors import AtomGraphError

MAX_CHARACTERS = 400_000  # of a problem, and of a solution
MAX_DIGITS = 100  # of a number as written
MAX_BITS = 1_000  # of a value on the way to a result: about 300 digits, and within a float's range
MAX_NESTING = 40  # of brackets, signs and roots


class LimitError(AtomGraphError):
    """The text is over a limit. The verifier answers `unchecked`, with this as its reason."""
