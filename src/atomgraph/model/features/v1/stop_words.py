"""The words that these features take to say nothing of a story.

Stored weights rest on this very list. It is not the language's own, so that one is free to change.
"""

from atomgraph.language.cues import word_set

STOP_WORDS = word_set(
    """a about after ago all also altogether an and are as at be because becomes been before but by can
    could did divided do does during each equal equals every for from get gets gives had has have he hence
    her him his how i if in into is it its leaves leaving left let makes many means minus much multiplied
    must my not now of off old on or our out over per plus she should since so than that the their them then
    there therefore these they this those thus times to together total up was we were what when where which
    while who will with would x you your"""
)
