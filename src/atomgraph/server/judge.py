"""The operator's judge, as the service uses it. No request can name another."""

import logging
from dataclasses import dataclass, replace

from atomgraph.errors import JudgeError
from atomgraph.judges import Opinion, Question
from atomgraph.judges.endpoint import Endpoint
from atomgraph.judges.protocol import UnansweredError
from atomgraph.verifier import Verifier

_PATIENCE = 2  # seconds, as a client is waiting and holds a worker


def with_judge_for_service(verifier: Verifier, workers: int) -> Verifier:
    """The verifier for each worker. A wrong key, URL or model raises `JudgeError` now, before any request."""
    if not isinstance(verifier.judge, Endpoint):
        return verifier
    verifier.judge.check()
    judge = replace(verifier.judge, patience=min(verifier.judge.patience, _PATIENCE))
    return verifier._with(judge=_NeverStopping(judge), budget=verifier.budget.shared_by(workers))


@dataclass(frozen=True)
class _NeverStopping:
    """A judge whose outage only fails rows: clients get our own verdicts, and the log has its address."""

    judge: Endpoint

    @property
    def name(self) -> str:
        return self.judge.name

    def score(self, question: Question) -> Opinion:
        try:
            return self.judge.score(question)
        except JudgeError as error:
            logging.getLogger("atomgraph.server").error("%s", error)
            raise UnansweredError("it is unavailable, and the service's log says why") from None
