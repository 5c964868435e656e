"""English, and with it the list of meanings that any language may give words for.

Cues for wording see the text in lower case and without markup, with a space round each word and mark, and
with ⊜ for a relation, ⊙ for a value and ⊗ for an expression.
"""

from atomgraph.language.cues import word_set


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

    # ---- Final answers.

    # ---- Roles: what the words round a relation say it is.

    # ---- Scopes: the arithmetic in force.

    # ---- What rules and guards look for.
