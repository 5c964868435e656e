"""Other people's judges: stored step scores, chat endpoints, and process reward models on vLLM."""

from atomgraph.judges.asking import Budget
from atomgraph.judges.chat import ChatJudge
from atomgraph.judges.prm import PrmJudge
from atomgraph.judges.protocol import KnownStep, Opinion, Question, StepJudge
from atomgraph.judges.stored import StoredScores

__all__ = ["Budget", "ChatJudge", "KnownStep", "Opinion", "PrmJudge", "Question", "StepJudge", "StoredScores"]
