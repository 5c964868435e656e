"""The words of short exercises, and of a pupil's working. Other languages reach them through their glosses.

Patterns see wording in lower case, with a space round each word, and with ⊜ for a relation, ⊙ for a value,
⊗ for an expression and ⊚ for a unit that has no number.
"""

from typing import ClassVar

from atomgraph.language.cues import Cue, any_of, by_word, word_set

_LIST = r"⊙(?: (?:, and|,|;|and) ⊙){2,}"
_NUMBERS = rf"(?:{_LIST}|⊙ and ⊙)"
_GCD = "(?:hcf|gc[df]|(?:highest|greatest) common (?:factor|divisor))"
_LCM = "(?:lcm|(?:lowest|least) common multiple)"
_SHORT = r"(?: ⟦ \w+ ⟧)?"  # an abbreviation in brackets
_TENDS = r"(?:tends? (?:to|towards)|approaches|goes to|gets close to|⇒)"
_BOUNDS = r"(?:from|between|of|over|for) [⊙⊜] (?:to|and) [⊙⊜]"
_INTEGRAL = r"(?:(?:definite )?integral(?: of)?|integrate)"
_THE = r"(?:the )?(?:function |expression |numbers? |fractions? )?"


class TaskWords:
    # A task is understood only if it has no other words, since one word can change what is asked.
    idle = word_set(
        """a algebraically all an and angle angles answer answers any appropriate are arithmetic as at be
        below both box bracket brackets by calculation calculator can carefully check choice choose clearly
        collect collecting combine combining common complete completely compound constant correct data
        curve dataset decimal defined definite denominator do does down each easy equal equals equation
        equivalent exact exactly exponent exponents expression factors final following for form formula
        fraction fractions from full fully function geometric get give given gives giving hand has have
        hence here holds how if improper in indefinite index indices inequality interval into irreducible is
        it its just law laws leave leaving let like linear list logarithm logarithms lowest many marks matches
        mentally method mixed more must necessary needed notation number numbers of on one only option
        options or ordinary otherwise out parentheses percent percentage pick please possible power powers
        primes progression proper quadratic question radical real recurring reduced repeating result results
        rule rounded rounding
        rules same satisfied satisfies satisfy satisfying scientific select sequence series set show
        showing shows simplest simply single so solution solutions standard state step steps such surd surds
        terms that the then there these this to together total true unit units unknown up use using value
        values we what when where which wish with without work working would write writing written you
        your"""
    )
    verbs = by_word(
        {
            "work out": """calculate compute evaluate work find determine what give state write express do add
                subtract multiply divide round perform obtain which pick choose select is equals put rewrite
                rationalise rationalize reduce cancel simplify simplified simplifying tidy collect expand
                expansion expanded expanding remove distribute factorise factorize factor factorised factored
                factorisation factorization turn""",
            "convert": "convert change conversion",
            "solve": "solve solving solution solutions roots root",
            "differentiate": "differentiate derivative differentiation gradient slope",
            "integrate": "integrate integral antiderivative integration",
            "limit": "limit",
        }
    )
    # What says how to go about it, and changes nothing that is asked.
    method = Cue(
        r"\b(?:by|using|use|with|apply|applying|via)(?: (?:using|the|a|an|suitable|of|method))* "
        r"(?:(?:chain|product|quotient|power|l'h[oô]s?pital's|l'h[oô]s?pital|quadratic|index|log|distributive)"
        r" (?:rule|formula|laws?|property)|factori?[sz]?(?:ing|ation)|completing the square|parts"
        r"|substitution"
        r"|(?:the )?discriminant|formula|first principles|l'h[oô]s?pital(?:'s)?|foil|squaring(?: both sides)?"
        r"|integration by parts|long (?:division|multiplication)|order of operations|bidmas|bodmas|pemdas"
        r"|definition(?: of the derivative)?|difference of (?:two )?squares)",
        r"\b(?:with )?(?:positive (?:indices|exponents|powers|index))",
        r"\bsquare(?= the bracket)|\bget rid(?= of the brackets)",
        r"\bdouble(?= inequality)|\bfirst(?= derivative| simplify| expand)",
        r"\(? ?⊙ (?:marks?|points?) \)?|\bwhole number\b",
        r"\bproduct of (?:its )?prime(?:s| factors| numbers)|\bprime(?= factori)",
        r"\bcomplet(?:e|ing) the square",
        r"\b(?:in|as) (?:degrees|radians)|\bin terms of ⊙|\brange of (?:possible )?values(?= of ⊗| for)",
    )
    # Expressions in words, each with the name of what is done with its formulas.
    worded: ClassVar = {
        rf"(?:add|adding|sum of|total of)(?: up| together)? {_THE}(?:{_LIST}|[⊙⊗] (?:and|to) [⊙⊗])": "sum",
        r"(?:subtract|take(?: away)?) [⊙⊗] (?:away )?from [⊙⊗]": "taken from",
        rf"(?:multiply|product of) {_THE}[⊙⊗] (?:by|and|with) [⊙⊗]": "product",
        r"(?:divide|quotient of) [⊙⊗] (?:by|and|between) [⊙⊗]": "quotient",
        r"[⊙⊗] (?:times|multiplied by) [⊙⊗]": "product",
        r"[⊙⊗] divided by [⊙⊗]": "quotient",
        r"[⊙⊗] plus [⊙⊗]": "sum",
        r"[⊙⊗] minus [⊙⊗]": "difference",
        r"increase ⊙ by ⊙|⊙ increased by ⊙": "increased",
        r"(?:decrease|reduce) ⊙ by ⊙|⊙ (?:decreased|reduced) by ⊙": "decreased",
        r"⊙ as a percentage of ⊙": "quotient",
        r"⊙ of (?:a|the) number is ⊙": "whole",
        rf"{_GCD}{_SHORT} of {_NUMBERS}": "gcd",
        rf"{_LCM}{_SHORT} of {_NUMBERS}": "lcm",
        r"(?:gradient|slope) of the (?:straight )?line (?:(?:that |which )?pass(?:es|ing) )?"
        r"(?:through|joining|between) (?:the points )?[⊙⊗] and [⊙⊗]": "gradient",
        r"square root of ⊙": "root",
        r"[⊙⊗] squared|square of [⊙⊗]": "square",
        r"[⊙⊗] cubed|cube of [⊙⊗]": "cube",
        rf"limit (?:, )?(?:as|when) ⊗ {_TENDS} ⊙ (?:, )?of [⊗⊜]": "limit, point first",
        rf"(?:limit|limiting value) of {_THE}[⊗⊜] (?:, )?(?:as|when|for) ⊗ {_TENDS} ⊙": "limit",
        rf"{_INTEGRAL} {_THE}[⊗⊜] (?:with respect to ⊗ )?{_BOUNDS}": "integral, bounds last",
        rf"{_INTEGRAL} {_BOUNDS} (?:of|over) {_THE}[⊗⊜]": "integral, bounds first",
        r"(?:sum|total) (?:of|for) (?:the |its )?(?:first )?⊙ (?:first )?terms": "sum of terms",
        r"sum to ⊙(?! terms)|infinite sum|sum of the infinite": "sum of all terms",
        r"⊙ (?:st|nd|rd|th) term": "term",
        r"(?:(?:rule|expression|formula) for the )?(?:nth|general) term": "any term",
        r"(?:sum|total)(?: of)?(?: the| this)?(?: (?:infinite|geometric|arithmetic))*(?: series)?(?: :)? ⊙"
        r"(?! (?:,|and) ⊙)": "itself",
    }
    first_term = Cue(r"first term (?:of (?:an?|the) (?:\w+ ){1,2})?(?:is |of )?[⊙⊜]")
    zeros = Cue(r"\b(?:roots|zeros|zeroes) of (?:the )?(?:function |polynomial )?[⊗⊜]")
    common_step = Cue(r"(?:common )?(?:difference|(?P<ratio>ratio)) (?:is |of )?[⊙⊜]")
    common_multiple_or_factor = Cue(_GCD, _LCM)
    listed = Cue(_LIST)
    summed = Cue(r"⊙(?<!sum to ⊙)(?! (?:terms|first|st|nd|rd|th)\b)")  # a series, and no count of its terms
    second_derivative = Cue(r"\bsecond(?= derivative)")
    in_the_form = Cue(
        r"\b(?:in|into) the form ⊗"
        r"(?: , where (?:⊗ (?:, |and ))*⊗ (?:is|are) (?:an? )?(?:integer|constant)s?)?"
    )
    with_respect_to = Cue(r"(?:with respect to|wrt|w \. r \. t \.) ⊗")
    statistics = by_word(
        {
            "mean": "mean average",
            "median": "median",
            "mode": "mode",
            "range": "range",
            "sum": "sum total",
            "largest": "largest max maximum highest biggest greatest",
            "smallest": "smallest min minimum lowest least",
        }
    )
    # Beside a list of data, these change which numbers count. What the numbers measure does not.
    changes_the_data = any_of(
        r"(?:after|before|remov\w+|add\w*|new|another|extra|without|except|exclud\w+|if|when|each|every|not"
        r"|weighted|geometric|harmonic|inter\w+|mid\w*|absolute|deviation|squares?|frequenc\w+|missing|odd|even"
        r"|prime|positive|negative|than|above|below the|difference|twice|double\w*|half|times|next|replac\w+"
        r"|speed|rate|increas\w+|decreas\w+|change|between|first|last|how|product|reciprocals?|per|function)\b"
    )
    all_values = any_of(r"(?:solve|solving|all|solutions|roots|values|angles|set|inequality)\b")
    one_value = any_of(r"(?:one of|(?:a|one|any) (?:solution|root|value))\b")
    counting = "many"
    positive = any_of(r"positive (?:real )?(?:solution|root|value)s?")
    times, of, first = "times", "of", "first"
    before_a_unit = "in|to|into|many|as|and"
    infinity = "infinity"
    precision = Cue(
        r"(?:(?:correct |rounded |accurate )?to |with |rounded )?(?:[0-9]|one|two|three|four|five) ?"
        r"(?:d\.? ?p\b\.?|s\.? ?f\b\.?|decimal places?|decimals"
        r"|sig(?:nificant|\.)? (?:figure|digit|fig)s?\b)",
        r"(?:correct |rounded )?to the nearest (?:whole number|[\w.]*\w)",
        flags="i",
    )
    # Forms for which a pupil's task has other words than a gold answer's, in text that is not cut into words.
    expanded = r"(?i:expand|multiply out|remove the (?:brackets|parentheses))"
    collected = r"(?i:simplif|tidy|collect|simplest|simply)"
    fully_factored = r"(?i:factor\w* .*(?:fully|completely)|(?:fully|completely) factor)"
    another_form = (
        r"(?i:product of|simplif|lowest|simplest|reduce|cancel|convert|change|notation|form\b"
        r"|\b(?:as|to|into) an? )"
    )
    reckons = r"(?i:\b(?:work out|calculate|compute|evaluate|what is)\b)"
    rewriting = (
        r"(?i:simpl|expan|factor|multipl|collect|combine|write|express|brackets|parenth|tidy|equal|equivalent"
        r"|\badd|subtract|divide|rationali|reduce|cancel|work out|calculate|the square|distribut"
        r"|(?:nth|general) term)"
    )
    in_tens = "(?i:decimal|denary)"
    improper = r"(?i:as an improper)"
    single_logarithm = r"(?i:(?:as|to|into) (?:a single|one|a) log)"


