"""What the words round a relation say it is. Where they leave doubt, it is only `STATED`."""

import re
from enum import Enum, auto

from atomgraph.language.cues import any_of, word_set
from atomgraph.maths.tree import Applied, Relation, Symbol, is_closed, unknowns
from atomgraph.parse.symbols.passages import RELATION, Mathematics, Passage


class Role(Enum):
    GIVEN = auto()  # in the problem
    DEFINED = auto()  # let x = ...
    SUPPOSED = auto()  # if ..., case 2: ...
    STATED = auto()
    NEXT_LINE = auto()  # under the relation before it, with no word between
    DERIVED = auto()  # said to follow from what is known
    REWRITTEN = auto()  # said to be the relation before it in another form
    TRIED = auto()  # tested, denied, or shown to be absurd
    WITHDRAWN = auto()  # taken back as a mistake


SAID_TO_FOLLOW = (Role.NEXT_LINE, Role.DERIVED, Role.REWRITTEN)

# Words after a relation.
_TAKES_BACK = any_of(
    r"wait|oops|hmm+|actually ,|i mean|sorry|apolog|scratch that|typo|correction|miscalculat|incorrect|wrong",
    r"(?:an?|the|my|some|our) (?:\w+ )?(?:mistake|error|slip|oversight)",
    r"re ?(?:check|calculat|do\b|evaluat|examin|consider|assess)",
)
_DENIES = any_of(
    r"false|untrue|contradict|impossible|absurd|nonsens|inconsisten",
    r"(?:not|\w+n't|never|cannot) (?:\w+ )?(?:true|right|correct|possible|hold|equal|make sense|the case"
    r"|a (?:valid )?statement|happen|so\b|always|the same)",
)
_DOUBTS_AT_ONCE = re.compile(r" (?:\?|would)")
# These may turn down a candidate, and leave the working that led to it standing.
_TURNS_DOWN = any_of(
    r"fail(?:s|ed)?\b|invalid|extraneous|violat|reject|discard|nope",
    r"too (?:small|big|large|high|low|many|few)",
    r"no (?:\w+ )?(?:solution|good|number|such|value)|no [,.!)\n]",
    r"(?:not|\w+n't|never|cannot) (?:\w+ )?(?:valid|work|satisf|match|form\b"
    r"|a (?:valid )?(?:solution|root)|help)",
    r"(?:which|this|that|it) (?:is|does)(?: not|n't)",
)
_TURNS_DOWN_AT_ONCE = re.compile(r" (?:\( not?\b|, not\b|(?:[,.\n] )*but\b)")

# Words after a run of trials, which speak of each of them.
_SETTLES_THE_TRIALS = re.compile(
    r"(?: (?:[⊜⊙.,;:\n]|for|check|and|so|hence|thus|therefore|since))*+ [^⊜.]{0,60}?"
    r"\b(?:false|fails?|extraneous|none of|neither|only (?:the (?:first|second|last)|⊜ (?:works|satisfies))"
    r"|not a (?:valid )?solution|does(?: not|n't) (?:work|satisfy|hold)|they differ)\b"
)

