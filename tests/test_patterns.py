"""Python 3.11 can raise SystemError for a group that captures inside a possessive repeat."""

import gc
import re
from re import _parser

import atomgraph  # noqa: F401 (it compiles the patterns)
from atomgraph.language.cues import Cue


def captures_in_a_possessive_repeat(node, is_inside=False):
    if isinstance(node, _parser.SubPattern):
        return any(
            (is_inside and str(kind) == "SUBPATTERN" and value[0])
            or captures_in_a_possessive_repeat(value, is_inside or str(kind) == "POSSESSIVE_REPEAT")
            for kind, value in node.data
        )
    parts = node if isinstance(node, tuple | list) else ()
    return any(captures_in_a_possessive_repeat(part, is_inside) for part in parts)


def test_the_audit_sees_the_fault():
    assert captures_in_a_possessive_repeat(_parser.parse("(?:a|(b))*+"))
    assert not captures_in_a_possessive_repeat(_parser.parse("((?:a|b)*+)"))


def test_no_pattern_captures_in_a_possessive_repeat():
    modules = [each for each in gc.get_objects() if type(each) is type(re)]
    values = [v for m in modules if m.__name__.startswith("atomgraph") for v in vars(m).values()]
    cues = [each.regex for each in gc.get_objects() if type(each) is Cue]
    patterns = {*cues, *(value for value in values if isinstance(value, re.Pattern))}
    assert len(patterns) > 50
    faulty = [
        p.pattern for p in patterns if captures_in_a_possessive_repeat(_parser.parse(p.pattern, p.flags))
    ]
    assert faulty == []
