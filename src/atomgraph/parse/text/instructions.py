"""What prompts add to a problem to say how to answer. Its TeX would make a story look like algebra."""

import re

_INSTRUCTION = re.compile(
    r"""(?:Please\ |Let's\ |Let\ us\ |Remember\ to\ )?
    (?:(?:reason|think)\ step[ -]by[ -]step(?:,?\ and\ |\.\ ))?
    \b(?:put|output|give|write|place|enclose|return|provide)\ (?:your|the)\ (?:final\ )?answer
    \ (?:in|within|inside|after)\ [$"`]?(?:\\boxed\ ?\{\ ?\}|\#\#\#\#)[$"`]?\.?\s*""",
    re.IGNORECASE | re.VERBOSE,
)


def without_instructions(problem: str) -> str:
    """They become spaces, so that spans still point into the problem as given."""
    if "boxed" not in problem and "####" not in problem:
        return problem
    return _INSTRUCTION.sub(lambda instruction: " " * len(instruction[0]), problem)
