"""The sections of the benchmark that measure steps."""

import csv
import itertools
import json
import re
import statistics
import sys
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from pathlib import Path

from measure import HERE, TENFOLD_HEADINGS, Cell, check, compute, heading, row, tenfold

GAMES = json.loads((HERE / "steps-workloads.json").read_text())
# For each case, the changes to its text that give it ten times the dice, cards or hit points.
TENFOLD: dict[str, dict[str, str]] = json.loads((HERE / "steps-tenfold.json").read_text())
ARMIES_STUDY = """[Study]\nversion=2\n[Knob attackers]\nvalues=1..{most}\n[Knob defenders]
values={step}..{most} step {step}\n[Roll 1]\ninput-attackers=attackers
input-defenders=defenders\nsteps={steps}\n[Chart 1]\nmeasure=chance\nx-knob=attackers
series-knob=defenders"""


@dataclass
class Case:
    steps: str
    expectations: list[list[str]]

    def settings(self) -> list[str]:
        return [f"--set={words[1]}={words[2]}" for words in self.expectations if words[0] == "set"]


def read_cases() -> dict[str, Case]:
    """The worked results of the tests, but for those that end in an error."""
    text = (HERE.parent / "steps" / "cases.txt").read_text()
    found = re.findall(r"^== (\S+)\n(.*?)^--\n(.*?)(?=^== |\Z)", text, re.MULTILINE | re.DOTALL)
    return {name: Case(steps, [line.split() for line in rest.splitlines() if line])
            for name, steps, rest in found if not re.search("^(refused|fails)", rest, re.MULTILINE)}


CASES = read_cases()


def enlarge(name: str, steps: str) -> str:
    for old, new in TENFOLD[name].items():
        if old not in steps:
            sys.exit(f"{name} has no “{old}”")
        steps = steps.replace(old, new)
    return steps


SLOW_STEPS = {
    "A duel of 2,400 and 3,000 hit points":
        CASES["duel"].steps.replace("= 24", "= 2400").replace("= 30", "= 3000"),
    "Armies of 3,000": CASES["armies"].steps.replace("= 10", "= 3000"),
    "Best rerolls of 50d6": enlarge("five-alike", CASES["five-alike"].steps),
    "300d20 cancelled with 300d20":
        "roll 300d20 as a\nroll 300d20 as b\ncancel a with b\nresult a\nresult b\n",
    "Sets and runs of 60 cards": "deck cards: 8 x 1..30\ndraw 60 from cards as hand\n"
        "result total = hand\nresult twos = sets(hand, 2)\nresult straight = run(hand)\n",
}


def write(name: str, text: str) -> Path:
    """Into the current folder, which is a scratch one."""
    path = Path(name)
    path.write_text(text)
    return path


def check_case(name: str, case: Case, rows: list[dict[str, str]]) -> None:
    for kind, *words in case.expectations:
        if kind == "mean":
            first = (line for line in rows if line["series"] == "1")
            check(name, sum(int(line["outcome"]) * float(line["exactly"]) for line in first),
                  float(Fraction(words[0])))
        elif kind == "result":
            found = {line["outcome"]: line["exactly"] for line in rows if line["name"] == words[0]}
            expected = dict(word.split(":") for word in words[1:])
            for outcome in found | expected:
                check(f"{name}: {words[0]} of {outcome}", float(found.get(outcome, 0)),
                      float(Fraction(expected.get(outcome, 0))), 1e-12)


@cache
def battle(attack: int, defence: int) -> list[tuple[int, float]]:
    """The chance of each number of defenders lost in one throw."""
    losses = Counter(
        sum(a > d for a, d in zip(sorted(dice[:attack])[::-1], sorted(dice[attack:])[::-1]))
        for dice in itertools.product(range(6), repeat=attack + defence))
    return [(lost, ways / 6 ** (attack + defence)) for lost, ways in losses.items()]


def conquests(most: int) -> dict[tuple[int, int], float]:
    chances: dict[tuple[int, int], float] = {}
    for attackers, defenders in itertools.product(range(most + 1), repeat=2):
        fallen = min(attackers, defenders, 2)
        chances[attackers, defenders] = float(defenders == 0) if fallen == 0 else sum(
            chance * chances[attackers - fallen + lost, defenders - lost]
            for lost, chance in battle(min(attackers, 3), min(defenders, 2)))
    return chances


class StepsBench:
    def __init__(self, cli: Path) -> None:
        self.cli = cli

    def cases(self) -> None:
        heading("Case", "Choices", "ms", *TENFOLD_HEADINGS)
        for name, case in CASES.items():
            path = write(f"{name}.steps", case.steps)
            taken, result = compute(self.cli, "table", path, *case.settings(), runs=5)
            check_case(name, case, result.rows())
            larger: tuple[Cell, Cell] = ("", "")
            if name in TENFOLD:
                larger = tenfold(self.cli, write(path.name, enlarge(name, case.steps)), *case.settings())
            row(name, "yes" if "aim for" in case.steps else "", taken, *larger)

    def games(self) -> None:
        heading("Game", "ms", "Icepool, ms", "Times faster", *TENFOLD_HEADINGS)
        ratios = []
        for game in GAMES:
            name, inputs = game["name"], game["inputs"].items()
            path = write(f"{name}.steps", CASES[name].steps)
            taken, result = compute(self.cli, "stats", path, *(f"--set={k}={v}" for k, v in inputs))
            check(name, float(result.rows()[0]["mean"]), game["mean"])
            ratios.append(game["icepool_ms"] / taken)
            write(path.name, enlarge(name, CASES[name].steps))
            row(name, taken, f"{game['icepool_ms']:,}", ratios[-1],
                *tenfold(self.cli, path, *(f"--set={k}={10 * v}" for k, v in inputs)))
        row("Geometric mean", "", "", statistics.geometric_mean(ratios), "", "")

    def armies(self) -> None:
        heading("Chart of armies", "Points", "ms", "MB")
        steps = "".join(f"\n| {line}" for line in CASES["armies"].steps.splitlines())
        for most in 20, 200:
            study = write("armies.pipsmith", ARMIES_STUDY.format(most=most, step=most // 20, steps=steps))
            taken, result = compute(self.cli, "export", study, "--time-limit=0", "-o", "armies.csv")
            points = list(csv.DictReader(Path("armies.csv").read_text().splitlines()))
            series = list(dict.fromkeys(point["series"] for point in points))
            chances = conquests(most)
            check("The number of points", len(points), 20 * most)
            for point in points:
                armies = int(point["x"]), (series.index(point["series"]) + 1) * most // 20
                check(f"Armies of {armies}", float(point["value"]), chances[armies], 1e-12)
            row(f"Up to {most} against up to {most}", f"{len(points):,}", taken, result.megabytes)
