"""English, and with it the list of meanings that any language may give words for.

Cues for wording see the text in lower case and without markup, with a space round each word and mark, and
with ⊜ for a relation, ⊙ for a value and ⊗ for an expression.
"""

from typing import ClassVar

from atomgraph.language.cues import Cue, after, any_of, word_set


class English:
    # ---- Classes of words, for the reader of prose.

    # These start a new clause, so they are never part of a unit such as "sacks of coffee beans".
    clause_words = word_set(
        """and are as be because becomes but equal equals get gets gives had has have hence if is leaves
        leaving makes means or since so that then therefore thus was we were when where which while will
        would"""
    )
    determiners = word_set("a an the his her their its my your our these those this")
    prepositions = word_set("about after at before by during for from in into of on over per than to with")
    function_words = (
        clause_words
        | determiners
        | prepositions
        | word_set(
            """all also altogether been can could did do does each every he him how i it left let many much
            must not now off out she should them there they times together total up what who x you minus plus
            divided multiplied ago old"""
        )
    )
    # These stand between a number and its noun: "5 more apples".
    qualifiers = word_set("additional extra fewer full less more new other remaining such whole")

    # A number after one of these is a name: "Day 3".
    labels = word_set(
        """bag box car case chapter class day days equation game grade group hour item level month months
        option part person phase player room round stage step steps store student team test train trip type
        week weeks year years"""
    )
    # Mathematics in words that the expression parser does not read.
    unread_functions = word_set("choose cos factorial ln log mod modulo pi root sin tan")
    titles = word_set("dr jr mr mrs ms prof st vs")
    abbreviations = word_set("approx etc ft gal hr hrs in lb lbs mi min mins no oz pcs sec sq tbsp tsp yd")

    # ---- Numbers, units and operations.

    # ---- Passages in symbols, and what a problem asks.

    # Any of these in the raw text makes it worth reading for symbols.
    signs_of_symbols = (
        "prime|divis|remainder|common|actor|multiple|perfect| odd| even|inclusive|mod |base|digit|binary"
        "|simplif|root|solutions|sqrt|sin(|cos(|tan(|log|gcd|lcm|of these|their sum|sum of|mean of"
        "|average of|elements| way|nim-|xor|Boolean|ropical"
    )
    # Parts of patterns for the raw text.
    step = "[Ss]tep"
    complex_numbers = "complex|imaginary|unity"
    defining = r"be\b|denote"  # after a letter
    written_i, written_e = "interest", "eccentric"  # quantities that take those letters
    letters_as_words = r"""[Aa](?=[ ]+(?!(?:and|is|or|be|mod|to|in|as|by|from|has)\b)[a-z]{2})
        | (?:gcd|GCD|GCF|HCF|lcm|LCM)(?=[ ]of|\)) | I(?=[ ][a-z]{2})
        | i\.e\. | e\.g\. | [ap]\.m\. | [a-z](?=-[a-z]{3})"""
    # In \text{...}, these stand between two pieces of mathematics, and are no name or unit.
    joining_text = (
        "or|and|so|for|if|where|since|when|because|with|which|but|then|thus|hence|therefore|is|are|as|by"
        r"|gives?|yields?|implies|not|no|does|has|to|from|in|at|i\.e|let|now|remainder|rem|r"
    )

    dash = "minus"  # what stands in the wording for a dash between two formulas
    # Words that work on the expression beside them, which then is not the whole side.
    works_on_next = Cue(
        r"(?:\b(?:times|plus|minus|twice|double|half|negative|over|than|(?:multiplied|divided) by"
        r"|(?:digits?|root|square|cube|half|third|quarter|percent|reciprocal|inverse|power|average|mean|log"
        r"|logarithm|factors?|multiples?|magnitude|modulus|norm|derivative|integral|coefficient|opposite"
        r"|absolute value|conjugate|part|floor|ceiling|sine|cosine|tangent|determinant|remainder|complement"
        r"|supplement|degree|out) of)|(?:gcd|gcf|hcf|lcm|divisor|multiple) of ⊙ and"
        r"|⊙ (?:of|by|choose|into)) $"
    )
    works_on_last = Cue(
        r" (?:times\b(?! [,.])|plus|minus|squared|cubed|divided|multiplied|factorial|choose|over ⊙|percent"
        r"|hundred|thousand|million|billion|dozen|to the (?:power|⊙|\w+ power)|raised|of [⊙⊗]|and a half"
        r"|out of|(?:more|less|greater|fewer) than|in base|base ⊙)"
    )
    numbers_next = any_of("(?:case|term|step|day|row|column|figure|part|option|equation|group|level|round) $")
    # With no verb after it, this takes in the number that follows: "Divisors of 24 = 8".
    noun_phrase = Cue(
        r"(?:(?:so|thus|then|and|the|total) )*(?:number|ways|probability|chance|exponent|power|count|distance"
        r"|radius|length|area|volume|sum|divisors|factors|\w+ zeros) (?:\w+ )?"
        "(?:of|in|to|for|from|that|with) "
    )
    verb = any_of(r"(?:is|are|was|were|be|equals|gives|yields|becomes|has|have|we|i|as|by|equal)\b")
    turns_to_a_part = any_of(r"(?:compute|calculate|evaluate|expand|simplify) [⊙⊗] :[ \n]*$")

    _opens = r"(?<=[.:;?!\n(] .)|(?<=[^⊙⊗⊜] , .)|(?<=[^⊙⊗] , and .)|(?<=\A.)|" + after(
        "so since that because thus but as hence therefore number then"
    )
    # Parts of `worded_relations`. Each starts with a plain character where it can, so a search skips ahead.
    worded_parts: ClassVar = {
        # The subject of a clause, and not the end of "the digit sum of 18".
        "<n>": f"⊙(?:{_opens})",
        "<subject>": f"[⊙⊗](?:{_opens}|{after('expression polynomial quadratic numerator denominator')})",
        "<subjects>": f"⊙(?:{_opens})(?:<and> ⊙)++ are (?:both |all )?",
        "<range>": "(?:between ⊙ and|from ⊙ to) ⊙(?: , inclusive ,| inclusive)?",
        "<result>": f"[⊙⊗](?:{_opens}|{after('is get have gives')}|(?<=divisible by .))",
        "<polynomials>": f"⊗(?:{_opens}|{after('factor factors polynomial quadratic')})(?:<and> ⊗)*",
        "<the>": r"the(?<!\wthe)(?<!\b(?:in|of|by) the)(?<!plus the)(?<!(?:times|minus) the)"
        "(?<![⊙⊗] and the)",
        "<are>": "are<colon> <list><full stop>",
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
    # Templates and their meanings, under a few letters that the wording must hold for any of them to match.
    worded_relations: ClassVar = {
        "divisible|multiple of ⊙|multiples of ⊙": {
            "<n> is <also>(?:divisible by|a multiple of) ⊙<end>": "multiple",
            "<subjects>(?:divisible by|multiples of) ⊙<end>": "multiple",
            "<n> <not> <also>(?:divisible by|a multiple of) ⊙<end>": "no multiple",
        },
        "factor of ⊙|divisor of ⊙|divides ⊙|divide ⊙": {
            "<n> (?:is <also>a (?:factor|divisor) of|<also>divides) ⊙<end>": "divisor",
            "<n> (?:<not> a (?:factor|divisor) of|does(?: not|n't) divide) ⊙<end>": "no divisor",
        },
        "prime": {
            "<n> (?:, which )?is <also>(?:prime|a prime(?: number)?)<end>": "prime",
            "<subjects>(?:primes?|prime numbers)<end>": "all prime",
            "<n> <not> (?:prime|a prime(?: number)?)<end>": "no prime",
            "<n> and ⊙ are (?:relatively |co)prime<end>": "coprime",
        },
        "prime factori": {"<the> prime factori[sz]ation of ⊙ <is> ⊙<end>": "worth"},
        "a perfect": {
            "<n> is <also>a perfect square<end>": "square",
            "<n> <not> a perfect square<end>": "no square",
            "<n> is <also>a perfect cube<end>": "cube",
            "<n> <not> a perfect cube<end>": "no cube",
        },
        " even| odd": {
            "<n> is <also>(?:even|an even number)<end>": "even",
            "<n> is <also>(?:odd|an odd number)<end>": "odd",
        },
        "remainder": {
            "<the> remainder (?:when|of) (?:(?:we |i )?divid(?:e|ing) )?⊙ (?:(?:when |is )?divided )?by ⊙"
            " <is> ⊙<end>": "mod",
            "(?:<n>|dividing ⊙) (?:(?:is )?divided )?by ⊙"
            " (?:, the remainder is|(?:leaves|gives|has) <remainder>) ⊙<end>": "mod",
            "<n> (?:leaves|gives|has) <remainder> ⊙ (?:when (?:it is )?divided by|upon division by|modulo) ⊙"
            "<end>": "leaves",
            "(?:<n> divided|dividing ⊙) by ⊙ <is> (?:a quotient of )?⊙ (?:, )?(?:with |and )?<remainder> ⊙"
            "<end>": "quotient",
        },
        "est common|ast common": {
            "<the> (?:greatest|highest) common (?:divisor|factor) <short>of <list> <is> ⊙<end>": "gcd",
            "<the> (?:least|lowest) common multiple <short>of <list> <is> ⊙<end>": "lcm",
        },
        "gcd of|gcf of|hcf of|lcm of": {
            "<the> (?:gcd|gcf|hcf) of <list> <is> ⊙<end>": "gcd",
            "<the> lcm of <list> <is> ⊙<end>": "lcm",
        },
        "divisors|factors": {
            "<the> (?:positive )?(?:integer )?(?:divisors|factors) of ⊙ (?:, which )?<are>": "divisors",
            "<n> has (?:exactly )?⊙ positive (?:integer )?(?:divisors|factors)<end>": "number of divisors",
        },
        "prime factors of|primes less than|primes below|prime numbers less": {
            "<the> (?:distinct )?prime factors of ⊙ <are>": "prime factors",
            "<the> prime(?:s| numbers) (?:less than|below) ⊙ <are>": "primes below",
        },
        "sum of|mean of|average of": {
            "<the> (?:sum of (?:the|its) digits|digit sum) of ⊙ <is> ⊙<end>": "digit sum",
            "<the> sum of (?=⊙ , )<list> <is> ⊙<end>": "+",
            "<the> (?:mean|average) of <list> <is> ⊙<end>": "mean",
        },
        " elements": {"<the> set ⊙ has ⊙ elements<end>": "size"},
        "⊜ r|⊜ with|⊜ , with": {"⊜ (?:, )?(?:r|(?:with )?<remainder>) ⊙<end>": "remainder"},
        "between ⊙|from ⊙": {
            "<the> (?:possible |positive )?multiples of ⊙ <range> <are>": "multiples between",
            r"(?:<the>|there are (?:only )?\w+) prime(?:s| numbers) <range> (?:are|:)<colon> <list>"
            "<full stop>": "primes between",
        },
        "inclusive": {
            "there are ⊙ (?:positive |whole )?(?:integers|numbers) (?:from ⊙ to|between ⊙ and) ⊙ (?:[,(] )?"
            "inclusive(?: [)])?<end>": "integers between",
        },
        "sum of these|their sum": {
            "<list><stop> (?:the sum of these (?:numbers|values|divisors|factors)|(?:and )?their sum) <is> ⊙"
            "<end>": "+",
        },
        "there are ⊙|is ⊙|makes ⊙": {
            r"<list><stop> (?:counting (?:these|them)(?: \w+)? , (?:we (?:find|see|get) (?:that )?)?there are"
            "|which is|that is|that makes|(?:so|thus|therefore) (?:, )?there are) ⊙"
            r" (?:of them|of these|in (?:all|total)|such \w+|numbers|values|terms)<end>": "count",
        },
        "root|solution|zero": {
            "<the> (?:two |three )?(?:roots|solutions) (?:(?:of|to) (?:this|the) (?:quadratic|equation) )?are"
            " <list><full stop>": "roots",
            "<the> (?:roots|solutions) (?:of|to) (?:the equation )?⊜ are <list><end>": "roots of",
            "⊜ is <also>a (?:root|zero|solution) (?:of|to) (?:the (?:equation|polynomial) )?[⊗⊜]"
            "<end>": "satisfies",
        },
        "irreducible|factored|not factor": {
            r"[⊗⊜](?:<and> ⊗)*<stop> (?:each of )?these (?:factors|polynomials)(?: [\w ]{0,60} and)?"
            " (?:is |are )?(?:all )?<unfactorable>": "irreducible",
            "<polynomials> (?:(?:is|are) (?:all |both |each |already )?(?:monic )?"
            "(?:polynomials? with integer coefficients )?(?:and |that )?)?"
            "(?:is |are )?<unfactorable>": "irreducible",
        },
        "⊙ as|⊗ as|⊙ into|⊗ into|to get": {
            "(?:(?:re)?writ|factor|express|expand|simplify)(?:e|ing)? [⊙⊗] (?:as|into|to get) [⊙⊗]"
            "<end>": "worth",
        },
        "⊙ is ⊙": {"<n> is ⊙<end>": "product"},
        "can be|factors|expands|simplifies|reduces|evaluates|equal|same as|which is": {
            "<subject> (?:can be (?:re)?(?:written|factored|expressed|simplified) (?:as|into|to)"
            "|factors (?:as|into)|(?:simplifies|expands|is equal) to|is the same as|equals) [⊙⊗]"
            "<end>": "worth",
            "<result> (?:, )?which (?:equals|is equal to|is) [⊙⊜]<end>": "worth",
            "<result><stop> (?:(?:combining like terms|simplifying) , )?(?:this|which) (?:further )?"
            "(?:simplifies|reduces|evaluates) (?:further )?to<colon> [⊙⊗⊜]<end>": "worth",
        },
    }

    # ---- Final answers.

    # ---- Roles: what the words round a relation say it is.

    # ---- Scopes: the arithmetic in force.

    # ---- What rules and guards look for.
