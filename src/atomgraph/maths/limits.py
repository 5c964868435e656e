"""Bounds on input, which keep time and memory near linear with no need for a timeout."""

from atomgraph.errors import AtomGraphError

MAX_CHARACTERS = 400_000  # of a problem, and of a solution
MAX_DIGITS = 100  # of a number as written
MAX_BITS = 1_000  # of a value on the way to a result: about 300 digits, and within a float's range
MAX_NESTING = 40  # of brackets, signs and roots

# Past any of these, a claim in symbols is left unread.
MAX_TOKENS = 600  # of one side of a relation
MAX_EXACT_BITS = 8_000  # of an exact value; a greater power is enclosed instead
MAX_FACTORIAL = 1_000  # also the top of a binomial coefficient
MAX_SUMMED = 2_000  # terms of the sums and products in one expression
MAX_SUMMED_AT_A_POINT = 100  # of one with unknowns, which is worked out at many points
MAX_FACTORED = 10**12  # a number whose primes or divisors are asked for
MAX_DEGREE = 20  # of a polynomial
MAX_TERMS = 200  # of a polynomial, multiplied out
MAX_UNKNOWNS = 12  # of equations taken together, counting each root or function as one
MAX_RESIDUES = 200  # a modulus whose remainders are all tried
MAX_COSTLY = 60  # claims of one solution that need a sum, a bisection, or a search of earlier equations
MAX_FAULTS = 100  # claims of one solution that are false as written, and go to the guards
MAX_PAGE_WORK = 3_000  # parts of the expressions that are compared on a pupil's page
MAX_SEARCHES = 30  # lines of a pupil's page, or of the feedback on it, whose roots are searched for
MAX_ROOTS = 12  # of one such line
MAX_MATRIX = 6  # rows or columns


class LimitError(AtomGraphError):
    """The text is over a limit. The verifier answers `unchecked`, with this as its reason."""


class UnreadError(Exception):
    """An expression has no value that can be found: it is unread, undefined or over a limit."""
