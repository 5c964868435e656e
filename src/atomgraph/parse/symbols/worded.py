"""Relations that are written in words: "91 is prime", "the remainder when 58 is divided by 9 is 4".

Each template is matched against the wording, in which ⊙ is a value, ⊗ an expression and ⊜ a relation.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from atomgraph.maths.readings import signs_chosen
from atomgraph.maths.tree import (
    Call,
    Expr,
    Listing,
    Number,
    Relation,
    Symbol,
    Unread,
    bare,
    call,
    children,
    has_call,
    is_closed,
    number,
    substitute,
    unknowns,
)
from atomgraph.parse.symbols.passages import Mathematics, Passage
from atomgraph.span import Span

_Sides = tuple[Expr, str, Expr]
_Build = Callable[..., _Sides]


def _after(words: str) -> str:
    """Holds just past a mark that follows one of the words."""
    return "|".join(rf"(?<=\b{word} .)" for word in words.split())


_OPENS_CLAUSE = r"(?<=[.:;?!\n(] .)|(?<=[^⊙⊗⊜] , .)|(?<=[^⊙⊗] , and .)|(?<=\A.)|" + _after(
    "so since that because thus but as hence therefore number then"
)
# Parts of templates. Each starts with a plain character where it can, which lets a search skip ahead.
_PARTS = {
    # The subject of a clause, and not the end of "the digit sum of 18".
    "<n>": f"⊙(?:{_OPENS_CLAUSE})",
    "<subject>": f"[⊙⊗](?:{_OPENS_CLAUSE}|{_after('expression polynomial quadratic numerator denominator')})",
    "<subjects>": f"⊙(?:{_OPENS_CLAUSE})(?:<and> ⊙)++ are (?:both |all )?",
    "<range>": "(?:between ⊙ and|from ⊙ to) ⊙(?: , inclusive ,| inclusive)?",
    "<result>": f"[⊙⊗](?:{_OPENS_CLAUSE}|{_after('is get have gives')}|(?<=divisible by .))",
    "<polynomials>": f"⊗(?:{_OPENS_CLAUSE}|{_after('factor factors polynomial quadratic')})(?:<and> ⊗)*",
    "<the>": r"the(?<!\wthe)(?<!\b(?:in|of|by) the)(?<!plus the)(?<!(?:times|minus) the)(?<![⊙⊗] and the)",
    "<list>": r"⊙(?<![⊙⊗⊜] , ⊙)(?:<and> ⊙)++",
    "<and>": " (?:, )?(?:,|and)",
    "<is>": r"(?:, which )?(?:is|equals|is equal to|gives|gives us|yields|is just|is also)<colon>",
    "<colon>": r"(?: :)?(?: \n)*",
    "<stop>": r"(?: [.,])?(?: \n)*",
    "<also>": "(?:(?:also|indeed|clearly|already|itself|evenly|exactly) )?",
    "<not>": "(?:is not|isn't)",
    "<remainder>": "(?:a )?remainder(?: of)?",
    "<short>": r"(?:\( \S+ \) )?",
    "<unfactorable>": "(?:irreducible|(?:cannot|can't) be (?:further )?factored|do(?:es)? not factor)"
    "(?! (?:as|into|out|using|by|in the same|with|from))",
    "<full stop>": r"(?= [.\n]|\Z)",
    # Nothing follows that could change what was said: "is 3 more than ...".
    "<end>": r"(?= (?:[.;:!)\n(]|, (?!(?:and |or )?[⊙⊗])"
    r"|(?:and|but|so|since|because|which|as) (?![⊙⊗] [.,]))|\Z)",
}


def _is_a(kind: str, sign: str = "∈") -> _Build:
    return lambda value: (value, sign, Call(kind))


def _of_all(operation: str) -> _Build:
    return lambda *values: (call(operation, *values[:-1]), "=", values[-1])


def _is_worth(old: Expr, new: Expr) -> _Sides:
    """`new` may go on as an equation: "..., which simplifies to √625 = 25"."""
    if isinstance(old, Number) and has_call(new, "%"):
        return Unread(), "=", Unread()  # "4, which is 25%"
    return old, "=", new.sides[0] if isinstance(new, Relation) and is_closed(new) else new


def _are_irreducible(first: Expr, *rest: Expr) -> _Sides:
    """Of the polynomials listed, or of the factors that an equation ends on."""
    product = first.sides[-1] if isinstance(first, Relation) else None
    factors = map(bare, children(product)) if isinstance(product, Call) and product.name == "implicit" else ()
    return Listing(tuple(factors) if product else (first, *rest), "{}"), "⊂", Call("irreducibles")


def _with_remainder(division: Expr, remainder: Expr) -> _Sides:
    """100 ÷ 7 = 14 remainder 2."""
    match tuple(map(bare, children(division))):
        case Call("/" | "frac", (dividend, divisor)), Number(places=0) as quotient if isinstance(
            remainder, Number
        ):
            return call("+", call("*", divisor, quotient), remainder), "=", dividend
    return Unread(), "=", Unread()


def _is_product(whole: Expr, product: Expr) -> _Sides:
    """ "12 is 2² × 3". With any other right side, "is" may only describe."""
    is_factored = isinstance(whole, Number) and isinstance(product, Call) and product.name in ("*", "^")
    return (whole, "=", product) if is_factored else (Unread(), "=", Unread())


def _counted(*values: Expr) -> _Sides:
    """±3 counts twice."""
    return number(sum(len(signs_chosen(value)) for value in values[:-1])), "#", values[-1]


def _put_in(value: Expr, equation: Expr) -> _Sides:
    """The equation, or the polynomial set to zero, with x = 3 put in."""
    sides = equation.sides if isinstance(equation, Relation) else (equation, number(0))
    letter, *_, root = children(value)
    if not isinstance(letter, Symbol) or len(sides) > 2:
        return Unread(), "=", Unread()
    return substitute(sides[0], {letter: root}), "=", substitute(sides[1], {letter: root})


# By a few letters that the wording must hold for any of them to match.
_TEMPLATES: dict[str, dict[str, _Build]] = {
    "divisible|multiple of ⊙|multiples of ⊙": {
        "<n> is <also>(?:divisible by|a multiple of) ⊙<end>": lambda n, d: (d, "∣", n),
        "<subjects>(?:divisible by|multiples of) ⊙<end>": lambda *n: (n[-1], "∣", call("gcd", *n[:-1])),
        "<n> <not> <also>(?:divisible by|a multiple of) ⊙<end>": lambda n, d: (d, "∤", n),
    },
    "factor of ⊙|divisor of ⊙|divides ⊙|divide ⊙": {
        "<n> (?:is <also>a (?:factor|divisor) of|<also>divides) ⊙<end>": lambda d, n: (d, "∣", n),
        "<n> (?:<not> a (?:factor|divisor) of|does(?: not|n't) divide) ⊙<end>": lambda d, n: (d, "∤", n),
    },
    "prime": {
        "<n> (?:, which )?is <also>(?:prime|a prime(?: number)?)<end>": _is_a("primes"),
        "<subjects>(?:primes?|prime numbers)<end>": lambda *n: (Listing(n, "{}"), "∈", Call("primes")),
        "<n> <not> (?:prime|a prime(?: number)?)<end>": _is_a("primes", "∉"),
        "<n> and ⊙ are (?:relatively |co)prime<end>": lambda a, b: _of_all("gcd")(a, b, number(1)),
    },
    "prime factori": {
        "<the> prime factori[sz]ation of ⊙ <is> ⊙<end>": _is_worth,
    },
    "a perfect": {
        "<n> is <also>a perfect square<end>": _is_a("squares"),
        "<n> <not> a perfect square<end>": _is_a("squares", "∉"),
        "<n> is <also>a perfect cube<end>": _is_a("cubes"),
        "<n> <not> a perfect cube<end>": _is_a("cubes", "∉"),
    },
    " even| odd": {
        "<n> is <also>(?:even|an even number)<end>": lambda n: (number(2), "∣", n),
        "<n> is <also>(?:odd|an odd number)<end>": lambda n: (number(2), "∤", n),
    },
    "remainder": {
        "<the> remainder (?:when|of) (?:(?:we |i )?divid(?:e|ing) )?⊙ (?:(?:when |is )?divided )?by ⊙ <is> ⊙"
        "<end>": _of_all("mod"),
        "(?:<n>|dividing ⊙) (?:(?:is )?divided )?by ⊙ (?:, the remainder is|(?:leaves|gives|has) <remainder>)"
        " ⊙<end>": _of_all("mod"),
        "<n> (?:leaves|gives|has) <remainder> ⊙ (?:when (?:it is )?divided by|upon division by|modulo) ⊙"
        "<end>": lambda n, r, d: (call("mod", n, d), "=", r),
        "(?:<n> divided|dividing ⊙) by ⊙ <is> (?:a quotient of )?⊙ (?:, )?(?:with |and )?<remainder> ⊙"
        "<end>": (lambda n, d, q, r: (call("+", call("*", d, q), r), "=", n)),
    },
    "est common|ast common": {
        "<the> (?:greatest|highest) common (?:divisor|factor) <short>of <list> <is> ⊙<end>": _of_all("gcd"),
        "<the> (?:least|lowest) common multiple <short>of <list> <is> ⊙<end>": _of_all("lcm"),
    },
    "gcd of|gcf of|hcf of|lcm of": {
        "<the> (?:gcd|gcf|hcf) of <list> <is> ⊙<end>": _of_all("gcd"),
        "<the> lcm of <list> <is> ⊙<end>": _of_all("lcm"),
    },
    "divisors of ⊙|factors of ⊙": {
        "<the> (?:positive )?(?:integer )?(?:divisors|factors) of ⊙ (?:, which )?are<colon> <list>"
        "<full stop>": lambda n, *listed: (call("divisors", n), "=", Listing(listed, "{}")),
    },
    "divisors|factors": {
        "<n> has (?:exactly )?⊙ (?:positive (?:integer )?(?:divisors|factors))<end>": _of_all(
            "the number of divisors"
        ),
    },
    "prime factors of|primes less than|primes below|prime numbers less": {
        "<the> (?:distinct )?prime factors of ⊙ are<colon> <list><full stop>": (
            lambda n, *listed: (call("some divisors", n), "=", Listing(listed, "{}"))
        ),
        "<the> prime(?:s| numbers) (?:less than|below) ⊙ are<colon> <list><full stop>": (
            lambda n, *listed: (call("primes between", number(1), n), "=", Listing(listed, "{}"))
        ),
    },
    "sum of|mean of|average of": {
        "<the> (?:sum of (?:the|its) digits|digit sum) of ⊙ <is> ⊙<end>": _of_all("the digit sum"),
        "<the> sum of (?=⊙ , )<list> <is> ⊙<end>": _of_all("+"),
        "<the> (?:mean|average) of <list> <is> ⊙<end>": _of_all("the mean"),
    },
    " elements": {
        "<the> set ⊙ has ⊙ elements<end>": lambda listed, count: _counted(*{*children(listed)}, count)
    },
    "⊜ r|⊜ with|⊜ , with": {"⊜ (?:, )?(?:r|(?:with )?<remainder>) ⊙<end>": _with_remainder},
    "between ⊙|from ⊙": {
        "<the> (?:possible |positive )?multiples of ⊙ <range> are<colon> <list><full stop>": (
            lambda n, a, b, *listed: (call("multiples between", a, b, n), "=", Listing(listed, "{}"))
        ),
        r"(?:<the>|there are (?:only )?\w+) prime(?:s| numbers) <range> (?:are|:)<colon> <list><full stop>": (
            lambda a, b, *listed: (call("primes between", a, b), "=", Listing(listed, "{}"))
        ),
    },
    "inclusive": {
        "there are ⊙ (?:positive |whole )?(?:integers|numbers) (?:from ⊙ to|between ⊙ and) ⊙ (?:[,(] )?"
        "inclusive(?: [)])?<end>": lambda count, a, b: (call("+", b, call("-", a), number(1)), "=", count),
    },
    "sum of these|their sum": {
        "<list><stop> (?:the sum of these (?:numbers|values|divisors|factors)|(?:and )?their sum) <is> ⊙"
        "<end>": _of_all("+"),
    },
    "there are ⊙|is ⊙|makes ⊙": {
        r"<list><stop> (?:counting (?:these|them)(?: \w+)? , (?:we (?:find|see|get) (?:that )?)?there are"
        "|which is|that is|that makes|(?:so|thus|therefore) (?:, )?there are) ⊙"
        r" (?:of them|of these|in (?:all|total)|such \w+|numbers|values|terms)<end>": _counted,
    },
    "root|solution|zero": {
        "<the> (?:two |three )?(?:roots|solutions) (?:(?:of|to) (?:this|the) (?:quadratic|equation) )?are"
        " <list><full stop>": lambda *roots: (Call("roots"), "∋", Listing(roots, "{}")),
        "<the> (?:roots|solutions) (?:of|to) (?:the equation )?⊜ are <list><end>": (
            lambda _, *roots: (Call("roots"), "∋", Listing(roots, "{}"))
        ),
        "⊜ is <also>a (?:root|zero|solution) (?:of|to) (?:the (?:equation|polynomial) )?[⊗⊜]<end>": _put_in,
    },
    "irreducible|factored|not factor": {
        r"[⊗⊜](?:<and> ⊗)*<stop> (?:each of )?these (?:factors|polynomials)(?: [\w ]{0,60} and)?"
        " (?:is |are )?(?:all )?<unfactorable>": _are_irreducible,
        "<polynomials> (?:(?:is|are) (?:all |both |each |already )?(?:monic )?"
        "(?:polynomials? with integer coefficients )?(?:and |that )?)?"
        "(?:is |are )?<unfactorable>": _are_irreducible,
    },
    "⊙ as|⊗ as|⊙ into|⊗ into|to get": {
        "(?:(?:re)?writ|factor|express|expand|simplify)(?:e|ing)? [⊙⊗] (?:as|into|to get) [⊙⊗]"
        "<end>": _is_worth,
    },
    "⊙ is ⊙": {"<n> is ⊙<end>": _is_product},
    "can be|factors|expands|simplifies|reduces|evaluates|equal|same as|which is": {
        "<subject> (?:can be (?:re)?(?:written|factored|expressed|simplified) (?:as|into|to)"
        "|factors (?:as|into)|(?:simplifies|expands|is equal) to|is the same as|equals) [⊙⊗]<end>": _is_worth,
        "<result> (?:, )?which (?:equals|is equal to|is) [⊙⊜]<end>": _is_worth,
        "<result><stop> (?:(?:combining like terms|simplifying) , )?(?:this|which) (?:further )?"
        "(?:simplifies|reduces|evaluates) (?:further )?to<colon> [⊙⊗⊜]<end>": _is_worth,
    },
}


def find_worded(text: Mathematics) -> Iterator[Passage]:
    """Each stands in the wording where its last word does."""
    by_place = {passage.at: passage for passage in text.passages}
    for cues, templates in _TEMPLATES.items() if by_place else ():
        if not any(cue in text.wording for cue in cues.split("|")):
            continue
        for template, build in templates.items():
            for found in _compiled(template).finditer(text.wording):
                parts = [by_place[at] for at in range(*found.span()) if at in by_place]
                left, sign, right = build(*(part.expr for part in parts))
                if not isinstance(right, Relation | Unread) and (
                    sign != "=" or unknowns(left) == unknowns(right)
                ):
                    span = Span(parts[0].span.start, parts[-1].span.end)
                    relation = Relation((left, right), (sign,), span=span)
                    yield Passage(relation, span, False, found.end() - 1, words=len(found[0]) - 1)


@cache
def _compiled(template: str) -> re.Pattern[str]:
    for name, pattern in _PARTS.items():
        template = template.replace(name, pattern)
    return re.compile(template)
