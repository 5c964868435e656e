"""English, and with it the list of meanings that any language may give words for.

Cues for wording see the text in lower case and without markup, with a space round each word and mark, and
with ⊜ for a relation, ⊙ for a value and ⊗ for an expression.
"""

from typing import ClassVar

from atomgraph.language.answer_words import AnswerWords
from atomgraph.language.cues import Cue, after, any_of, by_word, counting, phrases, word_set

_WORKED_ON = "cubed|doubled|tripled|halved|negated|inverted|reversed"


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
    asking = word_set("how what calculate find determine compute evaluate which")
    titles = word_set("dr jr mr mrs ms prof st vs")
    abbreviations = word_set("approx etc ft gal hr hrs in lb lbs mi min mins no oz pcs sec sq tbsp tsp yd")

    # Single words that the grammar turns on.
    joiner, part_of, than, times, per, each = "and", "of", "than", "times", "per", "each"
    copula, which, together, leaves, root = "is", "which", "together", "leaves", "root"
    by = "by"
    articles = ("a", "an")
    one_letter_words = word_set("a A I")
    before_labels = word_set("on in for of from to and")  # "on day 3"
    in_headings = word_set("total left each altogether together all now then so after before in of per for")
    plural, possessive = "s", ("'s", "’s")
    # What a noun loses in its plain form, and what it gets back.
    inflection = Cue(r"['’]s$|(?<=..)ies$|(?:(?<=ch|sh|ss|to|go)|(?<=x))es$|(?<=.[^sui])s$")
    plurals: ClassVar = {"foot": "feet", "inch": "inches"}
    stems: ClassVar = {"ies": "y"}

    # Parts of patterns for the raw text.
    after_a_variable = "and|is|be"  # so "a" before one of these is no article
    number_marks = r"Q|No\."
    # What a prompt adds to say how to answer.
    instruction = Cue(
        r"""(?:Please\ |Let's\ |Let\ us\ |Remember\ to\ )?
        (?:(?:reason|think)\ step[ -]by[ -]step(?:,?\ and\ |\.\ ))?
        \b(?:put|output|give|write|place|enclose|return|provide)\ (?:your|the)\ (?:final\ )?answer
        \ (?:in|within|inside|after)\ [$"`]?(?:\\boxed\ ?\{\ ?\}|\#\#\#\#)[$"`]?\.?\s*""",
        flags="ix",
    )

    # ---- Numbers, units and operations.

    cardinals = counting(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
        sixteen seventeen eighteen nineteen""",
        first=0,
    ) | counting("twenty thirty forty fifty sixty seventy eighty ninety", first=20, step=10)
    # Said of an amount, each word of a pair turns it the other way.
    opposites = tuple(
        frozenset(pair.split("/"))
        for pair in word_set(
            """east/west north/south up/down upward/downward upwards/downwards leftward/rightward profit/loss
            gain/loss increase/decrease clockwise/anticlockwise clockwise/counterclockwise above/below"""
        )
    )
    magnitudes = by_word({12: "dozen", 100: "hundred", 1000: "thousand"}) | by_word(
        {10**6: "million", 10**9: "billion", 10**12: "trillion"}
    )
    magnitudes |= by_word({10**5: "lakh lakhs", 10**7: "crore crores"})
    magnitudes |= {"tenthousand": 10**4, "hundredmillion": 10**8}  # glosses of 万 and 亿
    shares = counting("half third fourth fifth sixth seventh eighth ninth tenth", first=2) | by_word(
        {4: "quarter", 12: "twelfth"}
    )
    multipliers = by_word(
        {
            0.5: "half halved halves",
            2: "twice double doubled doubles doubling",
            3: "thrice triple tripled triples",
            4: "quadruple quadrupled quadruples",
        }
    )
    after_a_share = (" of", " as", " the", " more", " less")  # "a third of", unlike "a third friend"
    coin_and_share, pence = "quarter", "pence"
    before_the_pronoun_one = word_set("each the that this every which no other first second last")
    and_a_half = Cue(r"[ -]and[ -](?:a|one)[ -]half\b")
    ordinal_endings, times_of_day, percent = "st|nd|rd|th", r"[ap]\.?m|[AP]\.?M|o'clock", "per ?cent"

    # The name of each unit, and of each noun that `inflection` gets wrong, with its other spellings.
    spellings = by_word(
        {
            "%": "percent pct",
            "dollar": "$ usd buck",
            "cent": "¢ penny pennies pence paise centime céntimo centavo",
            "second": "s sec",
            "minute": "min",
            "hour": "h hr",
            "week": "wk",
            "year": "yr",
            "millimeter": "mm millimetre",
            "centimeter": "cm centimetre",
            "meter": "m metre",
            "kilometer": "km kilometre",
            "foot": "ft feet",
            "yard": "yd",
            "mile": "mi",
            "milligram": "mg",
            "gram": "g gm",
            "kilogram": "kg kilo",
            "ounce": "oz",
            "pound": "lb lbs",
            "milliliter": "ml millilitre",
            "liter": "l litre",
            "teaspoon": "tsp",
            "tablespoon": "tbsp",
            "gallon": "gal",
            "euro": "€ eur",
            "rupee": "₹ rs inr",
            "£": "gbp quid",
            "¥": "cny jpy",
            "₽": "rur",
            "person": "people",
            "child": "children",
            "man": "men",
            "woman": "women",
            "tooth": "teeth",
            "cookie": "cookies",
            "movie": "movies",
            "calorie": "calories",
            "pie": "pies",
        }
    )
    compound_units: ClassVar = {
        "mph": ("mile", "hour"),
        "kph": ("kilometer", "hour"),
        "mpg": ("mile", "gallon"),
    }
    run_on_units = word_set("mph")  # beside those that convert, these may touch their number
    # Numbers that need no source near these words.
    known_numbers: ClassVar[dict[str, tuple[float, ...]]] = {
        "week weekly": (7,),
        "weekday weekend": (5, 2),
        "pair both couple round back perimeter twin": (2,),
        "hour minute second hourly": (60, 3600),
        "day daily": (24,),
        "month monthly year yearly annual annually dozen inch foot noon": (12,),
        "year yearly annual annually": (52, 365),
        "month monthly": (4, 30, 31),
        "quarter quarterly": (4, 25, 0.25),
        "leg wheel tire square": (4, 2),
        "% percentage cent centimeter century probability": (100,),
        "dime decade": (10, 0.1),
        "nickel": (5, 0.05),
        "cent": (0.01,),
        "kilogram kilometer liter gram milliliter": (1000,),
        "ounce": (16,),
        "yard triangle tricycle": (3,),
    }

    rate_words = word_set("/ per a an each every")  # after a number
    inside_a_rate = word_set("of times for")  # "3 cups of tea a day"
    distributing = word_set("each every per")  # before it: "each box has 8"
    rate_verbs, also_nouns = word_set("cost costs weighs holds contains requires"), word_set("cost")
    rate_adverbs = by_word(
        {"hour": "hourly", "day": "daily", "week": "weekly", "month": "monthly"}
    ) | by_word({"year": "yearly annual"})

    operators = phrases(
        {
            "plus": "plus, add, added to, more than, increased by",
            "minus": "minus, take away, takeaway, subtract, less, decreased by, reduced by",
            "from": "subtracted from, less than, fewer than, taken from, taken away from",
            "times": "times, multiplied by, multiplied with, multiply by, times by, timesed by, lots of",
            "over": "divided by, divide by, shared by, shared between, shared among, split between",
            "of": "of",
            "^": "to the power of, to the power, raised to the power of",
        }
    )
    # "is" may also describe, and "yields" may tell what was done with the value.
    relations = phrases(
        {
            "=": "equals, is equal to, equal, are equal to",
            "is": "is, gives, makes, make, gives us, gives me, gives you, gives a total of, comes to,"
            "comes out to, works out to, works out at, works out as, results in, yields, totals, adds up to,"
            "simplifies to, reduces to, would be, will be, was, leaves, leaves us with",
            "yields": "and got, and get, and i got, and i get, and we get, and we got, and you get, to get,"
            "we get, i get, i got, you get, giving, getting",
        }
    )
    weak_in_relations = word_set("a and are at as i in me of out to total up us we with you")
    # The words that open a calculation, the word between its two numbers, and what is done with them.
    calculations: ClassVar = {
        (*opening.split(), between): operator
        for openings, betweens, operator in (
            ("sum of, total of, add, adding, added, add up, adding up, add together", "and", "plus"),
            ("add, adding, added", "to", "plus"),
            ("subtract, subtracting, subtracted, take, taking, took, take away, taking away", "from", "from"),
            ("took away, removing, deducting", "from", "from"),
            ("difference between, difference of", "and", "difference"),
            ("product of", "and", "times"),
            ("multiply, multiplying, multiplied", "by and with", "times"),
            ("quotient of", "and", "over"),
            ("divide, dividing, divided", "by", "over"),
            ("share, sharing, shared, split, splitting", "between among", "over"),
        )
        for opening in openings.split(",")
        for between in betweens.split()
    }
    acting_on_a_result = prepositions - {"after"} | word_set("plus minus times and square cube")
    roughly = word_set("about approximately approx around roughly nearly almost")
    remainder_names = word_set("remainder r R rem rest reste resto")
    remainder_words = remainder_names | word_set("with a and of , (")

    # A fraction that is put in other terms.
    same_as = phrases(
        {
            "=": "=, simplifies to, reduces to, is equivalent to, is equal to, is the same as,"
            "can be simplified to, can be reduced to, can be written as, can be rewritten as,"
            "can be expressed as, can be converted to"
        }
    )
    restating_verbs = word_set("simplifies reduces")
    converting = word_set("convert converting simplify simplifying rewrite rewriting")
    converted_to = word_set("to into as")
    before_an_operand = word_set("and of by from to with plus minus times than")

    # Next to a side of an equation, these show that it is only part of what was meant.
    operations = word_set("cubed divided halved less minus more multiplied plus squared times")
    operations_before = operations | word_set(
        """add average cube difference digits mean multiple square subtract multiply divide multiplying
        dividing"""
    )
    powers = word_set("squared cubed factorial")
    attaching = word_set("of than by the")  # an operation to the side
    naming_an_operation = word_set("add subtract")
    before_what_is_scaled = word_set("of times the as")
    after_times, frequency = word_set("as the more her his that"), word_set("a per each")
    more_or_less, groups = word_set("more less"), word_set("groups rows sets")
    inside_a_unit, before_an_amount = word_set("every per"), word_set("of to")
    changes = word_set("decrease discount higher increase less lower markup more off raise")
    comparing = word_set(
        """than above below over under away apart short shy off from past beyond more less fewer extra greater
        larger bigger smaller higher lower digit digits as remainder left leftover"""
    )
    counted_numbers = word_set(
        """ones twos threes fours fives sixes sevens eights nines tens twenties hundreds thousands halves
        thirds fourths fifths sixths eighths tenths hundredths thousandths"""
    )
    # After these a side is worked out, and not used for something else.
    calculating = word_set(
        """do did doing calculate calculated calculating compute computed computing evaluate evaluating out
        tried simplify simplifying"""
    )

    # ---- Passages in symbols, and what a problem asks.

    # Any of these in the raw text makes it worth reading for symbols.
    signs_of_symbols = (
        "prime|divis|remainder|common|actor|multiple|perfect| odd| even|inclusive|mod |base|digit|binary"
        "|simplif|root|solutions|sqrt|sin(|cos(|tan(|log|gcd|lcm|of these|their sum|sum of|mean of"
        "|average of|elements"
    )
    # Parts of patterns for the raw text.
    step = "[Ss]tep"
    complex_numbers = "complex|imaginary|unity"
    defining = r"be\b|denote"  # after a letter
    written_i, written_e = "interest", "eccentric"  # quantities that take those letters
    letters_as_words = r"""[Aa](?=[ ]+(?!(?:and|is|or|be|mod|to|in|as|by|from|has|the)\b)[a-z]{2})
        | (?:gcd|GCD|GCF|HCF|lcm|LCM)(?=[ ]of|\)) | I(?=[ ][a-z]{2})
        | i\.e\. | e\.g\. | [ap]\.m\. | [a-z](?=-[a-z]{3})"""
    products = word_set("at as")  # where they stand as an operand
    # In \text{...}, these stand between two pieces of mathematics, and are no name or unit.
    joining_text = (
        "or|and|so|for|if|where|since|when|because|with|which|but|then|thus|hence|therefore|is|are|as|by"
        r"|gives?|yields?|implies|not|no|does|has|to|from|in|at|i\.e|let|now|remainder|rem|r"
    )

    shouted = word_set("XOR NOT FALSE WRONG TRUE NEVER ONLY MUST INVALID INCORRECT")  # and no names of points
    dash = "minus"  # what stands in the wording for a dash between two formulas
    # Words that work on the expression beside them, which then is not the whole side.
    works_on_next = Cue(
        r"(?:\b(?:times|plus|minus|twice|double|half|negative|over|than"
        r"|(?:multipl(?:y|ied|ying)|divid(?:e|ed|ing))(?: it| this| that)? by"
        r"|(?:digits?|root|square|cube|half|third|quarter|percent|reciprocal|inverse|power|average|mean|log"
        r"|logarithm|factors?|divisors|multiples?|magnitude|modulus|norm|derivative|integral|coefficient"
        r"|opposite"
        r"|absolute value|conjugate|part|floor|ceiling|sine|cosine|tangent|determinant|remainder|complement"
        r"|supplement|degree|out) of)|(?:gcd|gcf|hcf|lcm|divisor|multiple) of ⊙ and"
        r"|⊙ (?:of|by|choose|into)"
        r"|\bthe (?:order|index|rank|period|sign|length|valuation|exponent|totient|residue|argument) of) $"
    )
    works_on_last = Cue(
        r" (?:times\b(?! [,.])|plus|minus|squared|cubed|divided|multiplied|factorial|choose|over ⊙|percent"
        r"|hundred|(?:ten)?thousand|million|billion|lakh|crore|dozen|to the (?:power|⊙|\w+ power)|raised"
        r"|of [⊙⊗]|and a half|out of|(?:more|less|greater|fewer) than|in base|base ⊙)"
    )
    numbers_next = any_of("(?:case|term|step|day|row|column|figure|part|option|equation|group|level|round) $")
    # With no verb after it, this takes in the number that follows: "Divisors of 24 = 8".
    noun_phrase = Cue(
        r"(?:(?:so|thus|then|and|the|total) )*(?:number|ways|probability|chance|exponent|power|count|distance"
        r"|radius|length|area|volume|sum|divisors|factors|\w+ zeros) (?:\w+ )?"
        "(?:of|in|to|for|from|that|with) "
    )
    verb = any_of(r"(?:is|are|was|were|be|equals|gives|yields|becomes|has|have|we|i|as|by|equal)\b")
    turns_to_a_part = any_of(
        r"(?:compute|calculate|evaluate|expand|simplify) [⊙⊗] :[ \n]*$", r"back in", r"original expression"
    )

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
            "inclusive(?: [)])?(?! , (?!so|and))<end>": "integers between",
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

    _order = r"(?:^|(?<=[.:?!,] )|(?<=\n)|(?<=and )|(?<=then )|(?<=fully )|(?<=completely )|(?<=please ))"
    _find = "(?:find|determine|calculate|compute|give|state|work out|what (?:is|are))"
    _that_answer = (
        r"(?:that|this|it|(?:that|this|my|the)(?: previous| last| above| first| earlier)? (?:answer|result))"
    )
    answers = AnswerWords(
        marks=(
            r"answers?(?<!wrong answer)(?<!incorrect answer)(?: to th[a-z ]{1,24}?)?(?:\*\*)?"
            r"(?: is\b|(?<=s) are\b| (?:would|must|should|will) be\b| ?[:=])",
            r"final answer\**(?=\r?\n)",
            r"answer(?<=[#*] answer|\*\*answer)\**(?=\r?\n)",
            r"ans ?[:=]",
            r"correct (?:option|choice)(?: is\b|:)",
        ),
        concluding="so|therefore|thus|hence|finally|in (?:all|total|conclusion|summary)|altogether|answer",
        leading_to="which (?:tells|shows|implies|gives|yields|means|simplifies|equals|leads"
        "|becomes|makes|is just)|giving|yielding"
        "|for a (?:total|sum)|it follows|then",
        loosely="give or take|or thereabouts|or something|more or less",
        contrast="but",
        stating="is|are|was|were|be|gets?|got|gives|giving|equals?|has|have|totals?|total of|obtain|yields"
        "|leaves|makes|it'?s|that'?s|answer of|namely",
        choosing="leaves|option|choice|pick|choose|select|go with|letter|answer",
        part="part",
        naming_a_box="in|inside|within|into|an?|the|use[ds]?|using|with|empty|format",
        checking="(?:double.|quick |to |let's |let us |let me |we can |as a )?(?:check|verif)[a-z]*"
        "|proof(?=:)"
        "|remark|comment",
        aside=r"let me know|hope (?:this|that|it)|feel free|if you(?:'d| would| want| need| have any| like)"
        r"|would you like|common (?:mistake|error|slip|trap)|(?:might|may) be tempt\w+|tempting|by the way"
        r"|for (?:comparison|reference)|confidence|would have been"
        r"|^\W*(?:note(?! that)|n\.b|p\.?s|tip|had|for (?:example|instance)|in fact|(?:the )?equality)"
        r"|^\W*(?:this|it) (?:is|can be) (?:indeed )?(?:achiev|attain|reach)\w+",
        subordinate=r"because|since|which|when(?:ever)?|while|whereas|after|before|if|given|where|assuming"
        r"|although|though|as(?! many| much)|i\.e\.|that is(?=,)|compared|out of",
        giving_a_reason="since|because|reject(?:ing)?|discard(?:ing)?",
        credit="marks?|points?|pts?",
        precision=r"d\.?p|s\.?f|decimal places?|sig[a-z.]{0,8} fig[a-z]*",
        label="step|case|part|figure|equation|problem|question|solution|method|lemma|theorem|claim|page",
        is_right="is (?:the )?(?:correct|right|best|answer)",
        appraisal=r"(?:in)?correct|right|wrong|reasonable|valid|consistent|verified|confirm\w*"
        r"|follow\w*|below"
        "|above|same|shown|unchanged|unique",
        next_turn="question|problem|q|human|user",
        trying="try|trying|test|testing|if|when|at|for|let|check|substitut(?:e|ing)",
        rejecting=r"(?:reject|discard|ignor|exclud)\w*",
        rejected=r"(?:which |is |but |must be |so )*(?:(?:rejected|discarded|excluded|reject(?! -?[0-9a-z]))"
        r"|does ?n[o']?t|fails|not(?! -?[0-9])|invalid|impossible|extraneous)"
        r"|[^\n.]{0,30}too (?:small|big|large|low|high)",
        retraction=rf"{_that_answer}(?: is| was|'s| seems| looks)(?: actually| clearly)?"
        r" (?:wrong|incorrect|not (?:right|correct)|a mistake|mistaken)"
        rf"|{_that_answer} (?:isn't|can(?:no|')t be) (?:right|correct)|scratch that|never mind"
        r"|i (?:withdraw|retract|take (?:it|that) back|was wrong|mis(?:read|calculated|counted))"
        r"|i(?:'ve| have)? made an? (?:mistake|error|slip)|(?:actually|wait|hmm)[,.!]* no|no[,!]? wait|oops"
        r"|(?:ignore|disregard|forget) (?:that|this|the (?:above|box|previous)|my)|correction(?=:)"
        r"|on second thoughts?|(?:it|that) should (?:actually |really )?be|actually,? it(?:'s| is)"
        r"|(?:turn(?:s|ed) out to be|they are|i am) (?:wrong|mistaken)|does(?: not|n't) (?:look|seem) right"
        r"|i give up|(?<=[?.] )no(?=[,!] -?[0-9])"
        r"|i meant|i (?:disagree|now (?:believe|think|get|see))|(?:edit|update)(?=:)|that(?:'s| is) not it"
        r"|(?:true|real|actual|right) (?:value|result|one) is|(?<=\()(?:wrong|incorrect)(?=\))",
        second_thought=r"wait(?=[,.!])|hmm|alternatively(?=,)|let me (?:double.check|check|think|verify)",
        thinking_aloud="(?:okay|alright|hmm)(?=,)|we need to (?:parse|interpret)|the user (?:asks|wants)",
        self_talk=r"(?:yes|good|great|ok|okay|right|hm)[.!]|actually\b|(?:but |or )?maybe",
        standing_by=r"i(?:'ll| will)? (?:keep|stand by|stick (?:with|to))|after all|(?:answer|it) stands"
        "|(?:was|is) (?:right|correct)",
        doubt=r"(?:can(?:no|')t|unable to) (?:tell|decide|say)(?: which| between|(?=\.))"
        r"|not sure (?:which|whether|if)"
        r"|(?:do not|don't) know which|(?:could|might|may) be either|one of (?:these|those|them) (?:is|must)"
        r"|(?:possibly|maybe|perhaps|probably) (?:more|less|fewer|higher|lower)|take your pick|to decide"
        r"|(?:it|answer) (?:could|might|may) (?:also|instead|equally|just as well) be|either (?:could"
        r"|might|may)|unless it(?:'s| is)|whichever you|can(?:no|')t (?:do|solve) (?:this|it)|no idea"
        r"|both (?:seem|look|could be|might be)",
        restating=r"(?:it(?:'s| is)|(?:result|value|total|sum|product) is|i get"
        r"|(?<=\. )so)(?: really| actually)?",
        disbelief=r"(?:do not|don't) (?:think|believe|write|put|say)|(?<!no )(?<!a )doubt"
        r"|(?:common|typical|tempting|usual) (?:wrong|incorrect) \w+|if (?:it|the (?:answer|result)) were"
        "|(?:false|not true|not the case) that|whether|(?:you|one) (?:would|might) (?:write|say|answer)",
        supposing="if|suppose|had|were",
        going_on=r"(?:next|now|then|still),? (?:we |i )?(?:still )?(?:need|must|have to)|it remains to",
        perhaps="maybe|possibly|perhaps|else|alternatively|even",
        otherwise="if|or|though|otherwise|alternatively|unless|depending|maybe|possibly|perhaps",
        negation=r"not(?: equal to| be| equal| exactly)?|(?:is|are|was|can|does)n't(?: be| equal)?|never"
        r"|(?:cannot|can't|not)(?: \w+ly| ever)? be|rather than|instead of|anything (?:but|except)"
        "|(?:different|far) from",
        above="(?:strictly |just |well |slightly |a (?:bit|little) )?"
        "(?:(?:more|greater|larger|bigger|higher) than|(?:(?<=is )|(?<=just )|(?<=well )"
        r"|(?<=where )|^)(?:over|above))"
        "|exceeds|in excess of",
        below="(?:strictly |just |well |slightly |a (?:bit|little) )?"
        "(?:(?:less|fewer|smaller|lower) than|(?:(?<=is )|(?<=just )|(?<=well )|(?<=where )"
        r"|^)(?:under|below))"
        "|(?:just )?(?:shy|short) of|almost|nearly",
        at_least="at least|(?:at (?:a )?|a )minimum(?: of)?|upwards of"
        "|not? (?:less|fewer|smaller) than|greater than or equal to",
        at_most="at most|(?:at (?:a )?|a )maximum(?: of)?"
        "|not? (?:more|greater|larger) than|less than or equal to|(?:(?<=is )|^)up to",
        plus_or_minus="plus or minus|plus/minus|positive or negative",
        minus="negative|minus",
        made_from="(?:half|third|quarter|cube root|square|cube|reciprocal|negative|opposite"
        r"|multiple|divisor) of"
        "|twice|double|triple|times|over|under|above|below|beyond|past|within"
        "|(?<!none )other than|except(?: for)?|excluding",
        square_root="(?:the )?(?:square )?root(?: of)?",
        about=r"about|approx(?:imately|\.)?|around|roughly|exactly|precisely|just|only|both|either|maybe"
        "|perhaps|possibly|probably|simply|indeed|therefore|thus|then|still|also|actually|equal to",
        negation_after=r"(?:is|would be) (?:wrong|incorrect|not (?:right|correct|the answer|it))",
        or_more=r"and (?:up|above)|or (?:more|greater|higher|above|over)|at (?:the )?(?:very )?least"
        r"|\+(?=\.?\s*\Z)",
        or_less="or (?:less|fewer|lower|below|under)|at (?:the )?(?:very )?most",
        worked_on=r"(?:plus|minus|times|divided by|to the power(?: of)?)(?= [0-9])|factorial|cubed|th power"
        rf"|(?:squared|{_WORKED_ON})(?=\.?\s*\Z)",
        point="point",
        squared="squared",
        recurring="recurring|repeating",
        operation="below|but|divided|factorial|if|is|minus|not|over|plus|root|than|under|except|wrong"
        rf"|excluded|incorrect|\A(?:squared|{_WORKED_ON})",
        below_zero="below (?:zero|0|sea level|freezing)",
        a_fall="decrease[ds]?|los[st]|loses|drop|fall|decline|reduction|deficit|owe[sd]?|to the left",
        reached_at="(?:(?:attained|reached|achieved|occurring) )?(?:at|when)",
        for_every=r"for (?:all|any|every|each|some|an?|integers?)|where|with(?= [a-z] )"
        r"|for(?= [-|\w\\ ]{1,12}(?:[<>≤≥≠]|\\[lgn]eq?\b))",
        both="and",
        either="or",
        remainder="r|rem|(?:with (?:a )?)?remainder(?: of)?",
        out_of="(?:chances? )?(?:(?:out )?of|in)(?: every| the)?",
        between="between|from",
        by="by",
        past_the_hour="past",
        to="to",
        half="half",
        quarter="quarter|1/4",
        yes="yes|yep|true|possible(?=\\.?$)",
        no="no|nope|false|impossible(?=\\.?$)",
        no_solution="(?:there (?:is|are) )?no (?:real |such |integer )?(?:solution|root|value|integer"
        "|number)s?"
        "(?: exists?)?|(?:the )?(?:empty|null) set",
        all_reals="(?:all|any|every) real(?:s| numbers?| values?)?(?: (?:of )?[a-z])?",
        positive_reals="(?:all )?(?:the )?positive real(?:s| numbers)",
        a_constant=r"(?:a )?const(?:ant)?",
        undefined="(?:(?:the |it )?(?:limit )?)?does(?: not|n't) exist|dne|undefined|not defined|no limit",
        infinity="infinity|inf|oo|infinite(?!ly| [a-z])|infinitely many(?! [a-z])",
        weekday="(?:mon|tues|wednes|thurs|fri|satur|sun)day",
        integers="integers?",
        naturals="(?:natural|whole) numbers?|(?:positive|non-?negative) integers?",
        reals="real",
        congruent="(?:(?:those|all|numbers|integers) )*congruent to",
        placeholder=r"-?nan|nat|null|nil|n/a|n\.a\.|tb[acd]|todo|unknown|missing|error"
        r"|see (?:above|below|(?:the )?solution)\.?|(?:answers )?(?:will|may) vary\.?"
        r"|(?i:(?:i )?(?:do not|don['’]t) know|(?:i )?give up|no idea"
        r"|(?:i am |i['’]m )?(?:not sure|unsure))\.?",
        asking="how|what|which|who|find|determine|calculate|compute|evaluate|solve|simplify|expand|factor"
        "|factori[sz]e|convert|list|describe|classify|estimate|work out|give|write|express|state",
        instructing=r"(?:give|write|express|enter|round|leave|put|state|provide) (?:your|the)"
        r"(?: final)? answers?",
        several_values="solve|roots|zero(?:e?s)|solutions|(?:find|list|enter|determine|give) (?:all|every)"
        "|values? of [^ ]+ (?:for which|such that|that satisf[a-z]+)|values|what are|points|pairs|asymptotes"
        "|eigenvalues|intercepts|(?:the|which) (?:two |three )?(?:numbers|integers)|all that apply",
        may_be_several=r"solve|solutions|roots|zeros|values|possib\w+|could|(?:find|list|enter|determine) all"
        "|what are|which|absolute value",
        one_value="sum|product|difference|how (?:many|much)|number of|average|mean|ratio|probability|distance"
        "|(?:small|larg|great)e(?:st|r)|least|maximum|minimum|(?:positive|negative) (?:root|solution|value)"
        "|in terms of|value of(?! [^ ]+ (?:for which|such that|that satisf))",
        one_amount="how (?:many|much)",
        a_share="probability|chances?|likelihood|fraction|proportion",
        a_ratio="ratio|odds",
        a_time="^when|what time",
        a_size="how (?:many|much|deep|far)|depth|distance|below",
        for_each="each|and|respectively|both",
        several_things=rf"{_find} (?:both )?(?:the |its |their )?(?:(?!of |between )[^ .?]+ ){{1,3}}and"
        rf"|{_find} (?:(?!between|sum|product|difference|ratio| by |with|if )[^.?]){{1,80}} and (?:the"
        r"|its|their)"
        rf"|(?:{_find}|how|what)[^.?]{{1,120}} and (?:then |hence |also )?(?:{_find}|how|what|when|where)",
        in_order=r"(?:(?:in|de)creasing|(?:a|de)scending|this|that) order|in order(?! to| for)|arrange"
        r"|(?:first|next) \w+ terms|(?:least|smallest|greatest|largest) to",
        a_base="bases?|binary|ternary|octal|hexadecimal",
        yes_or_no="is|are|does|do|did|can|could|will|would|should|was|were|has|have|must|true or false",
        who="who|whose|which",
        extreme=r"least|most|m(?:in|ax)im\w+|min|max|(?:small|larg|great|few|low|high|short|long|bigg)est"
        r"|need(?:s|ed)?|must|requir\w+|necessary|enough|until|before|guarantee|ensure|can|could"
        r"|have to|should"
        "|bound",
        to_solve="solve|roots?|zero(?:e?s)|solutions?|make [^ ]+ the subject",
        to_work_out="compute|evaluate|calculate|work out|simplify|what is|what's|find|determine|add|subtract"
        "|multiply|divide",
        to_pick_or_count="which|number of|how many|probability|ways|largest|smallest|greatest|least"
        "|area|volume",
        an_equation=r"(?:(?:find|write|give|determine|state|what is)(?: down)? (?:the|an|its) (?:[a-z-]+ )?"
        "(?:equations?|line|plane|circle|ellipse|parabola|hyperbola|tangent|locus|asymptotes?|directrix))",
        an_antiderivative=r"(?<!definite )integral|indefinite|integrate|anti-?derivatives?|primitive"
        "|differential equation|general solution",
        the_general_one="general|constant of integration|arbitrary constant|indefinite|all antiderivatives",
        in_unit=r"how many(?: more| fewer| less| total| whole| full)?|in(?:to)?|to|number of",
        percent="per ?cent(?:age)?s?",
        positive_letters=r"positive|non-?negative",
        signed_letters="real|negative",
        imaginary="imaginary|complex|impedances?|phasors?",
        roughly=r"approximat\w+|estimate|round(?:ed|ing)?(?! trip| table)|roughly|about how|numerical(?:ly)?"
        r"|calculator|as a decimal|(?:use|take|using) (?:π|\\?pi)",
        exactly=r"exact (?!change)\w+|exactly(?=[.?])|in terms of \$?(?:π|\\?pi)|(?:surd|radical"
        r"|closed) form",
        places=r"decimal(?: place| digit| point)?s?|d\.?p|places|digits after",
        significant=r"significant (?:figure|digit)s?|s\.?f|sig\.? figs?",
        nearest="nearest",
        factored=rf"{_order}factor(?:i[sz]e)?(?! of)|factori[sz]e|(?:in )?factori?[sz]?ed form"
        "|as a product of (?:two |three |linear |irreducible )*(?:factors|binomials)",
        prime_factors="(?:find|write|give|what is) the prime factori[sz]ation|product of (?:its )?primes?",
        expanded=rf"{_order}(?:expand|multiply out)|expanded form|as a polynomial",
        simplified=rf"{_order}simplify|simplest (?:[a-z]+ )?form|(?:fully )?simplified",
        lowest_terms=rf"lowest terms|{_order}reduce|(?:reduced|common|irreducible) fraction",
        rationalised="rationali[sz](?:e|ing)|rational denominator",
        completed_square="complet(?:e|ing) the square|(?:vertex|completed.square) form"
        r"|form \$?a?\(x ?[-+] ?[a-z]\)(?:\^2|²)",
        scientific="scientific notation|standard (?:index )?form",
        as_decimal="(?:as|to|into) a decimal|decimal form",
        as_fraction="(?:as|to|into) an? (?:common |improper |single |simplified |reduced )?fraction",
        as_mixed_number="(?:as|to|into) a mixed (?:number|fraction)",
        as_percent="(?:as|to|into) a per ?cent(?:age)?|what per ?cent(?:age)?",
        single_power="as a (?:single )?power",
        single_logarithm="as (?:a single|one) log(?:arithm)?",
        slope_intercept=r"slope.intercept form|form \$?y ?= ?mx",
        rectangular=r"(?:rectangular|cartesian) form|form \$?[ax] ?\+ ?(?:bi|ib|yi|iy)",
    )
    # How many decimal places "to the nearest ..." keeps. A unit such as "metre" keeps none.
    rounding_steps: ClassVar = {"ten-thousandth": 4, "thousandth": 3, "hundredth": 2, "cent": 2, "penny": 2}
    rounding_steps |= {"tenth": 1, "whole": 0, "integer": 0, "percent": 0, "unit": 0}
    rounding_steps |= {"ten": -1, "hundred": -2, "thousand": -3, "million": -6}
    # Two words that differ only by these endings are one answer: "converges" and "convergent".
    word_endings = ("ence", "ent", "ing", "ed", "es", "s", "e")
    # A phrase means the same without these.
    idle_words = word_set("a an the his her their its it they is are was were be will does do")

    # ---- Code and thinking.

    # Parts of patterns for the raw text, between a program and what it printed.
    output_label = r"(?:Output|Out|Result|Stdout)"
    speaks_of_output = r"\b(?i:outputs?|prints?|printed|results?|returns?|gives?|yields?|run|running|get)\b"
    # Parts of patterns by which thinking is skimmed.
    yields = r"(?:is|equals|gives|makes|becomes|(?:simplifies|comes) to)"
    opens_a_clause = (
        r"(?:so|and(?! [0-9.,]+ is )|then|thus|hence|therefore|giving|because|since|but|where|implies|means"
        r"|(?:get|have|find|obtain|gives|yields|becomes|simplifies to)(?= [^=.,\n]{1,40}=))"
    )
    refers_back = r"(?i:which|that|this|it)"
    names_an_operation = r"(?i:half|twice|double|square|cube|factorial|root)"

    # ---- Roles: what the words round a relation say it is.

    # Words after a relation.
    # They are phrases, as a word alone says nothing: "she gets 94 wrong answers", "they wait".
    _opening = r"(?:^|(?<=[.,;:!?(\n⊙⊗⊜]))(?: (?:but|oh|ah|so|and|ok|okay))*"
    _it = r"(?:that|this|it|which|something|the (?:\w+ ){1,2}|my (?:\w+ ){1,2})"
    _redo = (
        r"(?:\w+ )?(?:re ?(?:check|calculat|comput|do\b|evaluat|examin|consider|assess|think|visit|work)"
        r"|(?:try|start|do (?:that|this|it)) (?:again|over)|(?:fix|correct) (?:that|this|it|my))"
    )
    _wrong = r"(?:\w+ly )?(?:wrong|incorrect|off)\b(?! [a-z]+s\b)"
    takes_back = Cue(
        rf"{_opening} (?:(?:wait|hold on|hang on|oops|whoops|hm+|sorry|correction|typo|my (?:bad|mistake"
        rf"|error))\b|actually ,|no [,.!]|no wait|rather ,|or rather|{_redo}|{_wrong})",
        any_of(
            r"(?:i meant?|i apologi[sz]e|apologies|(?:scratch|strike|ignore|forget) that|should have been)\b",
            rf"(?:let me|let's|let us|i'll|i will|(?:i|we) (?:need to|must|should|have to)) {_redo}",
            r"(?:made|making|make|is|was|be|been|there's|that's|found|see|spot\w*|notic\w+|i've|have|must be)"
            r" (?:an?|the|my|some|our) (?:\w+ )?(?:mistake|error|slip|oversight|typo|miscalculation)",
            r"(?:i|we)(?:'ve| have| must have)? (?:mis(?:calculat|read|count|cop|wr)|slipped|erred|(?:was"
            r"|am|got \w+) wrong)",
            rf"{_it} ?(?:is|was|'s|seems|looks|must be|went) {_wrong}",
        ).source,
        r"^ (?:is|was) (?:wrong|incorrect|a mistake)",
    )
    denies = Cue(
        r"\b(?:untrue|misconception|contradict|absurd|nonsens|inconsisten)",
        rf"(?:\b(?:is|was|are|be|\w+'s|clearly|obviously)|{_opening}) (?:\w+ )?(?:false"
        r"|impossible)\b(?! [a-z]+s\b)",
        r"\b(?:not|\w+n't|never|cannot) (?:\w+ )?(?:true|right|correct|possible|hold|equal|make sense"
        r"|the case"
        r"|a (?:valid )?statement|happen|so\b|always|the same)",
        r"^ (?:[,.(] )?[✗✘❌≠]",
    )
    doubts_at_once = Cue(r" (?:\?|(?:we )?would)")
    trial_gives = Cue(r" (?:(?:⇒|gives|gave|yields|makes) [⊙⊜]|, ⊜)")
    # These may turn down a candidate, and leave the working that led to it standing.
    turns_down = any_of(
        r"fail(?:s|ed)?\b|invalid|extraneous|violat|reject|discard|nope",
        r"too (?:small|big|large|high|low|many|few)",
        r"no (?:\w+ )?(?:solution|good|number|such|value)|no [,.!)\n]",
        r"(?:not|\w+n't|never|cannot) (?:\w+ )?(?:valid|work|satisf|match|form\b"
        r"|a (?:valid )?(?:solution|root)|help)",
        r"(?:which|this|that|it) (?:is|does)(?: not|n't)",
    )
    turns_down_at_once = Cue(r" (?:\( not?\b|, not\b|(?:[,.\n] )*but\b)")
    # Words after a run of trials, which speak of each of them.
    settles_the_trials = Cue(
        r"(?: (?:[⊜⊙.,;:\n]|for|check|and|so|hence|thus|therefore|since))*+ [^⊜.]{0,60}?"
        r"\b(?:false|fails?|extraneous|none of|neither"
        r"|only (?:the (?:first|second|last)|⊜ (?:works|satisfies))"
        r"|not a (?:valid )?solution|does(?: not|n't) (?:work|satisfy|hold)|they differ)\b"
    )
    # Words before it, in its sentence.
    tests = any_of(
        r"whether|is it true|not (?:true|the case|mean|follow)|cannot|can't|unless|instead of|rather than"
        r"|mistake\b|wrote",
        r"would (?:need|mean|require|imply|have|give|get|read|make|lead|say|force|then|result|yield|become)",
        r"(?:check|test|verify)\w* (?:if|that)|(?:see|determine|wonder)\w* if|(?:might|may) think|erroneous",
        r"if [\w ]{0,30} were\b|(?:don't|do not|never) (?:write|say|think|assume)|misconception|tempting",
        r"claims|claimed|incorrect|wrong(?! [a-z]+s\b)",
    )
    requires = any_of(r"demand|require|must (?:have|be|satisfy)|needs? (?:that |to have )?[:\n ]*$")
    defines = any_of(r"(?:let|define|denote|call|where|set|setting|put)\b")
    supposes = any_of(
        r"(?:if|(?:sub)?case|when|try|trying|test|for|say|take|guess)\b|at $|suppos|assum|choos|pick",
        r"in the (?:first|second|former|latter) ,",
    )
    starts_afresh = any_of(
        r"(?:if|(?:sub)?cases?|when|let(?!'s| us)|another|(?:second|third)(?! equation)|wait|next , for)\b",
        r"for the (?:factor|next|remaining)\b",
        r"suppos|assum|similarly|likewise|instead|alternatively|otherwise|guess",
    )
    turns_aside = any_of(r"(?:try|trying|other(?! side)|but)\b|however|check|verify|example")
    leads_to = Cue(
        r"(?:\b(?:get|got|gives|giving|have|obtain|find|yields?|yielding|becomes|implies|means|leaves|leaving"
        r"|so|thus|hence|therefore|then|that|as|us|me|is|are|has roots|results in|left with"
        r"|(?:simplifies|reduces|leads|rearranges|expands|equivalent|further) to"
        r"|simplif(?:ied|y it|y this) to)|[:,\n⇒]) $"
    )
    rewrites = any_of(
        r"simplif|expand|rearrang|rewrit|distribut|isolat|factor(?:ing|s as|ed|s into| out| the| this)",
        r"(?:combin|collect|group)\w* (?:the )?(?:like |similar )?terms|complet\w+ the square|cross multipl",
        r"(?:mov|bring)\w* (?:\S+ ){1,5}(?:across|over|to (?:the|one) (?:other|left|right|side))",
        r"(?:both|each) sides?|clear\w* (?:the )?(?:fraction|denominator)|(?:multiply|divid)\w* through",
    )
    follows = any_of(
        r"(?:so|thus|hence|therefore|then|get|find|gives|giving|becomes|implies|means|leads|follows"
        r"|leaves)\b",
        r"solv|substitut|plug|obtain|yield|leaving|divid|multiply|add|subtract|combin|cancel|factor|reduc",
        r"(?:roots|solutions) (?:\w+ ){0,3}are|(?:root|solution) is|has roots",
        r"quadratic formula|conclude|deduce",
        r"from (?:the )?(?:\w+ )?equation|since ⊗ is",
    )
    # With one of these, a rewriting may draw on more than the relation before it.
    brings_in = any_of(
        r"substitut|plug|us(?:e|ing)\b|equations\b|values?\b|roots?\b",
        r"(?:first|second|third|last|original) equation",
        r"since|because|know|given(?! equation)|setting|the other\b(?! side)|recall|replac|switch|swap",
        r"differentiat|derivative|integra|limit|sum(?:ming)? ",
        r"conjugat|imaginary|coefficients|compar|equat(?:e|ing)|discriminant|mod(?:ulo)?\b|invers|approximat",
    )
    # Short of a word for rewriting, a sentence derives its relation only if it is all made of such words.
    deriving_words = word_set(
        """a again all also an and are as back be becomes been being both bring by can coefficient common
        constant constants cross denominator denominators direction do doing down each eliminate entire
        equation equations equivalent equivalently every everything expression finally find first flip
        flipping follows for form formula fraction fractions from further get gives giving got hand have hence
        i implies in inequality inside into is it its just last leads leaves leaving left let's like me means
        need next now numerator obtain of off on one or out parentheses perform positive quadratic real
        remember remembering result resulting results reverse reversing rid right root roots see side sides
        sign so solution solutions square standard take taking term terms that the then therefore these this
        through throughout thus to together up us use using value values variable we which whole will with
        yielding yields conclude deduce has second simultaneously since system third times nonzero two three
        possible"""
    )
    deriving_stems = Cue(
        "simplif|expand|rearrang|rewrit|combin|collect|distribut|factor|isolat|cancel|clear|mov|group|complet"
        "|reduc|solv|substitut|plug|divid|multipl[yi]|add(?:ing)?$|subtract|squar|calculat|comput|evaluat"
    )
    lists_equations = Cue(
        r"\b(?:equations|system|conditions|(?P<cases>cases|scenarios|possibilities)) :[ \n]*⊜[ ,;.\n]*\Z"
    )
    joins = Cue(r"[ ,;]*(?:(?:and|or)[ ,;]*)?")
    disjunctions = word_set("or")
    other_form = Cue(r" , or \Z")  # "2x + 2y = 4, or x + y = 2"
    of_the_last = Cue(" , which")
    turns_to_a_thing = Cue(" for the ")

    # ---- Scopes: the arithmetic in force.

    modulus = Cue(
        r"\b(?:mod|modulo|modulus(?= ⊙)|characteristic(?= [⊙⊗])|field (?:with|of)(?! characteristic)"
        r"|(?:remainder|residue)s?\b[^.?]{0,80}?\b(?:divided |division |divid(?:e|ing) [^.?]{0,30}?)by)"
        r" (?P<value>[⊙⊗]|\w+)",
        needs="mod characteristic field remainder residue",
    )
    group_theory = any_of(
        r"(?:sub|cyclic |abelian |factor |quotient )group", r"orders? of (?:\w+ ){0,2}elements?"
    )
    some_modulus = any_of(
        r"modular|congruent to ⊙|(?:congruence|residue) class|clock arithmetic|parity",
        needs="modular congruen residue clock parity",
    )
    last_digits = any_of(
        r"(?:units?|ones?|tens|hundreds|last|final|rightmost) (?:(?:⊙|two|three|four) )?digit", needs="digit"
    )
    of_numerals = any_of(
        r"digit|numeral|represent|express|convert|written|integer|number|in (?:base|binary|octal|hex)"
    )
    base = any_of(
        r"(?:bases? (?=[⊙⊗]|zero|one|two|three|four|five|six|seven|eight|nine|ten)"
        r"|(?=binary|ternary|octal|hexadecimal))(?P<value>[⊙⊗]|\w+)",
        needs="base binary ternary octal hexadecimal",
    )
    # The words for a modulus or a base.
    named_sizes: ClassVar = {
        **dict(
            zip(
                ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
                range(11),
                strict=True,
            )
        ),
        "binary": 2,
        "ternary": 3,
        "octal": 8,
        "hexadecimal": 16,
    }
    defines_a_sign = any_of(r"defined?\b|means?\b|operat(?:ion|or)|denote|represent|stands? for")
    defines_next_sign = Cue(r"\b(?:define|denote by|write|operation|operator)\b[^.⊜]{0,30}$")
    explains_a_sign = Cue(
        r" (?:to )?(?:denotes?|means?|represents?|stands? for|counts?|be the|is the number)\b"
    )
    usual_meaning = any_of(
        r"absolute|modulus|magnitude|factorial|(?:greatest|largest) integer|floor|integer part",
        r"binomial|choos|combination",
        r"product of (?:the |all )+(?:first ⊗ )?(?:positive |natural )?(?:integers|numbers)",
    )
    pi_is_a_function = any_of("[Pp]ermut", "[Pp]rime", "stationary", "Pisano")
    concatenates = Cue("concatenat")
    # Kinds of arithmetic that give the usual signs other meanings.
    binary_sums = any_of(r"nim (?:sum|addition)|xor|exclusive or|bitwise", needs="nim xor exclusive bitwise")
    logical_sums = any_of(r"boolean", needs="boolean")
    tropical = any_of(r"tropical (?:arithmetic|algebra|sum|product|semiring)", needs="tropical")
    other_norm = any_of(r"adic (?:norm|metric|absolute|distance)", needs="adic")

    # ---- What rules and guards look for.

    scales = Cue(r"illion|thousand|hundred|lakh|crore|dozen|percent|(?<!mon)ths?$|base|^d[Bb]$|decibel")
    # Before a number that starts a claim. After any other word, the number may be a label: "Sum 2 = ...".
    opens_a_claim = Cue(
        r"(?:\A|[.,:;?!(\n⇒] |(?<!by ⊙ )\b"
        r"(?:so|since|that|as|and|or|but|because|have|get|then|thus|hence|therefore"
        r"|now|also"
        r"|is|where|write|factor|note|find|first|next|here|indeed|gives|yields|see|\w+ing) )\Z"
    )
    heading_dash = Cue(r"\bdash \Z")
    carries_a_digit = Cue(
        r"[ ,(.]*(?:so |and |we |with a |write (?:down )?⊙ [, ]*(?:and )?)*(?:carry|borrow)\b"
    )
    seeks_remainder = any_of("left|remain|leftover")
    asks_for_rounding = any_of(
        r"round(?! trip)|nearest|approx|roughly|estimat|about how|decimal place|significant|sig\W*fig"
    )
    tries = any_of(r"(?:if|try|case)\b|check|test|want|need")
    sets_a_test = any_of(
        r"(?:when|for|must|should|such that|becomes)\b|verify|substitut|plug|satisf|condition|inequality",
        r"assum|suppos",
    )
    supposes_next = any_of(r"(?:suppose|assume) (?:that )?$")
    rounds = any_of(
        r"round(?! trip)|nearest|approx|a(?:bout|round) [⊙⊜]|roughly|nearly|almost|estimat|decimal place"
        r"|significant",
        r"floor|ceiling|truncat|ignor|discard|whole\b|full\b|complete\b|integer|at (?:least|most)",
    )
    turns = any_of(r"angle|argument|period|coterminal|rotat|radian")
    alternative_before = Cue(r"\b(?:or|either)[ ,;\n]*$")
    alternative_after = Cue(r"[ ,;\n]*or\b| (?:,|and) ⊙")
    arrangements_next = Cue(r" (?:ways?|arrangements?|permutations?|order(?:ing)?s?|outcomes?)\b")
    estimates = any_of(r"estimat|rough|crude|order of magnitude")
    asks_for_estimate = Cue(
        r"(?:^|[.?:,] |\b(?:to|and|an) )estimate\b|\b(?:roughly|about|approximately) how\b",
        r"\bby rounding\b|\ban approximat(?:ion|e (?:value|answer))\b",
    )
    approximating = any_of(
        r"approximat|estimat|trapez|simpson|newton|riemann sum|(?:midpoint|mid - ordinate) rule|lineari[sz]",
        r"taylor|maclaurin|binomial (?:expansion|series)|stirling",
    )
    remainders = any_of(r"remainder|residue")
    opens_a_case = any_of(r"if\b|when\b|(?:sub)?case\b")
    names_a_case = any_of(r"(?:type|case|pattern|split|partition|shape|distribution) $")
    goes_round = any_of(r"a?round (?:the|a) |wrap|circular|circle|cyclic")
    said_roughly = Cue(r" (?:[,(] )?(?:roughly|approximately|approx|or so)\b")
    hour_next = Cue(r" (?:(?:o'|⊗ )clock|[ap] ?\.? ?m\b)")
    affirms = any_of(
        r"(?:is|are) (?:indeed )?(?:correct|true|satisfied|valid)|holds|works|confirms|checks out"
    )
    announces_identity = any_of(
        r"expan[ds]|factor(?:ing|ed|s as|s into| the| this| out|i[sz])|complet\w+ the square|foil|identity",
        r"(?:simplif|rewrit)\w+ (?:the|this|each) (?:expression|numerator|denominator|term|fraction|product)",
        r"expression (?:becomes|simplifies|can be)|(?:combin|collect)\w* (?:the )?like terms|multiply\w* out",
        r"split\w* (?:this|it|the \w+) into|rewrite (?:it|this) as",
        r"can be (?:re)?(?:written|expressed) as|has the form|(?:notice|note|recall|observe|know) that $",
        r"(?:angle|sum|product|difference|addition|subtraction) formula [,:] (?:\n )?$|partial fraction",
        r"formula $",
        r"(?:perfect square|(?:difference|sum) of (?:two )?(?:squares|cubes))(?: , since| :) (?:\n )?$",
    )
    limit = any_of(
        r"limit|grows|large ⊗|approaches|tends|infinity|asymptot|h[oô]s?pital|taylor|maclaurin|approximation",
        r"neglig|neglect|ignor|(?:is|for|very|sufficiently) (?:small|large)\b|much (?:less|small|great|larg)",
        r"(?:leading|first|second|third|lowest|higher) order|up to (?:degree|order|an? (?:\w+ )?constant)",
    )
    names_the_answers_parts = any_of(
        r"(?:written|expressed|write|express)\b[^.]{0,40} (?:as|form)\b|(?:in|of) the form",
        r"relatively prime|coprime|lowest terms|simplest",
    )
    ties_its_letters = any_of(r"triangle|hypotenuse|probabilit|roots|sum|product|such that|satisf")
    gives_a_reason = Cue(r" (?:[,(] )?(?:as|since|because)\b")
    for_any = Cue(r" (?:, )?for (?:any|all|every) (?:real |angle |number )*⊗ [.,\n]")
    equates = any_of(
        r"equat|(?:set|setting|if|when|sides?|such that)\b|solv|must|want|need|equal|condition|hand"
    )
    extreme = any_of("largest|greatest|smallest|least|maximum|minimum|integer")
    sets_a_condition = Cue(
        r"\b(?:for which|solv\w+|solutions?|values? of|equation|when|whenever|find all"
        r"|if [^,]*\b(?:odd|even))\b"
    )
    holds_in_part = Cue(
        r" (?:[,;] )?(?:\n )?(?:\( )?(?:if|when|whenever|unless|on|provided|otherwise"
        r"|for(?! (?:all|every|each|any|some) (?:real|positive integer|integer|⊗)))\b"
    )
    from_some_term = Cue(r" (?:[,;] )?(?:\n )?for (?:all |every |each |any )?(?:(?:positive )?integers? )?⊜")
    brings_in_another = any_of(
        r"let ⊗ (?:now )?(?:be|denote) (?!the (?:given|above))",
        r"(?:new|another|second|forms? an?) (?:\w+ )?(?:sequence|progression|series|function)",
    )
    for_every = Cue(
        r" (?:, )?(?:holds )?for (?:all|every|any) (?:(?:real|positive) )*(?:numbers? )?(?:⊜|⊗)? ?[.,\n]"
    )
    moves_a_graph = any_of(r"shift|translat|reflect|stretch|rotat|transform|compress")
    digits = Cue("digit")
    absolute = any_of(r"absolute|magnitude|range\b|loss\b|drop\b|deficit|below zero|decrease of")
    minus_next = Cue(
        r"(?: [a-z°]+){0,2}? (?:below|under|down|short|behind|lower|colder|overdrawn|owed|owing|in debt"
        r"|in the red|too few|over budget)\b"
    )
    months = any_of(r"(?:january|february|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber)\b")
    speaks_of_time = Cue(r"\b(?:min(?:ute)?s?|clock|time)\b")
    up_to = r"(?:[ap]\.?m\.? )?(?:[-–]|to|till|until)"
    # A formula that is read aloud, as its signs. The longest spelling comes first.
    spoken_signs: ClassVar = {
        "(?:the )?(?:square )?root(?: of)?": "√",
        "to the(?: power(?: of)?)?": "^",
        "(?:the )?reciprocal of": "1/",
        "half of": "(1/2)×",
        "over|divided by": "/",
        "times|multiplied by": "×",
        "plus": "+",
        "minus": "-",
        "squared": "^2",
        "cubed": "^3",
        "point": ".",
        "tenths": "/10",
        "hundredths": "/100",
        "pi": "π",
    }
    before_the_era = r"(?:BCE?\b|B\.C\.(?:E\.)?)"
    halves_or_doubles = any_of(r"twice|doubl|halv|(?:squaring|squared)|divid\w+ by (?:⊙|two|symmetry)")
    roots_of_unity = Cue("unity")
    log_base = Cue("base")
    factors = Cue("factor")
    another_equation = any_of(r"(?:first|second|third|other|original|former)\b(?! ,)|equation [(⊙]")
    wants_next = any_of(
        r"(?:if|whether|want|need\w*|must|should|such that|suppose|assume|satisf\w+) (?:\w+ ){0,3}$"
    )
    wants = any_of(r"(?:if|want|need\w*|such that|must|show|prove|suppose|assume)\b")
    adds_to_a_case = Cue(r"⊜ (?:and|,) \Z")
    # Where a result is said again.
    lead_ins = word_set("so therefore thus hence the , : that means this")
    copulas = word_set("is are = equals")
    possessing = word_set("has")
    answer_names = word_set("answer")
    only_announces = Cue(r"[^\w,;]*(?:[a-z]+\W*)?(?:####|[Tt]he (?:final )?answer is)[\W]*")
    leads_to_an_answer = Cue(r"\b(?:so|[a-z] ?=)", flags="i")
    divides_whole = any_of(r"quotient|remainder|left ?over|multiples|divisible|how many|number of")
    shapes = word_set("array block board chessboard domino grid matrix rectangle square strip table tile")
    signs = any_of(r"(?:positive|negative|sign)\b")
    someones_mistake = any_of(
        r"says?\b|said|claims?\b|thinks?\b|wrote|writes|mistak|error|wrong|incorrect|accident|instead of"
        r"|misread"
    )
    retells = any_of(
        r"(?!we\b|i\b|one\b|you\b)\w+ (?:\w+ly )?(?:gets|got|says|said|thinks|thought|wrote|writes|found"
        r"|did|calculated|computed)\b"
    )
    approximates = any_of("approx|roughly|about [⊙⊜]")
