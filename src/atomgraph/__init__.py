"""Verify step-by-step math solutions: find the first error, and say why."""

from atomgraph.answers.grading import Grade, grade, same_answer
from atomgraph.errors import AtomGraphError
from atomgraph.report import Report, Verdict
from atomgraph.sample import Sample
from atomgraph.verifier import Verifier, verify

__version__ = "0.3.0"
__all__ = [
    "AtomGraphError",
    "Grade",
    "Report",
    "Sample",
    "Verdict",
    "Verifier",
    "grade",
    "same_answer",
    "verify",
]
