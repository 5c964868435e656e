"""What prompts add to a problem to say how to answer. Its TeX would make a story look like algebra."""

from atomgraph.language.english import English


def without_instructions(problem: str) -> str:
    """They become spaces, so that spans still point into the problem as given."""
    if "boxed" not in problem and "####" not in problem:
        return problem
    return English.instruction.regex.sub(lambda instruction: " " * len(instruction[0]), problem)
