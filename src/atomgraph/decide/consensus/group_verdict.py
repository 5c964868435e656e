"""What the other solutions of a problem change about a decision. They never prove or refute anything."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Protocol

from atomgraph.decide.consensus.dissent import after_last_shared, blame_atoms
from atomgraph.decide.consensus.score import group_score
from atomgraph.decide.consensus.shared_route import SharedResult, label_of, merge
from atomgraph.decide.consensus.votes import Camp, tally
from atomgraph.decide.decision import Decision, blame_by_step
from atomgraph.decide.reference.routes import operands
from atomgraph.linking.reasoning import Reasoning
from atomgraph.model.loading import Judgement
from atomgraph.report import Finding, FindingKind, Report, Support, Verdict

MAX_GROUP = 4096
_COMPARED = 8  # how many of another answer's solutions a dissenter is aligned with, which keeps time linear


class Member(Protocol):
    @property
    def reasoning(self) -> Reasoning: ...
    @property
    def judgement(self) -> Judgement | None: ...
    @property
    def decision(self) -> Decision: ...


class Consensus:
    """A problem's solutions, named by position. `reports` are what each would get alone."""

    def __init__(self, members: Sequence[Member], reports: Sequence[Report], threshold: float) -> None:
        self._members, self._reports, self._threshold = members, reports, threshold
        self._graph = merge(reports)
        self._tally = tally(reports, self._graph)
        self._size = len(members)
        self._sound = sum(len(camp.sound) for camp in self._tally.camps)
        self._most = max((len(camp.sound) for camp in self._tally.camps), default=0)
        self._disagreement = self._describe_disagreement()
        rivals = [camp for camp in self._tally.camps if camp.sound][:2]
        self._routes = {camp: self._graph.route(camp.answer) for camp in rivals}
        self._results: dict[int, dict[int, SharedResult]] = defaultdict(dict)
        for result in self._graph.results:
            for solution, atom in result.atoms.items():
                self._results[solution][atom] = result

    def support(self, solution: int) -> Support | None:
        if self._size < 2:
            return None
        camp = self._tally.camp_of.get(solution)
        agreeing = len(camp.answer.solutions) if camp else 0
        return Support(agreeing, self._size, self._tally.share(solution))

    def decide(self, solution: int) -> Decision:
        alone, camp = self._members[solution].decision, self._tally.camp_of.get(solution)
        # What is refuted or unfinished stays so, and is no evidence against a solution that is not.
        if not camp or alone.score == 0 or self._sound < 2:
            return alone
        score = group_score(alone.score, solution, self._tally)
        rival = self._tally.rival(camp)
        standing = self._disagreement or self._standing(camp)
        if alone.verdict is Verdict.UNCHECKED and self._disagreement and len(camp.sound) == self._most:
            return alone._replace(score=score, reason=f"{alone.reason} {standing}")
        if score >= self._threshold:
            return Decision(Verdict.CONSISTENT, score, f"No error is proved. {standing}")
        if not rival:
            return self._doubted(solution, score, standing)
        blame, finding = self._departure(solution, camp, rival)
        if not rival.outvotes(camp):  # the other answer still helps to place the error, but is no consensus
            return self._doubted(solution, score, standing)._replace(first_error=finding.step, blame=blame)
        reason = f"{standing} {finding.message}" if self._disagreement else finding.message
        return Decision(Verdict.SUSPECT, score, reason, finding.step, (finding,), blame=blame)

    def _doubted(self, solution: int, score: float, standing: str) -> Decision:
        """The decision on a solution that scores too low, though no other answer outvotes its own."""
        member = self._members[solution]
        blame = blame_by_step(member.reasoning, member.judgement or Judgement(0))
        reason = f"{standing} That leaves its score below the threshold."
        if member.decision.verdict is Verdict.SUSPECT:
            reason = f"{member.decision.reason} {standing}"
        return Decision(Verdict.SUSPECT, score, reason, max(blame, key=blame.__getitem__))

    def _departure(self, solution: int, camp: Camp, rival: Camp) -> tuple[dict[int, float], Finding]:
        member, own = self._members[solution], self._results[solution]
        nodes, compared = member.reasoning.nodes, rival.sound[:_COMPARED]
        if member.judgement and member.judgement.blame:
            others = [self._members[other].reasoning for other in compared]
            shares = blame_atoms(member.reasoning, others, member.judgement.blame)
        else:
            shares = {after_last_shared(member.reasoning, own, set(rival.sound)): 1.0}
        blame = blame_by_step(member.reasoning, Judgement(0, shares))
        step = max(blame, key=blame.__getitem__)
        route = self._routes[rival]
        shared = set(route)
        atom = max(
            (atom for atom in shares if (nodes[atom].step or 0) == step),
            key=lambda atom: (atom in own and own[atom] not in shared, shares[atom]),
        )
        missed = [result for result in route if solution not in result.atoms]
        if not missed or atom == len(nodes) - 1:
            message = f"{self._those(rival.answer.solutions, 'answer')} {rival.answer.text}"
            message += f"; this one answers {camp.answer.text}."
        else:
            instead = max(missed, key=lambda result: self._likeness(solution, atom, result, compared))
            message = f"{self._those(instead.atoms, 'reach')} {instead.label}"
            if atom in own and own[atom] not in shared:
                message += f" here; this one has {label_of(self._reports[solution].graph.atoms[atom])}."
            else:
                message += "; this one never does."
        return blame, Finding(FindingKind.LEAVES_CONSENSUS, step, nodes[atom].span, message)

    def _likeness(self, solution: int, atom: int, result: SharedResult, others: Sequence[int]) -> int:
        """The most operands that the atom has in common with another solution's way to `result`."""
        own = operands(self._members[solution].reasoning.nodes[atom])
        theirs = (
            operands(self._members[i].reasoning.nodes[result.atoms[i]]) for i in others if i in result.atoms
        )
        return max((len(own & other) for other in theirs), default=0)

    def _standing(self, camp: Camp) -> str:
        return f"{self._those(camp.answer.solutions, 'give')} this answer."

    def _those(self, solutions: Collection[int], verb: str) -> str:
        count = len(solutions)
        ending = "" if count > 1 else "es" if verb.endswith("ch") else "s"
        return f"{count:,} of {self._size:,} solutions {verb}{ending}"

    def _describe_disagreement(self) -> str:
        """That no answer has more sound solutions than every other, if that is so."""
        tied = [camp.answer.text for camp in self._tally.camps if len(camp.sound) == self._most]
        if len(tied) < 2:
            return ""
        aside = "" if self._sound == self._size else " that are finished and not refuted"
        if self._most == 1:
            return f"There is no agreement: each of the {self._sound:,} solutions{aside} has its own answer."
        counts = " and ".join(f"{self._most:,} answer {text}" for text in tied[:2])
        return f"The solutions{aside} are evenly split: {counts}."
