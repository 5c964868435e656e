"""The rate of a quantity, where the sentence names it ahead of the number."""

from collections.abc import Sequence

from atomgraph.language.english import English
from atomgraph.parse.prose.nouns import singular
from atomgraph.parse.prose.syntax import Kind, Token

_REACH = 9  # tokens
_CUES = English.distributing | English.rate_verbs | English.rate_adverbs.keys()


def rate_before(tokens: Sequence[Token], each_follows: bool) -> str:
    """What the number after `tokens` is per, or "".

    It is "box" for the 8 of "each box holds 8", "a box costs $8" and "5 boxes of 8 each".
    """
    if _CUES.isdisjoint([token.text for token in tokens[-_REACH:]]) and not each_follows:
        return ""
    subject, last = "", len(tokens) - 1
    for index in range(last, max(-1, last - _REACH), -1):
        word, quantity = tokens[index].text, tokens[index].quantity
        if tokens[index].kind is Kind.WORD:
            if word not in _CUES:
                continue
            if word in English.rate_adverbs:
                return English.rate_adverbs[word]
            if word in English.rate_verbs:
                subject = (
                    _noun(tokens, index - 1)
                    if (last - index < 2 and word not in English.also_nouns) or index == last
                    else subject
                )
            elif index < last and not tokens[index - 1].quantity and (noun := _noun(tokens, index + 1)):
                return noun
        elif quantity and each_follows:
            return quantity.unit
        elif word != ",":
            break
    return subject


def _noun(tokens: Sequence[Token], index: int) -> str:
    kind, word = tokens[index].kind, tokens[index].text
    return singular(word) if index >= 0 and kind is Kind.WORD and word not in English.function_words else ""