class WorkingWords:
    # A formula that follows one of these is stated, and is no part of a longer phrase.
    leads = word_set(
        """so then therefore thus hence and or but is are gives give giving get gets got have obtain yields
        equals becomes leaves means that let put now since because where with also simplify simplifying
        simplifies expand expanding factorise factorising factorize factor factoring rearrange rearranging
        solve solving answer ans solution solutions result finally either here using use set about
        approximately differentiate differentiating integrate integrating substitute substituting collect
        calculate compute
        cancelling rounded"""
    )
    # With only these before it, a value or an expression is offered as the thing that was asked for.
    offering = word_set(
        """so then therefore thus hence and or the a an my our its it it's this that that's which we i is are
        gives give get got equals becomes final finally answer answers ans result solution solutions roots
        only set limit derivative integral antiderivative value expression simplify simplifies simplified
        simplifying expanding expanded factorised factored to tends about approximately rounded rounds either
        correct of equation inequality fraction as mixed number in standard form lowest terms"""
    )
    naming_the_answer = word_set("answer ans result solution solutions roots limit expression")
    # After a formula, these start something new and take nothing from it.
    follows = word_set(
        """and or so then therefore hence thus which since because as where when with but gives giving for by
        using units degrees radians only exactly approximately rounded"""
    )
    joiners = word_set("or and , ;")
    both, either = "and", "or"
    antiderivative, rounded = "antiderivative", "rounded"
    has_a_scale = any_of(r"(?:scale|map|model|represent\w*|drawing|plan|work\w* day)\b")
    indeterminate = word_set("0/0 ∞/∞")
    # A line with one of these may hold what its writer does not believe.
    unasserted = any_of(
        r"(?:check\w*|test\w*|try|trying|if|suppose|whether|verif\w+|not|would|estimate\w*|case|when|at|must"
        r"|need\w*|critical|boundary|boundaries|restriction|domain|undefined|exclud\w+|wrong|instead|maybe"
        r"|example"
        r"|perhaps|guess|lhs|rhs|\w+n't|cannot|reject\w*|extraneous|impossible|invalid|no|false|discard\w*)\b"
    )
    checks = any_of(r"(?:check\w*|verif\w+|test\w*|lhs|rhs)\b")
    as_percent = "per ?cent"
    hedges = any_of(r"(?:maybe|perhaps|guess|if|suppose|would|wrong|try)\b")
    # After the answer, these take nothing from it.
    may_close = word_set("rounded units where is a an the new arbitrary constant of integration exactly")
    turns_down = Cue(
        r"\b(?:not|no|\w+n't|cannot|reject\w*|extraneous|impossible|invalid|discard\w*|exclud\w+|false|fails?"
        r"|ignore|outside)\b|[✗✘❌]"
    )
    no_solution = Cue(r"\bno (?:real )?(?:solution|root)s?\b")
    choice = Cue(
        r"(?:(?:so|therefore|hence|thus|the|my|i|we|it|it's|that's|is|correct|right|final|answer|ans|option"
        r"|choice|choose|pick|select|letter|which|this|matches|go|with|must|be)\b|[ ,:=∴⇒→*])*"
        r"\(?(?<![A-Za-z'])(?P<letter>[A-Ea-e])\)?(?: is (?:the )?(?:correct|right|answer)(?: answer)?)?"
        r"(?:[ .!*]*$|(?<=\))|[.:,]? (?=[-0-9(]))",
        flags="i",
    )
    # Short words that are no product of letters.
    short = word_set(
        "am an as at be by do eg go he ie if in is it me my no of oh ok on or so to up us we st nd rd th"
    )
    abbreviations: ClassVar = {
        r"\be\.g\.?": "example",
        r"\bi\.e\.?": "so",
        r"\b(?:in|over) [Rℝ]\b(?! ?=)": "",
    }
    before_the_letter_a = "and|or|is|be|to|in|as|by|from|when|if|for|with|so"
    remainder = r"(?:remainder|rem|r|R)"
    between = r"(?:from|between) (\S+) (?:to|and) (\S+?)(?=[.,]?(?: |$))"
    not_units = word_set("in quarter quarters p degree degrees deg ° rad radians percent")


