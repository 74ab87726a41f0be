"""Plays rules out by listing what can happen. Nothing here knows Pipsmith's language or engine.

A rule takes a mechanic's inputs and yields pairs of a chance and the results, by name.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations_with_replacement
from math import comb, factorial, prod
from typing import Any

Ways = Iterator[tuple[float, Any]]
Rule = Callable[..., Ways]

RULES: dict[str, tuple[Rule, tuple[dict[str, int], ...]]] = {}


def rule(*cases: dict[str, int]) -> Callable[[Rule], Rule]:
    """Registers the rule of the file of its name. Each case sets some inputs, and is tried with
    every setting of the switches."""

    def register(function: Rule) -> Rule:
        RULES[function.__name__.replace("_", "-")] = (function, cases)
        return function

    return register


def d(sides: int) -> range:
    return range(1, sides + 1)


def throw(faces: Iterable[Any]) -> Ways:
    """One die."""
    return ((chance, dice[0]) for chance, dice in throws(1, faces))


def throws(n: int, faces: Iterable[Any]) -> Ways:
    """So many dice, as sorted lists."""
    counts = Counter(faces)
    for dice in combinations_with_replacement(sorted(counts), n):
        orders = factorial(n) // prod(map(factorial, Counter(dice).values()))
        yield orders * prod(counts[face] for face in dice) / counts.total() ** n, list(dice)


def binomial(n: int, p: float) -> Ways:
    return ((comb(n, k) * p**k * (1 - p) ** (n - k), k) for k in range(n + 1))


def draws(n: int, deck: dict[Any, int]) -> Ways:
    """So many cards, as sorted lists."""
    for hand in combinations_with_replacement(sorted(deck), n):
        if ways := prod(comb(deck[card], k) for card, k in Counter(hand).items()):
            yield ways / comb(sum(deck.values()), n), list(hand)


def exploding(sides: int) -> Ways:
    """Until less than 1e-16 is left."""
    depth = 0
    while sides**-depth > 1e-16:
        yield from ((sides ** -(depth + 1), depth * sides + face) for face in range(1, sides))
        depth += 1


def together(*parts: Ways) -> Ways:
    """Independent parts, as a tuple."""
    ways: list[tuple[float, Any]] = [(1.0, ())]
    for part in map(list, parts):
        ways = [(p * q, (*before, value)) for p, before in ways for q, value in part]
    return iter(ways)


def play(start: Hashable, turn: Callable[[Any], Ways]) -> Ways:
    """Follows a game, in which a turn leads to further states, or to results as a dict."""
    states: dict[Hashable, float] = {start: 1.0}
    while sum(states.values()) > 1e-15:
        following: dict[Hashable, float] = defaultdict(float)
        for state, p in states.items():
            for q, after in turn(state):
                if isinstance(after, dict):
                    yield p * q, after
                else:
                    following[after] += p * q
        states = following


def largest_set(dice: Iterable[Any]) -> int:
    return max(Counter(dice).values())


def verdict(success: bool) -> str:
    return "Success" if success else "Failure"
