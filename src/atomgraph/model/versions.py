"""Each feature version that a model folder may name. A released row never changes."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from atomgraph.checks import Evidence
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.v1 import domain as domain_v1
from atomgraph.model.v1 import features as features_v1
from atomgraph.model.v1.features import Features
from atomgraph.parse.document import Problem


class FeatureVersion(NamedTuple):
    """How a solution becomes arrays, and on which problems a model of this version has no opinion."""

    encode: Callable[[Reasoning, Evidence, Mapping[str, int]], Features]
    why_abstain: Callable[[Problem], str]


FEATURE_VERSIONS = {1: FeatureVersion(features_v1.encode, domain_v1.why_abstain)}
LATEST = max(FEATURE_VERSIONS)
