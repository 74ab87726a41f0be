from collections import Counter
from math import comb

from chance import binomial, d, exploding, largest_set, play, rule, throw, throws, together, verdict

# A d6 of which only 1 and 6 matter.
ENDS = [1, 3, 3, 3, 3, 6]


@rule({}, {"attribute": 1, "skill": 0, "gear": 0})
def pushed_roll(attribute, skill, gear, push):
    for p, (risky, safe) in together(throws(attribute + gear, ENDS), throws(skill, ENDS)):
        pushed = push and 6 not in risky + safe
        again = together(throws(risky.count(3), ENDS), throws(skill, ENDS)) if pushed else [(1, (risky, safe))]
        for q, (new_risky, new_safe) in again:
            successes = (new_risky + new_safe).count(6)
            banes = risky.count(1) + new_risky.count(1) if pushed else 0
            label = verdict(successes) + (" at a cost" if banes else "")
            yield p * q, dict(successes=successes, banes=banes, outcome=label)


@rule({"dice": 3}, {"dice": 2, "stress": 0})
def stress_dice(dice, stress, push):
    for p, (calm, tense) in together(throws(dice, ENDS), throws(stress, ENDS)):
        pushed = push and 6 not in calm + tense and 1 not in tense
        for q, (a, b) in together(throws(dice, ENDS), throws(stress + 1, ENDS)) if pushed else [(1, (calm, tense))]:
            label = verdict(6 in a + b) + (" with panic" if 1 in b else "")
            yield p * q, dict(successes=(a + b).count(6), outcome=label)


@rule({}, {"dice": 2, "hunger": 4, "difficulty": 2})
def hunger_dice(dice, hunger, difficulty, willpower):
    faces = [1] + [5] * 4 + [6] * 4 + [10]
    hunger = min(hunger, dice)
    for p, (first, red) in together(throws(dice - hunger, faces), throws(hunger, faces)):
        redone = min(3, sum(face < 6 for face in first)) if willpower else 0
        for q, new in throws(redone, faces):
            pool = first[redone:] + new + red
            pairs = pool.count(10) // 2
            successes = 4 * pairs + pool.count(10) % 2 + pool.count(6)
            if successes < difficulty:
                label = "Bestial failure" if 1 in red else "Failure"
            else:
                label = "Success" if not pairs else "Messy critical" if 10 in red else "Critical success"
            yield p * q, dict(successes=successes, outcome=label)


@rule({}, {"bonus": 7, "momentum": 9})
def challenge_dice(bonus, momentum, burn):
    for p, (die, (a, b)) in together(throw(d(6)), throws(2, d(10))):
        score = max(min(die + bonus, 10), momentum if burn else 0)
        beaten = (score > a) + (score > b)
        yield p, dict(beaten=beaten, twist=a == b, outcome=["Miss", "Weak hit", "Strong hit"][beaten])


@rule({"dice": 0}, {"dice": 4})
def best_die(dice, criticals):
    for p, pool in throws(dice or 2, d(6)):
        best = max(pool) if dice else min(pool)
        label = {6: "Success", 5: "Success at a cost", 4: "Success at a cost"}.get(best, "Failure")
        yield p, dict(best=best, outcome="Critical success" if criticals and dice and pool[-2] == 6 else label)


@rule({}, {"bonus": 0, "difficulty": 19, "needed": 3, "limit": 6})
def skill_challenge(bonus, difficulty, needed, limit, double):
    def turn(state):
        won, lost, checks = state
        if won >= needed or lost == limit:
            yield 1, dict(checks=checks, outcome=verdict(lost < limit))
            return
        for p, die in throw(d(20)):
            gain = 2 if double and die == 20 else int(die + bonus >= difficulty)
            yield p, (won + gain, lost + (not gain), checks + 1)

    return play((0, 0, 0), turn)


@rule({}, {"failures": 1, "bonus": 3})
def death_saves(failures, bonus, advantage):
    def turn(state):
        good, bad, rounds = state
        for p, dice in throws(2 if advantage else 1, d(20)):
            die = max(dice)
            after = (good + 1, bad) if die > 1 and die + bonus >= 10 else (good, bad + 1 + (die == 1))
            end = "Back on their feet" if die == 20 else "Stable" if after[0] == 3 else after[1] >= 3 and "Dead"
            yield p, dict(rounds=rounds, outcome=end) if end else (*after, rounds + 1)

    return play((0, failures, 1), turn)


@rule({}, {"bonus": 0, "difficulty": 30}, {"bonus": 20, "difficulty": 11})
def four_degrees(bonus, difficulty, advantage):
    labels = ["Critical failure", "Failure", "Success", "Critical success"]
    for p, dice in throws(2 if advantage else 1, d(20)):
        die = max(dice)
        degree = sum(die + bonus >= least for least in (difficulty - 9, difficulty, difficulty + 10))
        yield p, dict(outcome=labels[min(3, max(0, degree + (die == 20) - (die == 1)))])


