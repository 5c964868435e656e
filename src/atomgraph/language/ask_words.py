"""How a competition problem asks for the value of one expression. The patterns are for wording."""

import re
from typing import ClassVar

from atomgraph.language.cues import Cue, word_set


class AskWords:
    # Any other word may change what is asked, or how the symbols are meant.
    plain = word_set(
        """a all an and answer are as be by calculate commas common complex compute constant constants
        determine does enter equation equations evaluate exact expand express expression factor find
        following for form fraction fully function functions given greatest if in integer integers is
        largest least let negative nonnegative nonzero number numbers of positive possible radical real
        satisfies satisfy satisfying separated simplest simplified simplify smallest solution solutions
        solve such suppose system terms that the then value values what when where which whole with your
        completely product sum quotient factorise factorize remainder divided units ones digit divisor
        multiple"""
    )
    verb = (
        r"\b(?P<verb>find|compute|evaluate|calculate|determine|what is|simplify|expand|factori[sz]e|factor"
        r"|solve for|for what)"
    )
    _kind = (
        r"(?:(?:the|all|least|smallest|greatest|largest|positive|negative|real|possible|exact|whole|following"
        r"|integers?|numbers?|values? of|expression|completely|fully|and simplify|[:\n]) )*"
    )
    ends = (
        r"(?= (?:[.?:\n]|, (?![⊙⊗])|if|when|such|with|for|that|satisf|given|where|in simplest|as a|does|is"
        r"|completely))"
    )
    asks = Cue(rf"{verb} {_kind}(?:the (?:sum|product|quotient) (?:: )?(?:\n )?)?(?P<wanted>[⊙⊗]){ends}")
    solve = re.compile(
        r"[ \n]*solve (?:(?:the )?(?:following )?(?:(?:simultaneous |system of )?equations?|system) )?"
        r"(?:[:\n] )*⊜(?: (?:(?:[,;\n]|and) )+⊜)*(?: simultaneously)?[ .\n]*"
    )
    isolate = re.compile(
        r"[ \n]*(?:make (?P<first>⊗) the subject of (?:the formula )?(?:[:\n] )*⊜"
        r"|(?:solve|rearrange) ⊜ (?:for|to make) (?P<last>⊗)(?: the subject)?)[ .\n]*"
    )
    bases = {"binary": 2, "octal": 8} | {
        f"base {word}": base
        for base, word in enumerate(
            ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2
        )
    }
    _base = f"(?:base ⊙|{'|'.join(bases)})"
    convert = re.compile(
        r"[ \n]*(?:(?:convert|express|write|find|compute|evaluate|add|subtract|multiply|what is) )?"
        rf"(?:the (?P<first>{_base}) (?:representation|equivalent) of )?"
        rf"(?P<named>the {_base} number )?(?P<wanted>⊙)"
        r"(?: (?:to|into|in|as|is equal to (?:what|which)|(?:[.?\n] )*(?:express|write|give) your answer in)"
        rf" (?:a |number in )?(?P<last>{_base})(?: integer| number)?)?[ .?\n]*"
    )
    changes_the_ask = re.compile(
        r"\b(?:(?:sum|product) of|remainder|digit|divisor|multiple|the form|a factor|function of)\b"
    )
    of_integers: ClassVar = {
        "remainder when ⊙ is divided by ⊙": "mod",
        "(?:units|ones) digit of ⊙": "last digit",
        "greatest common (?:divisor|factor) of ⊙ and ⊙": "gcd",
        "least common multiple of ⊙ and ⊙": "lcm",
    }
    rewriting = ("simplify", "expand", "factor")
    also_simplify, what_is = "and simplify", "what is ⊙"
