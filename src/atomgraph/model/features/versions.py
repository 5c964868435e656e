"""Each feature version that a model folder may name. A released row never changes."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from atomgraph.checks.evidence import Evidence
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.features.v1 import domain as domain_v1
from atomgraph.model.features.v1 import encoder as encoder_v1
from atomgraph.model.features.v1.encoder import Array, Features
from atomgraph.model.features.v1.traits import Traits
from atomgraph.model.features.v2 import domain as domain_v2
from atomgraph.model.features.v2 import encoder as encoder_v2
from atomgraph.parse.document import Problem


class FeatureVersion(NamedTuple):
    encode: Callable[[Reasoning, Evidence, Mapping[str, int]], Features]  # for the network
    tree_inputs: Callable[[Features], Array]  # for the trees
    traits: tuple[str, ...]
    why_abstain: Callable[[Problem], str]
    tree_share: float  # of the logit; the rest is the network's


FEATURE_VERSIONS = {
    1: FeatureVersion(encoder_v1.encode, Features.trait_counts, Traits._fields, domain_v1.why_abstain, 0.5),
    2: FeatureVersion(
        encoder_v2.encode, encoder_v2.trait_counts, encoder_v2.TRAITS, domain_v2.why_abstain, 0.65
    ),
}
FEATURE_VERSIONS[3] = FEATURE_VERSIONS[2]  # for stories. It adds the graph of claims, for all else
LATEST = max(FEATURE_VERSIONS)
