from atomgraph.maths.caching import cache_short_texts


def test_it_keeps_few_texts_and_no_long_one():
    computed = []

    @cache_short_texts(2, longest=3)
    def upper(text):
        computed.append(text)
        return text.upper()

    asked = ["a", "a", "long", "long", "b", "a", "c", "a"]
    assert [*map(upper, asked)] == [*map(str.upper, asked)]
    assert computed == ["a", "long", "long", "b", "c", "a"]
