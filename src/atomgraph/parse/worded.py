"""Relations that are written in words: "91 is prime", "the remainder when 58 is divided by 9 is 4"."""

import re
from collections.abc import Callable, Iterator

from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.tree import (
    Call,
    Expr,
    Listing,
    Relation,
    Symbol,
    Unread,
    call,
    children,
    is_closed,
    number,
    substitute,
    unknowns,
)
from atomgraph.parse.passages import Mathematics, Passage
from atomgraph.span import Span

_Build = Callable[..., tuple[Expr, str, Expr]]

_OPENERS = ("so", "since", "that", "because", "thus", "but", "as", "hence", "therefore", "number", "then")
_OPENS_CLAUSE = "|".join(
    [
        r"(?<=[.:;?!\n(] .)|(?<=[^⊙⊗⊜] , .)|(?<=[^⊙⊗] , and .)|(?<=\A.)",
        *(rf"(?<=\b{word} .)" for word in _OPENERS),
    ]
)
# Each part starts with a plain character, which lets a search skip ahead.
_PARTS = {
    # A number that is the subject of its clause, and not the end of "the digit sum of 18".
    "SUBJECT": f"⊙(?:{_OPENS_CLAUSE})",
    "OPENS": f"(?:{_OPENS_CLAUSE})",
    "THE": r"the(?<!\wthe)(?<!\b(?:in|of|by) the)(?<!plus the)(?<!(?:times|minus) the)(?<![⊙⊗] and the)",
    "LIST": r"⊙(?<![⊙⊗⊜] , ⊙)(?: (?:, )?(?:,|and) ⊙)++",
    "IS": r"(?:is|equals|is\ equal\ to|gives|gives\ us|yields|is\ just|is\ also)(?:\ :)?(?:\ \n)?",
    "ALSO": r"(?:(?:also|indeed|clearly|already|itself|evenly|exactly)\ )?",
    # Nothing follows that could change what was said: "is 3 more than ...".
    "END": r"(?=\ (?:[.;:!)\n(]|,\ (?![⊙⊗]|and\ [⊙⊗]|or\ [⊙⊗])|(?:and|but|so|since|because|which|as)\ (?![⊙⊗]\ [.,]))|\Z)",
}


def _member(kind: str, sign: str) -> _Build:
    return lambda value: (value, sign, Call(kind))


def _put_in(value: Expr, equation: Expr) -> tuple[Expr, str, Expr]:
    """The equation, or the polynomial set to zero, with x = 3 put in."""
    sides = equation.sides if isinstance(equation, Relation) else (equation, number(0))
    letter, *_, root = children(value)
    if not isinstance(letter, Symbol) or len(sides) > 2:
        return Unread(), "=", Unread()
    return substitute(sides[0], {letter: root}), "=", substitute(sides[1], {letter: root})


def _is_worth(old: Expr, new: Expr) -> tuple[Expr, str, Expr]:
    """`new` may go on as an equation: "..., which simplifies to √625 = 25"."""
    return old, "=", new.sides[0] if isinstance(new, Relation) and is_closed(new) and is_closed(old) else new


def _counted(*values: Expr) -> tuple[Expr, str, Expr]:
    """±3 counts twice."""
    return number(sum(len(signs_chosen(value)) for value in values[:-1])), "#", values[-1]


