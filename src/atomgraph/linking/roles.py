"""What the words round a relation say it is. Where they leave doubt, it is only `STATED`."""

import re
from enum import Enum, auto

from atomgraph.maths.tree import Applied, Relation, Symbol
from atomgraph.parse.passages import RELATION, Mathematics, Passage
from atomgraph.parse.words import word_set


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


_WITHDRAWN = re.compile(
    r"""\b(?: wait | oops | hmm+ | actually\ , | i\ mean | sorry | apolog\w+ | scratch\ that | typo | correction
      | (?:a|an|the|my|some|our)\ (?:\w+\ )?(?:mistake|error|slip|miscalculation|oversight) | miscalculat\w+
      | incorrect(?:ly)? | wrong | re(?:\ ⊗\ |\ )?(?:check|calculate|do|evaluate|examine|consider|assess)\w* )\b""",
    re.VERBOSE,
)
_REJECTED = re.compile(
    r"""\b(?: false | untrue | contradict\w* | impossible | absurd | fails? | failed | invalid | extraneous
      | nonsens\w+ | inconsistent | violat\w+ | reject\w* | discard\w* | nope | too\ (?:small|big|large|high|low|many|few)
      | no\ (?:\w+\ )?(?:solutions?|good|number|such|value) | no\ [,.!)\n] )
      | (?:\bnot|n't|\bnever|\bcannot)\ (?:\w+\ )?(?:true|right|correct|possible|valid|holds?|works?|equal|satisf\w+
          |match|make\ sense|the\ case|a\ (?:valid\ )?(?:solution|root)|happen|so|always|the\ same)
      | (?:which|this|that|it)\ (?:is|does)(?:\ not|n't) | \A\ (?:\?|would|,\ but|\(\ not?\b|,\ not\b|\n?\ ?but\b)""",
    re.VERBOSE,
)
_TESTED = re.compile(
    r"""\b(?: would | whether | (?:check|see|test|verify|determine|wonder)\w*\ (?:if|that) | is\ it\ true
      | not\ (?:true|the\ case) | cannot | can't | mistake | claims? | wrote | instead\ of | rather\ than | think
      | demands? | requires? | needs?\ (?!to\ (?:find|calculate|compute|evaluate|simplify)) | must\ (?:have|be|satisfy) | unless | erroneous\w* | incorrect\w* | wrong\w* )""",
    re.VERBOSE,
)
_SUPPOSES = re.compile(
    r"\b(?:if|suppos\w+|assum\w+|case|when|try|trying|test|testing|for|at|say|tak(?:e|ing)|choos\w+|pick\w*|guess)\b"
)
_DEFINES = re.compile(r"\b(?:let|let's|define|denote|call|where|set|setting|put)\b")
FRESH_START = re.compile(
    r"\b(?:if|suppos\w+|assum\w+|cases?|when|try|trying|let(?! us)|another|other|second|third|similarly|likewise|instead"
    r"|alternatively|otherwise|however|but|next,? for|check\w*|verify\w*|guess\w*|example|wait)\b"
)

