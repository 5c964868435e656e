"""Users' models rest on these features. If a test here fails, keep version 1 and add another version."""

import hashlib
import json
import math
from pathlib import Path

import pytest

from atomgraph.checks.evidence import Outcome
from atomgraph.checks.run import check
from atomgraph.graph import AtomKind
from atomgraph.linking.linker import link
from atomgraph.linking.reasoning import Origin
from atomgraph.model.features.v1 import codes
from atomgraph.model.features.v1.relations import relate
from atomgraph.model.features.v1.traits import Traits
from atomgraph.model.features.versions import FEATURE_VERSIONS
from atomgraph.parse.prose.syntax import Form
from atomgraph.parse.reader import parse

DATA = Path(__file__).parents[1] / "data"
GOLDEN = [*map(json.loads, (DATA / "features-v1.jsonl").read_bytes().splitlines())]
WORDS = (DATA / "features-v1-vocabulary.txt").read_text("utf-8")
VOCABULARY = {word: index for index, word in enumerate(WORDS.split("\n"))}


def digest(array):
    return hashlib.sha256(array.tobytes()).hexdigest()[:16]


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: golden["problem"][:20])
def test_the_arrays_are_those_of_the_first_release(golden):
    reasoning = link(parse(golden["problem"], golden["solution"]))
    features = FEATURE_VERSIONS[1].encode(reasoning, check(reasoning), VOCABULARY)
    assert [Traits(*row) for row in features.traits.tolist()] == [Traits(*row) for row in golden["traits"]]
    for name in ("windows", "places", "bags"):
        assert getattr(features, name).tolist() == golden[name], name
    assert [None if math.isnan(value) else value for value in features.values] == golden["values"]
    assert digest(relate(features.places, features.bags, features.values)) == golden["relations"]
    assert digest(features.trait_counts()) == golden["trait_counts"]


@pytest.mark.parametrize("trait", Traits._fields)
def test_the_golden_arrays_would_show_a_trait_that_became_constant(trait):
    levels = {getattr(Traits(*row), trait) for golden in GOLDEN for row in golden["traits"]}
    assert len(levels - {0}) > 1


@pytest.mark.parametrize(
    ("enum", "table"),
    [(AtomKind, codes.KINDS), (Form, codes.FORMS), (Origin, codes.ORIGINS), (Outcome, codes.OUTCOMES)],
)
def test_every_member_has_a_code(enum, table):
    assert table.keys() == set(enum)
