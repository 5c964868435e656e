"""Users' models rest on these features. If a test here fails, keep version 2 and add another version."""

import hashlib

import pytest
from releases import DATA, lines

from atomgraph.checks.run import check
from atomgraph.linking.linker import link
from atomgraph.model.features.v2.encoder import MoreTraits
from atomgraph.model.features.versions import FEATURE_VERSIONS
from atomgraph.parse.reader import parse


@pytest.mark.parametrize("golden", lines(DATA / "features-v2.jsonl"), ids=lambda row: row["problem"][:20])
def test_what_version_2_adds_is_what_its_release_computed(golden):
    reasoning, version = link(parse(golden["problem"], golden["solution"])), FEATURE_VERSIONS[2]
    features = version.encode(reasoning, check(reasoning), {})
    added = features.traits[:, -len(MoreTraits._fields) :].tolist()
    assert [MoreTraits(*row) for row in added] == [MoreTraits(*row) for row in golden["more_traits"]]
    assert hashlib.sha256(version.tree_inputs(features).tobytes()).hexdigest()[:16] == golden["trait_counts"]
