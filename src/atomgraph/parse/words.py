"""The closed word lists that the parser knows."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These start a new clause, so they are never part of a unit such as "sacks of coffee beans".
CLAUSE_WORDS = word_set(
    """and are as be because becomes but equal equals get gets gives had has have hence if is leaves leaving
    makes means or since so that then therefore thus was we were when where which while will would"""
)
DETERMINERS = word_set("a an the his her their its my your our these those this")
PREPOSITIONS = word_set("about after at before by during for from in into of on over per than to with")
FUNCTION_WORDS = (
    CLAUSE_WORDS
    | DETERMINERS
    | PREPOSITIONS
    | word_set(
        """all also altogether been can could did do does each every he him how i it left let many much must
        not now off out she should them there they times together total up what who x you minus plus divided
        multiplied ago old"""
    )
)
# These stand between a number and its noun: "5 more apples".
QUALIFIERS = word_set("additional extra fewer full less more new other remaining such whole")

# A number after one of these is a name: "Day 3".
LABELS = word_set(
    """bag box car case chapter class day days equation game grade group hour item level month months option
    part person phase player room round stage step steps store student team test train trip type week weeks
    year years"""
)
# Mathematics in words that the expression parser does not read.
FUNCTIONS = word_set("choose cos factorial ln log mod modulo pi root sin tan")
TITLES = word_set("dr jr mr mrs ms prof st vs")
ABBREVIATIONS = word_set("approx etc ft gal hr hrs in lb lbs mi min mins no oz pcs sec sq tbsp tsp yd")


def any_of(*patterns: str) -> re.Pattern[str]:
    """Finds any of the patterns at the start of a word."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})")
