from atomgraph.maths.caching import cache_short_texts


def test_it_keeps_short_texts_and_no_long_one():
    computed = []
    recall = cache_short_texts(2, longest=3)(lambda text: computed.append(text) or text.upper())
    assert [*map(recall, ["a", "a", "long", "long"])] == ["A", "A", "LONG", "LONG"]
    assert computed == ["a", "long", "long"]