# Words before it, in its sentence.
_TESTS = any_of(
    r"whether|is it true|not (?:true|the case)|cannot|can't|unless|instead of|rather than|mistake|wrote",
    r"would (?:need|mean|require|imply|have|give|get|read|make|lead|say|force|then|result|yield|become)",
    r"(?:check|test|verify)\w* (?:if|that)|(?:see|determine|wonder)\w* if|(?:might|may) think|erroneous",
    r"claims|claimed|incorrect|wrong",
)
_REQUIRES = any_of(r"demand|require|must (?:have|be|satisfy)|needs? (?:that |to have )?[:\n ]*$")
_DEFINES = any_of(r"(?:let|define|denote|call|where|set|setting|put)\b")
_SUPPOSES = any_of(
    r"(?:if|case|when|try|trying|test|for|say|take|guess)\b|at $|suppos|assum|choos|pick",
    r"in the (?:first|second|former|latter) ,",
)
_STARTS_AFRESH = any_of(
    r"(?:if|cases?|when|let(?!'s| us)|another|(?:second|third)(?! equation)|wait|next , for)\b",
    r"for the (?:factor|next|remaining)\b",
    r"suppos|assum|similarly|likewise|instead|alternatively|otherwise|guess",
)
_TURNS_ASIDE = any_of(r"(?:try|trying|other(?! side)|but)\b|however|check|verify|example")
_LEADS_TO = re.compile(
    r"(?:\b(?:get|got|gives|giving|have|obtain|find|yields?|yielding|becomes|implies|means|leaves|leaving"
    r"|so|thus|hence|therefore|then|that|as|us|me|is|are|has roots|results in|left with"
    r"|(?:simplifies|reduces|leads|rearranges|expands|equivalent|further) to"
    r"|simplif(?:ied|y it|y this) to)|[:,\n⇒]) $"
)
_REWRITES = any_of(
    r"simplif|expand|rearrang|rewrit|distribut|isolat|factor(?:ing|s as|ed|s into| out| the| this)",
    r"(?:combin|collect|group)\w* (?:the )?(?:like |similar )?terms|complet\w+ the square|cross multipl",
    r"(?:mov|bring)\w* (?:\S+ ){1,5}(?:across|over|to (?:the|one) (?:other|left|right|side))",
    r"(?:both|each) sides?|clear\w* (?:the )?(?:fraction|denominator)|(?:multiply|divid)\w* through",
)
_FOLLOWS = any_of(
    r"(?:so|thus|hence|therefore|then|get|find|gives|giving|becomes|implies|means|leads|follows|leaves)\b",
    r"solv|substitut|plug|obtain|yield|leaving|divid|multiply|add|subtract|combin|cancel|factor|reduc",
    r"(?:roots|solutions) (?:\w+ ){0,3}are|(?:root|solution) is|has roots|quadratic formula|conclude|deduce",
    r"from (?:the )?(?:\w+ )?equation|since ⊗ is",
)
# With one of these, a rewriting may draw on more than the relation before it.
_BRINGS_IN = any_of(
    r"substitut|plug|us(?:e|ing)\b|equations\b|values?\b|roots?\b",
    r"(?:first|second|third|last|original) equation",
    r"since|because|know|given(?! equation)|setting|the other\b(?! side)|recall|replac|switch|swap",
    r"differentiat|derivative|integra|limit|sum(?:ming)? ",
    r"conjugat|imaginary|coefficients|compar|equat(?:e|ing)|discriminant|mod(?:ulo)?\b|invers|approximat",
)
# Short of a word for rewriting, a sentence derives its relation only if it is all made of such words.
_DERIVING_WORDS = word_set(
    """a again all also an and are as back be becomes been being both bring by can coefficient common constant
    constants cross denominator denominators direction do doing down each eliminate entire equation equations
    equivalent equivalently every everything expression finally find first flip flipping follows for form
    formula fraction fractions from further get gives giving got hand have hence i implies in inequality
    inside into is it its just last leads leaves leaving left let's like me means need next now numerator
    obtain of off on one or out parentheses perform positive quadratic real remember remembering result
    resulting results reverse reversing rid right root roots see side sides sign so solution solutions square
    standard take taking term terms that the then therefore these this through throughout thus to together up
    us use using value values variable we which whole will with yielding yields conclude deduce has second
    simultaneously since system third times nonzero two three possible"""
)
_DERIVING_STEMS = re.compile(
    "simplif|expand|rearrang|rewrit|combin|collect|distribut|factor|isolat|cancel|clear|mov|group|complet"
    "|reduc|solv|substitut|plug|divid|multipl[yi]|add(?:ing)?$|subtract|squar|calculat|comput|evaluat"
)
_JOINS = re.compile(r"[ ,;]*(?:(?:and|or)[ ,;]*)?")
_SENTENCE_END = re.compile(r"[.?!⊜⊙⊗\n](?:(?<=[.?!])|(?<![.?!]) \n) ")  # a stop, or a line's end
_REACH = 160  # characters of wording
_MAX_GAP = 240  # between a relation and one that is derived from it


