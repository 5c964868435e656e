"""The words that the network knows, and vectors to start them from."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from atomgraph.errors import ModelError
from atomgraph.model.features.v1.encoder import Array
from atomgraph.parse.reader import solution_text
from atomgraph.training.examples import LabelledQuestion

_SYMBOLS = ["<padding>", "<unknown>", "#", "#%", "#$", "x", *"+-*/÷=≈(),.:?"]
_MAX_WORDS = 3000
_QUESTIONS_PER_WORD = 800  # a rarer word would let the network learn its questions by heart


def choose_words(questions: Sequence[LabelledQuestion]) -> list[str]:
    """Words that occur in enough questions, commonest first. Names are left out, as they mean nothing."""
    spread: Counter[str] = Counter()
    for problem, solutions, _ in questions:
        text = " ".join([problem, *(solution_text(attempt.solution) for attempt in solutions[:3])])
        spread.update(sorted(set(re.findall(r"\b[a-z]+\b", text))))
    least = max(2, len(questions) // _QUESTIONS_PER_WORD)
    common = [word for word, count in spread.most_common(_MAX_WORDS) if count >= least]
    return _SYMBOLS + [word for word in common if word not in _SYMBOLS]


def distil_vectors(words: Sequence[str], encoder: str, width: int) -> Array:
    """A sentence encoder's vector for each word alone, cut down to its main components."""
    from sentence_transformers import SentenceTransformer

    try:
        vectors = np.asarray(SentenceTransformer(encoder, device="cpu").encode(list(words)))
    except (OSError, ValueError) as error:
        raise ModelError(
            f"Cannot load {encoder}. To start from random word vectors, add --set word_vectors="
        ) from error
    components = np.linalg.svd(vectors - vectors.mean(0), full_matrices=False)[0][:, :width]
    return np.pad(components / components.std(), ((0, 0), (0, width - components.shape[1]))).astype(
        np.float32
    )
