"""Learns the rules that a draft lacks, from the inputs that confuse the references.

Accepted programs agree on every valid input. So a bound that every sample meets is likely to be a
rule of the statement if they crash or disagree far more often beyond it than within it.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import log
from typing import NamedTuple

from mazejudge.inferring.measures import COUNT, Measures

_LEAST_EVIDENCE = 5
"""The logarithm of a likelihood ratio. Hundreds of bounds are tried, so it must be large."""
_MOST_RULES = 6


class Probe(NamedTuple):
    measures: Measures
    confuses: bool


class HiddenRule(NamedTuple):
    measure: str
    side: int
    """1 for an upper bound, -1 for a lower one."""
    bound: int

    def is_broken_by(self, measures: Measures) -> bool:
        value = _value(measures, self.measure)
        return value is not None and self.side * value > self.side * self.bound

    def __str__(self) -> str:
        return f"{self.measure} is at {'most' if self.side > 0 else 'least'} {self.bound}"


def hidden_rules(samples: Sequence[Measures], probes: Sequence[Probe]) -> list[HiddenRule]:
    """The best first. Each is judged on the probes that meet those before it."""
    rules: list[HiddenRule] = []
    while len(rules) < _MOST_RULES and any(probe.confuses for probe in probes):
        evidence, rule = max(_candidates(samples, probes), key=lambda e: e[0], default=(0, None))
        if rule is None or evidence < _LEAST_EVIDENCE:
            break
        rules.append(rule)
        probes = [probe for probe in probes if not rule.is_broken_by(probe.measures)]
    return rules


def _candidates(
    samples: Sequence[Measures], probes: Sequence[Probe]
) -> Iterator[tuple[float, HiddenRule]]:
    confusing = sum(probe.confuses for probe in probes)
    for name in dict.fromkeys(
        name for each in (*samples, *(p[0] for p in probes)) for name in each
    ):
        shown = [value for each in samples if (value := _value(each, name)) is not None]
        known = [(v, p.confuses) for p in probes if (v := _value(p.measures, name)) is not None]
        for side in (1, -1) if shown else ():
            edge, count, bad = max(side * value for value in shown), 0, 0
            beyond = sorted(((side * v, c) for v, c in known if side * v > edge), reverse=True)
            for value, alike in groupby(beyond, lambda pair: pair[0]):
                flags = [confuses for _, confuses in alike]
                count, bad = count + len(flags), bad + sum(flags)
                evidence = _evidence(bad, count, confusing - bad, len(probes) - count)
                yield evidence, HiddenRule(name, side, side * (value - 1))


def _value(measures: Measures, name: str) -> int | None:
    return measures.get(name, 0 if name.startswith(COUNT) else None)


def _evidence(bad: int, count: int, other_bad: int, others: int) -> float:
    """That the first group of probes confuses more often than the other."""
    if bad * others <= other_bad * count:
        return 0
    apart = _likelihood(bad, count) + _likelihood(other_bad, others)
    return apart - _likelihood(bad + other_bad, count + others)


def _likelihood(bad: int, count: int) -> float:
    return sum(part * log(part / count) for part in (bad, count - bad) if part)