def role_of(passage: Passage, text: Mathematics, previous: Role | None, has_new_result: bool) -> Role:
    """`previous` is the role of the relation before it.

    A test compares with a number that was known before, so a new result is the writer's own.
    """
    before = text.before(passage, 2 * _REACH)
    sentence, gap = this_sentence(before), before.rpartition(RELATION)[2]
    after = text.after(passage, _REACH)
    remark = _remark(after)
    if _TAKES_BACK.search(remark):
        return Role.WITHDRAWN
    if _DENIES.search(remark) or _DOUBTS_AT_ONCE.match(remark) or _TESTS.search(sentence):
        return Role.TRIED
    if _TURNS_DOWN.search(remark) or _TURNS_DOWN_AT_ONCE.match(remark) or _REQUIRES.search(sentence):
        return Role.STATED if has_new_result else Role.TRIED
    if not has_new_result and _SETTLES_THE_TRIALS.match(after) and is_closed(passage.expr):
        return Role.TRIED
    if remark.startswith(" :") and _is_value(passage) and not sentence.strip():
        return Role.SUPPOSED  # "x = 3: 9 + 3 = 12, too small"
    if not gap.strip(" ,;.\n") and ("\n" in gap or not previous):
        return Role.NEXT_LINE
    if gap == " , or " and previous in (*SAID_TO_FOLLOW, Role.STATED) and len(unknowns(passage.expr)) > 1:
        return Role.REWRITTEN  # "2x + 2y = 4, or x + y = 2"
    if previous and _JOINS.fullmatch(gap):
        return _beside(previous, passage, gap)
    clause = min(sentence, gap, key=len)
    if role := _derivation(clause if "⇒" in clause else sentence, gap):
        return role
    if _DEFINES.search(clause):
        return Role.DEFINED
    return Role.SUPPOSED if _SUPPOSES.search(clause) else Role.STATED


def starts_afresh(wording: str) -> bool:
    """Whether it may turn to another case or another object."""
    return bool(_STARTS_AFRESH.search(wording) or _TURNS_ASIDE.search(wording) or " for the " in wording)


def this_sentence(before: str) -> str:
    """The end of some wording, from where its last sentence starts."""
    return _SENTENCE_END.split(before)[-1]


def _remark(after: str) -> str:
    """What is said of a relation, up to the next. "6 = 8 or 3 = 4, which is false" speaks of both."""
    return after.removeprefix(f" or {RELATION}").partition(RELATION)[0]


def _beside(previous: Role, passage: Passage, gap: str) -> Role:
    """In "so x = 2 and y = 3", the second value is derived as the first is."""
    if previous not in SAID_TO_FOLLOW:
        return previous
    is_joined = previous is not Role.NEXT_LINE or "or" in gap
    return Role.DERIVED if is_joined and _is_value(passage) else Role.STATED


def _is_value(passage: Passage) -> bool:
    return isinstance(passage.expr, Relation) and isinstance(passage.expr.sides[0], Symbol | Applied)


def _derivation(sentence: str, gap: str) -> Role | None:
    """`gap` is the wording since the relation before."""
    if _STARTS_AFRESH.search(gap) or (sentence.strip() and not _LEADS_TO.search(sentence)):
        return None
    if not sentence.strip() and "⇒" not in gap:
        sentence = this_sentence(gap.rstrip(" \n"))  # a heading: "Solve for k"
    words = [word for word in sentence.split() if word[0].isalpha()]
    is_plain = all(word in _DERIVING_WORDS or _DERIVING_STEMS.match(word) for word in words)
    if _rewrites(sentence, gap, is_plain):
        return Role.REWRITTEN
    if not is_plain or len(gap) > _MAX_GAP or _TURNS_ASIDE.search(gap):
        return None
    return (
        Role.DERIVED if "⇒" in sentence or _FOLLOWS.search(sentence) or _REWRITES.search(sentence) else None
    )


def _rewrites(sentence: str, gap: str, is_plain: bool) -> bool:
    """It may be announced a sentence earlier: "I subtract 3 from both sides. That gives ..."."""
    sentences = [each for each in _SENTENCE_END.split(gap) if each.strip()]
    lead = sentences[-1] if sentences else ""
    if is_plain and not _REWRITES.search(lead):
        lead = " ".join(sentences[-2:])
    if not _REWRITES.search(lead) or _BRINGS_IN.search(lead):
        return False
    is_of_the_last = gap.startswith(" , which")
    return is_of_the_last or not (RELATION in sentence.rpartition(" , ")[2] or _BRINGS_IN.search(sentence))
