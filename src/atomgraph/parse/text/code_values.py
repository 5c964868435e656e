"""The numbers and names that stand in a program or its output, found by their look alone."""

import re
from collections.abc import Iterator
from decimal import Context
from fractions import Fraction
from typing import NamedTuple

from atomgraph.parse.text.code import CodeBlock
from atomgraph.span import Span

# In a tool call's JSON, a line break is written as \n.
_STARTS_A_WORD = r"(?:(?<![\w.\\])|(?<=\\n))"
_DIGITS = r"(?:[0-9]{1,100}+(?:\.[0-9]{1,100}+)?|\.[0-9]{1,100}+)(?:[eE][-+]?[0-9]{1,2})?"
_GROUPED = r"(?<![\[(,])[0-9]{1,3}(?:,[0-9]{3}){1,30}(?:\.[0-9]{1,100})?(?!,[0-9])"
_PRINTED = re.compile(
    rf"""{_STARTS_A_WORD} (?: Fraction\( (?P<top>-?[0-9]{{1,100}}),\ (?P<bottom>[1-9][0-9]{{0,99}}) \)
      | (?P<digits> -? (?: {_GROUPED} | {_DIGITS} ) )
        (?: /(?P<divisor>[1-9][0-9]{{0,99}}) )? (?![0-9]) )""",
    re.VERBOSE,
)
_REMARK = r'''""".*?(?:"""|\Z)|\'\'\'.*?(?:\'\'\'|\Z)|\#(?:(?!\\n)[^\n])*+'''
_IN_PROGRAM = re.compile(
    rf"{_REMARK}|{_STARTS_A_WORD}"
    rf"(?:(?P<number>{_DIGITS})(?![0-9])|(?P<name>[^\W\d]\w*+)(?P<is_set> ?=(?!=))?)",
    re.DOTALL,
)
_FLOAT = Context(prec=13)  # past this, a float's digits are noise: 126.58999999999999


class CodeNumber(NamedTuple):
    value: Fraction
    span: Span


class CodeName(NamedTuple):
    name: str
    span: Span
    is_set: bool


def printed_numbers(output: CodeBlock, text: str) -> list[CodeNumber]:
    start = output.body.start  # a word may run up to it, so the body is searched alone
    return [
        CodeNumber(_value(found), Span(start + found.start(), start + found.end()))
        for found in _PRINTED.finditer(output.body.of(text))
    ]


def _value(found: re.Match[str]) -> Fraction:
    digits = (found["top"] or found["digits"]).replace(",", "")
    value = (
        Fraction(_FLOAT.create_decimal(digits)) if digits.rstrip("0").partition(".")[2] else Fraction(digits)
    )
    return value / int(found["bottom"] or found["divisor"] or 1)


def terms_of(program: CodeBlock, text: str) -> Iterator[CodeNumber | CodeName]:
    """Comments and docstrings are left out, as they often quote the problem."""
    for found in _IN_PROGRAM.finditer(text, *program.body):
        if found["number"]:
            yield CodeNumber(Fraction(found["number"]), Span(*found.span()))
        elif found["name"]:
            yield CodeName(found["name"], Span(*found.span("name")), bool(found["is_set"]))
