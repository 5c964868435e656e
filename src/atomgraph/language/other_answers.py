"""The marks on an answer, and the words that change it, in languages that are otherwise not read.

They are Portuguese, Italian, Dutch, Polish, Turkish, Indonesian, Vietnamese, Korean, Arabic and Hindi.
"""

from atomgraph.language.answer_words import AnswerWords

_COLON = r"(?:\*\*)? ?:"

OTHER_ANSWERS = AnswerWords(
    marks=(
        rf"resposta(?: final| correta)?(?:{_COLON}| é\b|(?= não é))",
        rf"risposta(?: finale| corretta)?(?:{_COLON}| è\b|(?= non è))",
        rf"antwoord(?:{_COLON}| is\b)",
        rf"odpowiedź(?:{_COLON}| to\b)",
        rf"cevap{_COLON}",
        rf"jawaban(?:nya)?(?:{_COLON}| adalah\b)",
        rf"đáp (?:án|số)(?:{_COLON}| là\b)",
        rf"정답(?:{_COLON}|은)",
        rf"답(?:{_COLON}|은)",
        rf"الجواب{_COLON}",
        rf"الإجابة{_COLON}",
        rf"उत्तर{_COLON}",
    ),
    negation="não(?: é)?|non è|niet|nie|bukan|không phải(?: là)?|ليس",
    above="mais de|più di|meer dan",
    below="meno di|minder dan",
    negation_after="[이가] 아니|değil|नहीं",
    either="또는|atau|lub|veya|hoặc",
)
