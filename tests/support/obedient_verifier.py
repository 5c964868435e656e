"""A verifier that a test can hold up, break or kill from inside a worker process."""

import os
import time
from pathlib import Path

from atomgraph import Verifier
from atomgraph.judges import Budget


class ObedientVerifier:
    """Obeys a problem that reads "wait for FILE", "fail" or "die", and verifies any other."""

    model_id = "obedient"
    budget = Budget()

    def verify_many(self, samples):
        for sample in samples:
            if sample.problem == "die":
                os._exit(1)
            if sample.problem == "fail":
                raise RuntimeError(sample.solution)
            while sample.problem.startswith("wait for ") and not Path(sample.problem[9:]).exists():
                time.sleep(0.01)
            yield from Verifier(checks_only=True).verify_many([sample])
