"""The words about answers, of every language."""

from atomgraph.language.answer_words import in_any_language
from atomgraph.language.english import English

WORDS = in_any_language([English.answers])
