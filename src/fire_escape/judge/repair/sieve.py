"""Finds the few versions among thousands that are better than their base, in few runs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, zip_longest
from math import log2
from typing import NamedTuple

from fire_escape.judge.repair.edits import Version
from fire_escape.judge.repair.examples import LARGEST_CELLS, Example
from fire_escape.judge.repair.screen import Screen

TELLING = 3  # failures of which a version has to lessen at least one
ROUNDS = ((6, 4, 20), (20, 16, 4))  # failures and passes to run; versions that go on
LOSS = 1.2  # cures that a lost pass cancels; some programs pass by chance
BY_CHANCE = 8  # of many failures, so many may be cured by an edit that mends nothing


class Sifted(NamedTuple):
    best: list[Version]  # each has been run on all the examples
    helpful: list[Version]
    harmful: list[Version]


def sift(
    screen: Screen, base: Version, versions: list[Version], examples: Sequence[Example]
) -> Sifted:
    failures = screen.failures(base, examples)
    failing = varied(failures)
    passing = varied({each: each.is_escape for each in examples if each not in failures})
    # The smallest failure is the likeliest to show one mistake alone.
    telling = [*failing[:TELLING], min(failing, key=lambda each: each.cells)]
    telling += [each for each in failing if not each.is_escape][:1]
    failing = [*dict.fromkeys(telling + failing)]

    def gain(version: Version, among: Sequence[Example]) -> float:
        return screen.wrongness(base, among) - screen.wrongness(version, among)

    def doubt(version: Version, among: Sequence[Example]) -> float:
        """Of two that answer alike, the one that works harder may have dropped a test."""
        return version.cost + log2(1 + sum(screen.outcome(version, e).burnt for e in among))

    def best(versions: list[Version], bad: list[Example], good: list[Example]) -> list[Version]:
        screen.run(versions, bad + good)
        gains = {v: gain(v, bad) + LOSS * gain(v, good) for v in versions}
        better = sorted((v for v in versions if gains[v] > 0), key=lambda v: doubt(v, bad + good))
        return _unlike_first(screen, sorted(better, key=lambda v: -gains[v]), bad + good)

    left = versions
    if failing[0].cells >= LARGEST_CELLS:  # cheap runs first
        left = screen.passing_all(screen.passing_all(left, passing[:1]), passing[:4])
    first = [failing[0], *[each for each in passing[:1] if each.is_escape]]
    screen.run(left, first)
    harmless = {v for v in left if gain(v, first[:1]) > 0 or gain(v, first) == 0}
    left = [each for each in versions if each in harmless]
    screen.run(left, telling)
    left = [v for v in left if any(gain(v, [each]) > 0 for each in telling)]
    for most_failing, most_passing, survivors in ROUNDS:
        helpful = best(left, failing[:most_failing], passing[:most_passing])
        left = helpful[:survivors]
    least = min(BY_CHANCE, screen.wrongness(base, failing) / 10)
    left = [each for each in best(left, failing, passing) if gain(each, examples) >= least]
    return Sifted(left, helpful, [each for each in versions if each not in harmless])


def varied(traits: Mapping[Example, object]) -> list[Example]:
    """One of each trait and sort in turn. Those of middling size come first: cheap, and telling."""
    groups: dict[object, dict[object, list[Example]]] = defaultdict(lambda: defaultdict(list))
    for example in sorted(traits, key=lambda each: (not each.is_escape, abs(each.cells - 22) // 8)):
        groups[traits[example]][example.sort].append(example)
    return _in_turn(
        _in_turn(sorted(sorts.values(), key=len, reverse=True)) for sorts in groups.values()
    )


def _in_turn(groups: Iterable[list[Example]]) -> list[Example]:
    return [example for example in chain.from_iterable(zip_longest(*groups)) if example]


def _unlike_first(screen: Screen, ranked: list[Version], among: list[Example]) -> list[Version]:
    """The same versions, with those last that behave just as earlier ones do."""
    seen: Counter[object] = Counter()
    turns = {}
    for version in ranked:
        behaviour = tuple(screen.failures(version, among))
        turns[version] = seen[behaviour] // (2 if behaviour else 12)
        seen[behaviour] += 1
    return sorted(ranked, key=turns.__getitem__)
