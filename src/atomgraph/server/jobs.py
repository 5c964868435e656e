"""What a worker does for each route. It encodes the reply too, which spares the event loop."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from uuid import uuid4

import atomgraph
from atomgraph.errors import InputError
from atomgraph.records.transcripts import problem_in, response_in
from atomgraph.records.writers import to_json
from atomgraph.report import Report, Verdict
from atomgraph.rewards import pay, reward
from atomgraph.sample import Sample
from atomgraph.server.schemas import (
    BatchRequest,
    GradeReply,
    GradeRequest,
    GroupRequest,
    RerankRequest,
    RewardRequest,
    VerifyRequest,
)
from atomgraph.verifier import Verifier


class Reply(NamedTuple):
    body: bytes
    verdicts: Counter[Verdict]


def verify(verifier: Verifier, request: VerifyRequest) -> Reply:
    [report] = verifier.verify_many([request.sample()])
    return _reply(report.to_dict(), [report])


def verify_batch(verifier: Verifier, request: BatchRequest) -> Reply:
    with _naming_the_fault("samples", (item.sample() for item in request.samples)):
        reports = [*verifier.verify_many(item.sample() for item in request.samples)]
    return _reply({"reports": [report.to_dict() for report in reports]}, reports)


def verify_group(verifier: Verifier, request: GroupRequest) -> Reply:
    with _naming_the_fault("solutions", request.samples()):
        reports = verifier.verify_group(request.problem, request.samples())
    return _reply({"reports": [report.to_dict() for report in reports]}, reports)


def grade(_: Verifier, request: GradeRequest) -> Reply:
    result = atomgraph.grade(request.solution, request.gold, request.problem)
    return _reply({name: getattr(result, name) for name in GradeReply.model_fields}, [])


def rerank(verifier: Verifier, request: RerankRequest) -> Reply:
    problem, *texts = (
        item if isinstance(item, str) else item.text for item in (request.query, *request.documents)
    )
    ranking = verifier.rerank(problem, texts)
    results = [
        {"index": index, "relevance_score": ranking.scores[index]}
        | ({} if request.return_documents is False else {"document": {"text": texts[index]}})
        for index in ranking.order[: request.top_n or None]
    ]
    words = sum(len(text.split()) for text in (problem, *texts))
    usage = {"prompt_tokens": words, "total_tokens": words}
    reply = {"id": str(uuid4()), "model": verifier.model_id, "usage": usage, "results": results}
    return _reply(reply, ranking.reports)


def get_reward(verifier: Verifier, request: RewardRequest, *, use_labels: bool, thinking_open: bool) -> Reply:
    if use_labels and not (isinstance(request.labels, list) and len(request.labels) == len(request.query)):
        raise InputError("With use_labels, labels should be a list with a gold answer for each query.")
    responses = [*map(response_in, request.query, request.prompts)]
    samples = (
        Sample(problem_in(prompt), response or "", thinking_open=thinking_open)
        for prompt, response in zip(request.prompts, responses, strict=True)
    )
    reports = [*verifier.verify_many(samples)]
    logs = {
        f"atomgraph_{verdict}": [float(report.verdict is verdict) for report in reports]
        for verdict in Verdict
    }
    logs["atomgraph_prompt_not_found"] = [float(response is None) for response in responses]
    rewards = scores = [*map(reward, reports)]
    if use_labels:
        payments = [*map(pay, reports, request.labels)]
        rewards, scores = [each.amount for each in payments], [float(each.is_right) for each in payments]
        logs["atomgraph_unusable_label"] = [float(not each.has_usable_gold) for each in payments]
    return _reply({"rewards": rewards, "scores": scores, "extra_logs": logs}, reports)


@contextmanager
def _naming_the_fault(field: str, samples: Iterator[Sample]) -> Iterator[None]:
    """Add the index of the sample at fault to an `InputError`, by trying each sample alone."""
    try:
        yield
    except InputError:
        checks, index = Verifier(checks_only=True), 0
        try:
            for sample in samples:
                next(checks.verify_many([sample]))
                index += 1
        except InputError as error:
            raise InputError(f"{field}[{index}]: {error}") from None
        raise


def _reply(data: object, reports: Iterable[Report]) -> Reply:
    return Reply(to_json(data), Counter(report.verdict for report in reports))
