"""The number that stands for each member of the parser's and the checks' enums.

Stored weights were trained on these numbers, so none may change. A new member takes the number of the one
that it is most like.
"""

from atomgraph.checks.evidence import Outcome
from atomgraph.graph import AtomKind
from atomgraph.linking.reasoning import Origin
from atomgraph.parse.prose.syntax import Form

KINDS = {
    AtomKind.QUESTION: 1,
    AtomKind.GIVEN: 2,
    AtomKind.STATEMENT: 3,
    AtomKind.OUTPUT: 3,
    AtomKind.COMPUTATION: 4,
    AtomKind.ANSWER: 5,
}
OPERAND = 6  # the kind of a node that is no atom

FORMS = {Form.DIGITS: 1, Form.FRACTION: 2, Form.WORDS: 3, Form.MULTIPLIER: 4, Form.LABEL: 5}
ORIGINS = {
    Origin.SOURCE: 1,
    Origin.CONVERTED: 2,
    Origin.COMMON: 3,
    Origin.MENTAL: 4,
    Origin.ALGEBRA: 5,
    Origin.UNKNOWN: 6,
}
OUTCOMES = {Outcome.EXACT: 1, Outcome.REREAD: 2, Outcome.ROUNDED: 3, Outcome.UNREAD: 4, Outcome.FAILS: 5}