class ScienceWords:
    """For the text of a problem in lower case, which is not cut into words."""

    # Each quantity that may be asked for, by its SI unit.
    quantities = by_word(
        {
            "m": "distance length height extension wavelength depth far high",
            "s": "time period long",
            "m/s": "speed velocity fast",
            "m/s^2": "acceleration",
            "kg": "mass",
            "N": "force weight",
            "J": "energy work heat gpe ke",
            "W": "power",
            "kg m/s": "momentum",
            "kg/m^3": "density",
            "m^2": "area",
            "m^3": "volume",
            "Pa": "pressure",
            "V": "voltage potential pd",
            "A": "current",
            "Ω": "resistance",
            "C": "charge",
            "Hz": "frequency",
            "mol": "moles amount",
            "mol/m^3": "concentration molarity",
        }
    )
    asked = Cue(
        r"\b(?:find|calculate|work out|determine|what|how)\b(?: [a-z']+){0,4}?"
        rf" (?P<quantity>{'|'.join(quantities)})\b(?! energy)"
    )
    # With one of these, one law alone may not give what is asked.
    says_more = any_of(
        r"(?:twice|double\w*|half|halved|triple\w*|times|each|two|three|four|both|more|less|than|remain\w*|left"
        r"|return\w*|back|efficien\w+|lost|wasted|friction|resist(?:ive|ing)|angle|parallel|series|total"
        r"|diameter|radius|triang\w+|circ(?:le|ular)|cylind\w+|spher\w+|cone|pyramid|surface|uniformly|not)\b"
    )
    falls = any_of(r"(?:weigh|gravit|potential energy|gpe|fall|drop|lift|raise|height)")
    warms_by = Cue(r"\b(?:by|rise of|change of) [0-9]")
    molar_mass = Cue(r"M_?r? =")
    changes: ClassVar = {
        "-": any_of(r"(?:discount|off\b|reduc|decreas|sale|fell|falls|cut\b)"),
        "+": any_of(r"(?:increas|rise|rose|includ|went up|goes up)"),
    }
    earlier = any_of(r"(?:original|before|normal|full|old)\b")
