from collections import Counter
from functools import cache

from chance import binomial, d, play, rule, throw, throws, together, verdict


@rule({"attacks": 4}, {"attacks": 2, "skill": 6, "wound": 2, "save": 7})
def hit_wound_save(attacks, skill, wound, save, ones, sustained, lethal):
    wounding, unsaved = (7 - wound) / 6, (save - 1) / 6
    one_attack = Counter()
    for p, (first, second) in together(throw(d(6)), throw(d(6))):
        die = second if ones and first == 1 else first
        own = unsaved if lethal and die == 6 else wounding * unsaved * (die >= skill)
        extra = wounding * unsaved * (sustained and die == 6)
        for q, blows in together(binomial(1, own), binomial(1, extra)):
            one_attack[sum(blows)] += p * q
    for p, each in together(*[((q, n) for n, q in one_attack.items()) for _ in range(attacks)]):
        yield p, dict(damage=sum(each))


@rule({}, {"attackers": 2, "defenders": 3})
def paired_dice_battle(attackers, defenders, fortified):
    @cache
    def losses(ours, theirs):
        ways = Counter()
        for p, (attack, defence) in together(throws(ours, d(6)), throws(theirs, d(6))):
            defence = [*defence[:-1], defence[-1] + fortified]
            wins = [a > b for a, b in zip(attack[::-1], defence[::-1])]
            ways[wins.count(False), wins.count(True)] += p
        return ways

    def turn(state):
        for (ours, theirs), p in losses(min(state[0], 3), min(state[1], 2)).items():
            a, b = state[0] - ours, state[1] - theirs
            yield p, (a, b) if a and b else dict(survivors=a, outcome="Attacker wins" if a else "Defender wins")

    return play((attackers, defenders), turn)


@rule({})
def hits_and_evades(attack, agility, lock, focus, wary):
    hit = 6 / 8 if focus else 4 / 8
    shots = binomial(attack, 1 - (1 - hit) ** 2 if lock else hit)
    for p, (hits, evades) in together(shots, binomial(agility, 5 / 8 if wary else 3 / 8)):
        yield p, dict(damage=max(hits - evades, 0))


@rule({}, {"attackers": 3}, {"attackers": 40})
def odds_table(attackers, defenders, cover):
    labels = {"A": "Attacker destroyed", "a": "Attacker retreats", "x": "Both lose units",
              "d": "Defender retreats", "D": "Defender destroyed"}
    columns = ["AAaaxd", "Aaaxdd", "aaxddd", "axdddD", "xdddDD", "dddDDD", "ddDDDD"]
    for p, cell in throw(columns[min(attackers // (defenders * (1 + cover)), 6)]):
        yield p, dict(outcome=labels[cell])


@rule({"attackers": 4, "attack": 3, "defenders": 3})
def simultaneous_fire(attackers, attack, defenders, defence, ambush):
    def turn(state):
        for p, hits in binomial(state[0], attack / 6):
            b = max(state[1] - hits, 0)
            for q, replies in binomial(b if ambush else state[1], defence / 6):
                a = max(state[0] - replies, 0)
                label = "Attacker wins" if a else "Defender wins" if b else "Both fall"
                yield p * q, (a, b) if a and b else dict(survivors=a, outcome=label)

    return play((attackers, defenders), turn)


@rule({"burst": 2, "skill": 9, "reply": 2, "rival": 14}, {"burst": 3, "skill": 13, "rival": 5})
def face_to_face(burst, skill, reply, rival, criticals):
    def worths(limit):
        return [99 if criticals and face == limit else face * (face <= limit) for face in d(20)]

    for p, (ours, theirs) in together(throws(burst, worths(skill)), throws(reply, worths(rival))):
        hits = sum(die > max(theirs) for die in ours)
        label = "Attacker wins" if hits else "Defender wins" if max(theirs) > max(ours) else "Tie"
        yield p, dict(hits=hits, outcome=label)


@rule({"dice": 3})
def pick_a_die(dice, weaker, steady, nimble):
    labels = ["Attacker falls", "Pushed back", "Defender falls"]
    for p, pool in throws(dice, [0, 2 if steady else 0, 1, 1, 1 if nimble else 2, 2]):
        yield p, dict(outcome=labels[min(pool) if weaker else max(pool)])


@rule({}, {"spare": 1, "bonus": 2, "distance": 12})
def charge(distance, bonus, spare, again):
    for p, dice in together(throws(2 + spare, d(6)), throws(2 + spare, d(6))):
        first, second = (sum(each[-2:]) + bonus for each in dice)
        reach = second if again and first < distance else first
        yield p, dict(reach=reach, outcome=verdict(reach >= distance))


@rule({})
def armour_and_injury(armour, mighty):
    for p, (blow, injury) in together(throws(2, d(6)), throws(2, d(6))):
        spent = mighty and sum(blow) == armour - 1
        total = sum(injury) + (mighty and not spent)
        label = "Stunned" if total <= 7 else "Knocked out" if total <= 9 else "Casualty"
        yield p, dict(outcome=label if spent or sum(blow) >= armour else "Unhurt")


@rule({}, {"skill": 10, "defence": 8}, {"skill": 3, "defence": 19})
def boosted_attack(skill, defence, power, armour, aimed, heavy):
    for p, (attack, blow) in together(throws(2 + aimed, d(6)), throws(2 + heavy, d(6))):
        hit = set(attack) == {6} or set(attack) != {1} and sum(attack) + skill >= defence
        yield p, dict(damage=hit * max(sum(blow) + power - armour, 0))
