"""The words about answers, of every language."""

from atomgraph.language.answer_words import in_any_language
from atomgraph.language.languages import LANGUAGES
from atomgraph.language.other_answers import OTHER_ANSWERS

WORDS = in_any_language([*(language.answers for language in LANGUAGES), OTHER_ANSWERS])
