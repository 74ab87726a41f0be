from collections import Counter
from functools import cache
from itertools import combinations

from chance import binomial, d, largest_set, play, rule, throw, throws


@rule({}, {"dice": 3, "rerolls": 0})
def of_a_kind(dice, rerolls, sixes):
    def turn(state):
        kept, left = state
        for p, new in throws(dice - kept, d(6)):
            pool = [6] * kept + new
            alike = pool.count(6) if sixes else largest_set(pool)
            yield p, (alike, left - 1) if left else dict(alike=alike)

    return play((0, rerolls), turn)


@rule({}, {"dice": 4, "rerolls": 1})
def straight(dice, rerolls, small):
    length = 4 if small else 5

    @cache
    def after_keeping(kept, left):
        return sum(p * best(frozenset([*kept, *new]), left) for p, new in throws(dice - len(kept), d(6)))

    # A second die of one number is never worth keeping.
    @cache
    def best(numbers, left):
        if any(numbers >= set(range(low, low + length)) for low in d(6)):
            return 1
        choices = (kept for n in range(len(numbers) + 1) for kept in combinations(sorted(numbers), n))
        return max(after_keeping(kept, left - 1) for kept in choices) if left else 0

    chance = after_keeping((), rerolls)
    return iter([(chance, dict(outcome="Success")), (1 - chance, dict(outcome="Failure"))])


@rule({})
def hold_or_bust(goal, two):
    def turn(points):
        for p, dice in throws(2 if two else 1, d(6)):
            total = points + sum(dice)
            safe = dict(points=total, outcome="Safe") if total >= goal else total
            yield p, dict(points=0, outcome="Bust") if 1 in dice else safe

    return play(0, turn)


@rule({}, {"dice": 3})
def scoring_dice(dice, couples):
    for p, pool in throws(dice, d(6)):
        has_set = largest_set(pool) > 2 or couples and list(Counter(pool).values()) == [2, 2, 2]
        yield p, dict(outcome="A set" if has_set else "Only 1s and 5s" if {1, 5} & set(pool) else "Bust")


@rule({}, {"first": 6, "second": 8})
def pair_the_dice(first, second, third, extra):
    for p, pool in throws(5 if extra else 4, d(6)):
        made = any(a + b in (first, second, third) for a, b in combinations(pool, 2))
        yield p, dict(outcome="Safe" if made else "Bust")


@rule({}, {"turns": 5, "first": 8, "second": 8})
def production(turns, first, second, cards):
    worth = 2 if first == second else 1
    paying = sum(a + b in (first, second) for a in d(6) for b in d(6))

    def turn(state):
        gone, paid = state
        p = (paying - paid) / (36 - gone) if cards else paying / 36
        for q, now in [(p, paid + 1), (1 - p, paid)]:
            yield q, dict(income=now * worth) if gone + 1 == turns else (gone + 1, now)

    return play((0, 0), turn)


@rule({})
def doubles_again(size, jail):
    def turn(state):
        spaces, doubles = state
        for p, (a, b) in throws(2, d(size)):
            if a != b:
                yield p, dict(spaces=spaces + a + b)
            else:
                yield p, dict(spaces=spaces) if jail and doubles == 2 else (spaces + a + b, doubles + 1)

    return play((0, 0), turn)


@rule({})
def race(spaces, size, exact):
    def turn(state):
        place, turns = state
        for p, die in throw(d(size)):
            new = place if exact and place + die > spaces else place + die
            yield p, dict(turns=turns) if new >= spaces else (new, turns + 1)

    return play((0, 1), turn)


@rule({})
def three_strikes(goal, limit, careful):
    def turn(state):
        for p, dice in throws(3, "ps-"):
            points, skulls = state[0] + dice.count("p"), state[1] + dice.count("s")
            if skulls >= limit:
                yield p, dict(points=0, outcome="Bust")
            else:
                stops = points >= goal or careful and skulls == limit - 1
                yield p, dict(points=points, outcome="Safe") if stops else (points, skulls)

    return play((0, 0), turn)


@rule({}, {"good": 3, "rerolls": 1})
def collect_symbols(dice, good, rerolls, locking):
    goes_on = (6 - good - locking) / 6
    each = good / 6 * sum(goes_on**n for n in range(rerolls + 1))
    return ((p, dict(symbols=n)) for p, n in binomial(dice, each))


@rule({}, {"dice": 8})
def rising_doom(dice, growing):
    def turn(omens):
        for p, pool in throws(omens if growing else dice, [0, 1, 2]):
            begins = sum(pool) >= 5 if growing else sum(pool) < omens
            yield p, dict(omens=omens) if begins or omens == 17 else omens + 1

    return play(1, turn)


@rule({})
def hidden_bid(hidden, held, wild):
    return ((p, dict(matching=held + n)) for p, n in binomial(hidden, 1 / 3 if wild else 1 / 6))
