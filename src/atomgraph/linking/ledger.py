"""The values known so far, and which of them a number most likely means."""

from collections.abc import Iterable, Set
from itertools import combinations
from typing import NamedTuple

from atomgraph.linking.knowledge import is_common, other_forms
from atomgraph.linking.reasoning import Origin, Use
from atomgraph.parse.prose.syntax import Quantity
from atomgraph.span import Span

_MAX_CANDIDATES = 8  # holders of one value that are compared; more would cost quadratic time
_MAX_RECENT = 10  # values that a mental step may draw on


class _Holder(NamedTuple):
    node: int
    exact: bool
    unit: str
    words: Set[str]
    is_result: bool


def _key(value: float) -> float:
    return round(abs(value), 7) if value % 1 else abs(value)  # rounding is slow


class Ledger:
    def __init__(self, problem_words: Set[str]) -> None:
        self._problem_words = problem_words
        self._holders: dict[float, list[_Holder]] = {}
        self._values: list[tuple[int, float]] = []
        self._used: set[int] = set()

    def record(
        self, node: int, value: float, quantity: Quantity | None, words: Set[str], is_result: bool
    ) -> None:
        """Note that `node` holds `value`, written as `quantity` among `words`."""
        unit = quantity.unit if quantity else ""
        for form, exact in ((value, True), *(other_forms(quantity) if quantity else ())):
            self._holders.setdefault(_key(form), []).append(_Holder(node, exact, unit, words, is_result))
        if is_result and not value.is_integer():
            rounded = {round(value, 2), round(value, 1), round(100 * value, 7), value // 1, value // 1 + 1}
            self.record_intermediate(node, rounded - {value}, words)
        self._values.append((node, value / 100 if unit == "%" else value))

    def record_intermediate(self, node: int, values: Iterable[float], words: Set[str]) -> None:
        """Note values that `node` passes through, or that its result rounds to."""
        for value in values:
            self._holders.setdefault(_key(value), []).append(_Holder(node, False, "", words, True))

    def holder_of(self, value: float) -> int | None:
        """The latest atom that holds exactly this value."""
        recent = self._holders.get(_key(value), [])[-_MAX_CANDIDATES:]
        return next((holder.node for holder in reversed(recent) if holder.exact), None)

    def mark_used(self, uses: Iterable[Use]) -> None:
        self._used.update(source for use in uses for source in use.sources)

    def trace(
        self,
        quantity: Quantity,
        words: Set[str],
        taken: Set[int],
        in_algebra: bool = False,
        mentioned: Set[int] = frozenset(),
    ) -> Use:
        """Where `quantity` comes from.

        `taken` are the sources of the operands before it; `mentioned`, of the sentence's other numbers.
        """
        use = self.trace_value(quantity.approx, quantity.span, quantity, words, taken, mentioned)
        if in_algebra and use.origin > Origin.COMMON:
            return Use(quantity.span, quantity, Origin.ALGEBRA)
        lacks_fresh_source = use.origin is not Origin.SOURCE or use.sources[0] in self._used
        is_unexplained_percent = use.origin > Origin.CONVERTED and quantity.unit == "%"
        if not (lacks_fresh_source and quantity.parts) and not is_unexplained_percent:
            return use
        # 28/80 may be a division of two known values, and 75% a known 0.75.
        pieces = quantity.parts[1:] or (quantity.approx / 100,)
        holders = {piece: self._best(piece, "", words, taken) for piece in pieces if piece != 1}
        sources = tuple(dict.fromkeys(holder.node for holder in holders.values() if holder and holder.exact))
        is_whole = all((holder and holder.exact) or piece in (60, 100) for piece, holder in holders.items())
        if sources and is_whole and (use.origin > Origin.CONVERTED or not self._used.issuperset(sources)):
            return Use(quantity.span, quantity, Origin.SOURCE, sources)
        return use

    def trace_value(
        self,
        value: float,
        span: Span,
        quantity: Quantity | None,
        words: Set[str],
        taken: Set[int],
        mentioned: Set[int] = frozenset(),
    ) -> Use:
        holder = self._best(value, quantity.unit if quantity else "", words, taken)
        if holder and holder.exact and not (value == 1 and holder.node in self._used):
            return Use(span, quantity, Origin.SOURCE, (holder.node,))
        common = is_common(value, self._problem_words, words)
        if holder and value != 1 and not (common and holder.node in self._used):
            return Use(span, quantity, Origin.CONVERTED, (holder.node,))
        if common:
            return Use(span, quantity, Origin.COMMON)
        target = value / 100 if quantity and quantity.unit == "%" else abs(value)
        sources = self._mental_step(target, words, taken, mentioned)
        return Use(span, quantity, Origin.MENTAL if sources else Origin.UNKNOWN, sources)

    def _best(self, value: float, unit: str, words: Set[str], taken: Set[int]) -> _Holder | None:
        holders = self._holders.get(_key(value))
        if not holders or len(holders) == 1:
            return holders[0] if holders else None

        def fit(holder: _Holder) -> tuple[float, int]:
            fresh = holder.node not in self._used
            shared = len(words & holder.words) / (len(holder.words) + 2)
            return (
                4 * holder.exact
                - 5 * (holder.node in taken)
                + (1.5 + 1.5 * holder.is_result) * fresh
                + (unit == holder.unit != "")
                + 3 * shared,
                holder.node if holder.is_result else -holder.node,  # the latest result, or the first given
            )

        return max(holders[-_MAX_CANDIDATES:], key=fit)

    def _mental_step(
        self, target: float, words: Set[str], taken: Set[int], mentioned: Set[int]
    ) -> tuple[int, ...]:
        """Known values that give `target` in a single operation. Mentioned and unused ones come first."""
        recent = [(node, value) for node, value in reversed(self._values[-_MAX_RECENT:]) if node not in taken]
        unused = [(node, value) for node, value in recent if node in mentioned or node not in self._used]
        if len(unused) > 2 and abs(sum(value for _, value in unused) - target) < 1e-7:
            return tuple(node for node, _ in reversed(unused))
        fresh = {node for node, _ in unused}
        for candidates in ([entry for entry in recent if entry[0] in mentioned], unused, recent):
            for (later, b), (earlier, a) in combinations(candidates, 2):
                # Two values that were used already give a small number by chance too often.
                if (later in fresh or earlier in fresh or target > 20) and _combine_to(target, a, b):
                    return earlier, later
        for node, value in unused:
            factor = round(max(value, target) / min(value, target), 7) if value > 0 and target > 0 else 1
            if factor > 5 and is_common(factor, self._problem_words, words):
                return (node,)
        return ()


def _combine_to(target: float, a: float, b: float) -> bool:
    results = (a + b, abs(a - b), a * b, a / b if b else -1, b / a if a else -1)
    return any(abs(result - target) < 1e-7 for result in results)