# A sentence is taken to derive its relation only if it is made of such words.
_REWRITING = re.compile(
    r"\b(?:simplif|expand|rearrang|rewrit|combin|collect|distribut|factor|isolat|cancel|clear|cross|mov|group|complet"
    r"|reduc)\w*|\bsides?\b|\bthrough(?:out)?\b"
)
_FOLLOWING = re.compile(
    r"⇒|\b(?:so|thus|hence|therefore|then|solv\w+|substitut\w+|plug\w*|giv(?:es|ing)|get|obtain|yield\w*|becomes|implies|means"
    r"|leads|follows|find|leav(?:es|ing)|(?:roots|solutions) are|(?:root|solution) is|divid\w+|multiply\w*|add\w*|subtract\w*)\b"
)
_DERIVING_WORDS = word_set(
    """a again all also an and are as back becomes both bring by can coefficient common constant constants cross
    denominator denominators do doing down each eliminate entire equation equations equivalent equivalently every
    everything expression finally find first follows for form formula fraction fractions from further get gives
    giving got hand have hence i implies in inside into is it its just last leads leaves leaving left let's like me
    means need next now numerator obtain of off on one or out parentheses perform quadratic result resulting results
    rid right root roots see side sides so solution solutions square standard term terms that the then therefore
    these this through throughout thus to together up us use using value values variable we which whole will
    yields yielding be been being inequality reverse reversing flip flipping sign direction remember remembering
    positive take taking"""
)
_DERIVING_STEMS = re.compile(
    "simplif|expand|rearrang|rewrit|combin|collect|distribut|factor|isolat|cancel|clear|mov|group|complet|reduc|solv"
    "|substitut|plug|divid|multipl[yi]|add(?:ing)?$|subtract|squar|calculat|comput|evaluat"
)
_BRINGS_IN = re.compile(
    r"substitut|plug|\bus(?:e|ing)\b|\bequations\b|\bvalues?\b|\b(?:first|last) equation|⊜|\b(?:square|cube) roots?"
)
_LEADS_TO = re.compile(
    r"(?:\b(?:get|gives|giving|have|obtain|yields?|yielding|so|thus|hence|therefore|becomes|that|then|as|us|me|find"
    r"|implies|means|leaves|leaving|are|is|got|in(?<=results in)|(?:simplifies|reduces|leads|rearranges|equivalent|expands|further) to)|[:,\n⇒]) $"
)
_SENTENCE_END = re.compile(r"(?:[.?!]|[⊜⊙⊗] \n|\n \n) ")
_REACH = 160  # characters of wording


def role_of(passage: Passage, text: Mathematics, previous: Role | None) -> Role:
    """`previous` is the role of the relation before it."""
    before, after = text.before(passage, 2 * _REACH), text.after(passage, _REACH)
    sentence, gap = this_sentence(before), before.rpartition(RELATION)[2]
    rest, *later = _SENTENCE_END.split(after, maxsplit=1)
    remark = (
        after[: len(rest) + 2] + "".join(later).partition(RELATION)[0]
        if rest.startswith(" or")
        else after.partition(RELATION)[0]
    )
    if _WITHDRAWN.search(remark):
        return Role.WITHDRAWN
    if _REJECTED.search(remark) or _TESTED.search(sentence):
        return Role.TRIED
    words = gap.split()
    if previous and words in (
        ["and"],
        ["or"],
        [",", "and"],
        [",", "or"],
        [","],
        [";"],
        [";", "or", ";"],
        [";", "and", ";"],
    ):
        is_value = isinstance(passage.expr, Relation) and isinstance(passage.expr.sides[0], Symbol | Applied)
        if previous in (Role.DERIVED, Role.REWRITTEN) and not is_value:
            return Role.STATED
        return {Role.REWRITTEN: Role.DERIVED, Role.NEXT_LINE: Role.STATED}.get(previous, previous)
    if not {*words} - {",", ";", "."}:
        return Role.NEXT_LINE if "\n" in gap or not before.strip() else Role.STATED
    clause = min(sentence, gap, key=len)
    if role := _derivation(sentence if "⇒" not in clause else clause, gap):
        return role
    if _DEFINES.search(clause):
        return Role.DEFINED
    return Role.SUPPOSED if _SUPPOSES.search(clause) else Role.STATED


def this_sentence(before: str) -> str:
    """The end of some wording, from where its last sentence starts."""
    return _SENTENCE_END.split(before)[-1]


def _derivation(sentence: str, gap: str) -> Role | None:
    if not _LEADS_TO.search(sentence) or FRESH_START.search(gap) or len(gap) > 1.5 * _REACH:
        return None
    words = [word for word in sentence.split() if word[0].isalpha()]
    if not all(word in _DERIVING_WORDS or _DERIVING_STEMS.match(word) for word in words):
        return None
    if _REWRITING.search(sentence) and not _BRINGS_IN.search(sentence + gap):
        return Role.REWRITTEN
    return Role.DERIVED if _FOLLOWING.search(sentence) or _REWRITING.search(sentence) else None


# ruff: noqa: E501
