from collections import Counter
from math import comb

from chance import d, draws, play, rule, throw, verdict


@rule({})
def key_card(size, keys, drawn, mulligan):
    none = comb(size - keys, drawn) / comb(size, drawn)
    for n in range(keys + 1):
        once = comb(keys, n) * comb(size - keys, drawn - n) / comb(size, drawn)
        yield once * (none + (n > 0)) if mulligan else once, dict(key_cards=n, outcome=verdict(n > 0))


@rule({})
def land_drops(size, lands, turn, second):
    for p, hand in draws(7 + (turn if second else turn - 1), {1: lands, 0: size - lands}):
        yield p, dict(lands_drawn=sum(hand), outcome=verdict(sum(hand) >= turn))


@rule({})
def combo(size, keys, drawn, jokers):
    deck = {"a": keys, "b": keys, "*": 2 if jokers else 0}
    for p, hand in draws(drawn, deck | {"-": size - sum(deck.values())}):
        yield p, dict(outcome=verdict(len({"a", "b"} - set(hand)) <= hand.count("*")))


@rule({}, {"attack": 1, "blessings": 2, "curses": 3})
def modifier_deck(attack, blessings, curses, advantage):
    cards = [max(attack + change, 0) for change in [0] * 6 + [1, -1] * 5 + [2, -2]]
    deck = Counter(cards + [2 * attack] * (1 + blessings) + [0] * (1 + curses))
    return ((p, dict(damage=max(hand))) for p, hand in draws(2 if advantage else 1, deck))


@rule({}, {"lead": 0, "penalty": 1}, {"lead": 6})
def token_bag(lead, penalty, advantage):
    bag = Counter([1, 1, 0, 0, -1, -1, -1, -2, -2, -3, -4, -99] + [-penalty] * 4)
    for p, tokens in draws(2 if advantage else 1, bag):
        yield p, dict(outcome=verdict(lead + max(tokens) >= 0))


@rule({}, {"goal": 7, "chips": 3})
def exploding_bag(goal, chips, extra):
    def turn(state):
        bag, spaces, whites = state
        for p, (value, white) in throw(bag):
            rest = list(bag)
            rest.remove((value, white))
            total = whites + value * white
            if total > 7:
                yield p, dict(spaces=0, outcome="Bust")
            elif total >= goal:
                yield p, dict(spaces=spaces + value, outcome="Safe")
            else:
                yield p, (tuple(rest), spaces + value, total)

    bag = [(value, True) for value in [1] * (4 + extra) + [2, 2, 3]] + [(1, False)] * chips
    return play((tuple(bag), 0, 0), turn)


@rule({}, {"open": 1}, {"open": 10})
def dealer(open, soft):
    def turn(hand):
        for p, card in throw(min(rank, 10) for rank in d(13)):
            cards = tuple(sorted([*hand, card]))
            total = sum(11 if each == 1 else each for each in cards)
            elevens = cards.count(1)
            while total > 21 and elevens:
                total, elevens = total - 10, elevens - 1
            if total < 17 or soft and total == 17 and elevens:
                yield p, cards
            else:
                yield p, dict(total=total, outcome="Bust" if total > 21 else "17 to 19" if total < 20 else "20 or 21")

    return play((open,), turn)


@rule({}, {"drawn": 6})
def card_sets(drawn, short):
    labels = {(3, 3): "Full house", (3, 2): "Full house", (3, 1): "Three of a kind", (2, 2): "Two pairs",
              (2, 1): "One pair", (1, 1): "Nothing"}
    for p, hand in draws(drawn, dict.fromkeys(range(9 if short else 13), 4)):
        first, second, *_ = sorted(Counter(hand).values(), reverse=True)
        yield p, dict(outcome="Four of a kind" if first == 4 else labels[first, second])


@rule({}, {"size": 23, "events": 5})
def first_event(size, events, piles):
    pile = len(range(0, size, events))
    for n in d(size):
        yield (n <= pile) / pile if piles else comb(size - n, events - 1) / comb(size, events), dict(draws=n)


@rule({"gold": 1})
def buying_power(copper, silver, gold, dead, smith):
    deck = Counter({"1": copper, "2": silver, "3": gold, "0": dead, "s": int(smith)})
    for p, hand in draws(5, deck):
        for q, more in draws(3 * hand.count("s"), deck - Counter(hand)):
            yield p * q, dict(coins=sum(int(card) for card in hand + more if card != "s"))


@rule({}, {"drawn": 7})
def no_repeats(drawn, bonus):
    def turn(hand):
        pack = [0] + [n for n in d(12) for _ in range(n)]
        for card in hand:
            pack.remove(card)
        for p, card in throw(pack):
            cards = hand | {card}
            if card in hand:
                yield p, dict(points=0)
            else:
                yield p, cards if len(cards) < drawn else dict(points=sum(cards) + 15 * (bonus and drawn == 7))

    return play(frozenset(), turn)