_TEMPLATES: list[tuple[str, _Build]] = [
    (
        r"⊗(?:OPENS|(?<=factors ⊗)|(?<=factor ⊗)|(?<=polynomial ⊗)|(?<=quadratic ⊗))(?: (?:, )?(?:,|and) ⊗)* (?:(?:is|are) (?:all |both |each |already )?(?:monic )?(?:polynomials? with integer coefficients )?(?:and |that )?)?(?:(?:is |are )?irreducible|(?:cannot|can't) be (?:further )?factored|do(?:es)? not factor)(?! (?:as|into|out|using|by|in the same|with|from))",
        lambda *polynomials: (Listing(polynomials, "{}"), "⊂", Call("irreducibles")),
    ),
    (
        r"LIST (?:[.,] )?(?:\n )*(?:counting (?:these|them)(?: \w+)? , (?:we (?:find|see|get) (?:that )?)?there are|which is|that is|that makes|(?:so|thus|therefore) (?:, )?there are) ⊙ (?:of them|of these|in (?:all|total)|such \w+|numbers|values|terms)END",
        _counted,
    ),
    (
        r"(?:rewrite|write|factor|express|expand|simplify|rewriting|factoring) [⊙⊗] (?:as|into|to get) [⊙⊗]END",
        _is_worth,
    ),
    (
        r"[⊙⊗]OPENS (?:can be (?:re)?(?:written|factored|expressed|simplified) (?:as|into|to)|factors (?:as|into)|simplifies to|expands to|is the same as|is equal to|equals) [⊙⊗]END",
        _is_worth,
    ),
    (
        r"⊙(?:OPENS|(?<=\bis ⊙)|(?<=\bget ⊙)|(?<=\bhave ⊙)) (?:, )?which (?:simplifies to|reduces to|equals|is equal to|evaluates to|is) [⊙⊜]END",
        _is_worth,
    ),
    (r"SUBJECT is ALSO(?:divisible by|a multiple of) ⊙END", lambda n, d: (d, "∣", n)),
    (r"SUBJECT (?:is not|isn't) ALSO(?:divisible by|a multiple of) ⊙END", lambda n, d: (d, "∤", n)),
    (r"SUBJECT (?:is ALSOa (?:factor|divisor) of|ALSOdivides) ⊙END", lambda d, n: (d, "∣", n)),
    (
        r"SUBJECT (?:is not a (?:factor|divisor) of|does not divide|doesn't divide) ⊙END",
        lambda d, n: (d, "∤", n),
    ),
    (r"SUBJECT (?:, which )?is ALSO(?:prime|a prime(?: number)?)END", _member("primes", "∈")),
    (r"SUBJECT (?:is not|isn't) (?:prime|a prime(?: number)?)END", _member("primes", "∉")),
    (r"SUBJECT is ALSOa perfect squareEND", _member("squares", "∈")),
    (r"SUBJECT (?:is not|isn't) a perfect squareEND", _member("squares", "∉")),
    (r"SUBJECT is ALSOa perfect cubeEND", _member("cubes", "∈")),
    (r"SUBJECT (?:is not|isn't) a perfect cubeEND", _member("cubes", "∉")),
    (r"SUBJECT is ALSO(?:even|an even number)END", lambda n: (number(2), "∣", n)),
    (r"SUBJECT is ALSO(?:odd|an odd number)END", lambda n: (number(2), "∤", n)),
    (r"SUBJECT and ⊙ are (?:relatively prime|coprime)END", lambda a, b: (call("gcd", a, b), "=", number(1))),
    (
        r"THE remainder (?:when|of) (?:(?:we |i )?divid(?:e|ing) )?⊙ (?:(?:when |is )?divided )?by ⊙ (?:, which )?IS ⊙END",
        lambda n, d, r: (call("mod", n, d), "=", r),
    ),
    (
        r"⊙(?:OPENS|(?<=dividing ⊙)) (?:(?:is )?divided )?by ⊙ (?:, the remainder is|(?:leaves|gives|has) (?:a )?remainder(?: of)?) ⊙END",
        lambda n, d, r: (call("mod", n, d), "=", r),
    ),
    (
        r"SUBJECT (?:leaves|gives|has) (?:a )?remainder (?:of )?⊙ (?:when (?:it is )?divided by|upon division by|modulo) ⊙END",
        lambda n, r, d: (call("mod", n, d), "=", r),
    ),
    (
        r"SUBJECT divided by ⊙ IS ⊙ (?:, )?(?:with )?(?:a )?remainder (?:of )?⊙END",
        lambda n, d, q, r: (n, "=", call("+", call("*", d, q), r)),
    ),
    (
        r"THE (?:greatest|highest) common (?:divisor|factor) (?:\( \S+ \) )?of LIST (?:, which )?IS ⊙END",
        lambda *values: (call("gcd", *values[:-1]), "=", values[-1]),
    ),
    (
        r"THE (?:least|lowest) common multiple (?:\( \S+ \) )?of LIST (?:, which )?IS ⊙END",
        lambda *values: (call("lcm", *values[:-1]), "=", values[-1]),
    ),
    (r"THE prime factorization of ⊙ (?:, which )?IS ⊙END", lambda n, product: (n, "=", product)),
    (
        r"THE (?:positive )?(?:integer )?(?:divisors|factors) of ⊙ (?:, which )?are (?:: )?(?:\n )?LIST(?= [.\n]|\Z)",
        lambda n, *listed: (call("divisors", n), "=", Listing(listed, "{}")),
    ),
    (
        r"there are ⊙ (?:positive )?(?:integers|whole numbers|numbers) (?:from ⊙ to|between ⊙ and) ⊙ (?:[,(] )?inclusive(?: [)])?END",
        lambda count, low, high: (call("+", high, call("-", low), number(1)), "=", count),
    ),
    (
        r"LIST (?:[.,] )?(?:\n )?(?:the sum of these (?:numbers|values|divisors|factors)|their sum|and their sum) IS ⊙END",
        lambda *values: (call("+", *values[:-1]), "=", values[-1]),
    ),
    (
        r"THE (?:two |three )?(?:roots|solutions) (?:(?:of|to) (?:this|the) (?:quadratic )?(?:equation|quadratic) )?are LIST(?= [.\n]|\Z)",
        lambda *roots: (Call("roots"), "∋", Listing(roots, "{}")),
    ),
    (
        r"⊜ is (?:indeed )?a (?:root|zero|solution) (?:of|to) (?:the (?:equation|polynomial) )?[⊗⊜]END",
        _put_in,
    ),
    (
        r"[⊙⊗](?:(?<=[:\n] .)|(?<=\bis .)|(?<=\bget .)|(?<=\bhave .)) (?:[.,] )?(?:\n )*(?:(?:combining like terms|simplifying) , )?(?:(?:this|which) (?:further )?(?:simplifies|reduces|evaluates) (?:further )?to|we get)(?<!\n we get) (?:: )?(?:\n )*[⊙⊗]END",
        lambda a, b: (a, "=", b),
    ),
]


def _compiled(template: str) -> re.Pattern[str]:
    for name, pattern in _PARTS.items():
        template = template.replace(name, pattern)
    return re.compile(template)


_PATTERNS = [(_compiled(template), build) for template, build in _TEMPLATES]


def find_worded(text: Mathematics) -> Iterator[Passage]:
    """Each stands in the wording where its last part does."""
    by_place = {passage.at: passage for passage in text.passages}
    for pattern, build in _PATTERNS:
        for found in pattern.finditer(text.wording):
            parts = [by_place[at] for at in range(*found.span()) if at in by_place]
            left, sign, right = build(*(part.expr for part in parts))
            if isinstance(right, Relation) or (sign == "=" and unknowns(left) != unknowns(right)):
                continue
            span = Span(parts[0].span.start, parts[-1].span.end)
            yield Passage(
                Relation((left, right), (sign,), span=span), span, False, found.end() - 1, in_words=True
            )


# ruff: noqa: E501
