"""Counts in messages. The commands use this without the slow import of the typesetter."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