@rule({"extra": 1}, {"skill": 47, "extra": 2}, {"skill": 99})
def percentile_levels(skill, extra, penalty):
    for p, (tens, units) in together(throws(1 + extra, range(0, 100, 10)), throw(range(10))):
        total = (max if penalty else min)(ten + units or 100 for ten in tens)
        limits = {1: "Critical success", skill // 5: "Extreme success", skill // 2: "Hard success", skill: "Success"}
        failure = "Critical failure" if total >= (96 if skill < 50 else 100) else "Failure"
        yield p, dict(total=total, outcome=next((limits[most] for most in limits if total <= most), failure))


@rule({}, {"size": 4, "modifier": 3}, {"size": 12, "modifier": -2, "target": 6})
def wild_die(size, modifier, target, wild):
    for p, (trait, luck) in together(exploding(size), exploding(6)):
        total = (max(trait, luck) if wild else trait) + modifier
        label = "Raise" if total - target >= 4 else verdict(total >= target)
        yield p, dict(total=total, outcome="Critical failure" if trait == luck == 1 else label)


@rule({"blue": 1, "red": 1, "black": 1}, {"green": 0})
def narrative_dice(green, yellow, blue, purple, red, black, upgrade):
    if upgrade:
        green, yellow = (green - 1, yellow + 1) if green else (1, yellow)
    dice = (
        ["- s s ss a a sa aa"] * green
        + ["- s s ss ss a sa sa sa aa aa s"] * yellow
        + ["- - s sa aa a"] * blue
        + ["- f ff t t t tt ft"] * purple
        + ["- f f ff ff t t ft ft tt tt f"] * red
        + ["- - f f t t"] * black
    )
    nets = {(0, 0): 1.0}
    for die in dice:
        before, nets = nets, Counter()
        for (s, a), p in before.items():
            for q, face in throw(die.split()):
                nets[s + face.count("s") - face.count("f"), a + face.count("a") - face.count("t")] += p * q
    for (s, a), p in nets.items():
        twist = " at a cost" if s > 0 > a else " with a gain" if s <= 0 < a else ""
        yield p, dict(successes=s, advantages=a, outcome=verdict(s > 0) + twist)


EXPLODING_D10 = list(exploding(10))


@rule({"dice": 2, "kept": 3}, {"dice": 6, "kept": 1}, {"dice": 3, "kept": 2})
def roll_and_keep(dice, kept, exploding):
    faces = EXPLODING_D10 if exploding else list(throw(d(10)))
    # From the highest face down, by how many dice show each.
    placed = {(0, 0): 1.0}
    for p, face in reversed(faces):
        before, placed = placed, Counter()
        for (n, total), q in before.items():
            for k in range(dice - n + 1):
                placed[n + k, total + face * min(k, max(0, kept - n))] += q * comb(dice - n, k) * p**k
    return ((p, dict(total=total)) for (n, total), p in placed.items() if n == dice)


@rule({}, {"dice": 3, "limit": 2, "needed": 1})
def hits_and_glitches(dice, needed, limit, edge):
    for p, pool in throws(dice, [1, 3, 3, 3, 5, 5]):
        glitch = pool.count(1) > dice / 2
        critical = glitch and 5 not in pool
        for q, more in binomial(dice - pool.count(5) if edge and not critical else 0, 1 / 3):
            hits = min(pool.count(5) + more, limit)
            label = "Success at a cost" if glitch and hits >= needed else verdict(hits >= needed)
            yield p * q, dict(successes=hits, outcome="Critical failure" if critical else label)


@rule({"dice": 3})
def d20_pool(dice, target, skill, focus):
    for p, pool in throws(dice, d(20)):
        successes = sum(2 if die == 1 or focus and die <= skill else die <= target for die in pool)
        yield p, dict(successes=successes, complications=pool.count(20))


@rule({"dice": 5, "needed": 3}, {"dice": 2})
def matching_sets(dice, needed, master):
    for p, pool in throws(dice - master, d(10)):
        width = max(largest_set([*pool, free]) for free in d(10)) if master else largest_set(pool)
        yield p, dict(width=width, outcome=verdict(width >= needed))


@rule({})
def hope_and_fear(modifier, difficulty, advantage):
    for p, (hope, fear, boon) in together(throw(d(12)), throw(d(12)), throw(d(6) if advantage else [0])):
        total = hope + fear + boon + modifier
        label = verdict(total >= difficulty) + (" with hope" if hope > fear else " with fear")
        yield p, dict(total=total, outcome="Critical success" if hope == fear else label)


@rule({}, {"size": 20})
def usage_die(size, thrifty):
    chain = [20, 12, 10, 8, 6, 4]

    def turn(state):
        place, uses = state
        shrinks = (1 if thrifty else 2) / chain[place]
        yield 1 - shrinks, (place, uses + 1)
        yield shrinks, dict(uses=uses) if chain[place] == 4 else (place + 1, uses + 1)

    return play((chain.index(size), 1), turn)
