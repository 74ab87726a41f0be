"""Every result of every mechanic on the shelf, from the command line, against its rule."""

import csv
import itertools
import os
import re
import subprocess
import unittest
from collections import defaultdict
from pathlib import Path

import board_games  # noqa: F401
import cards  # noqa: F401
import role_playing  # noqa: F401
import wargames  # noqa: F401
from chance import RULES

SHELF = Path(__file__).resolve().parents[2] / "data/shelf"


def computed(path, inputs):
    labels = re.findall(r'^outcome "(.*?)"', path.read_text(encoding="utf-8"), re.MULTILINE)[::-1]
    settings = [f"--set={name}={int(value)}" for name, value in inputs.items()]
    command = [os.environ["PIPSMITH_CLI"], "table", "--format=csv", *settings, path]
    chances = {}
    for row in csv.DictReader(subprocess.check_output(command, encoding="utf-8").splitlines()):
        value = int(row["outcome"])
        chances[row["name"], labels[value] if row["name"] == "outcome" else value] = float(row["exactly"])
    return chances


def expected(rule, inputs):
    chances = defaultdict(float)
    for chance, results in rule(**inputs):
        for result in results.items():
            chances[result] += chance
    return chances


class Shelf(unittest.TestCase):
    def test_every_mechanic_has_a_rule(self):
        self.assertEqual({path.stem for path in SHELF.glob("*.steps")}, set(RULES))

    def check(self, path, rule, cases):
        inputs = re.findall(r'^input (\w+) ".*" = (\S+)', path.read_text(encoding="utf-8"), re.MULTILINE)
        numbers = {name: int(value) for name, value in inputs if value not in ("yes", "no")}
        switches = [name for name, _ in inputs if name not in numbers]
        for case in cases:
            for setting in itertools.product([False, True], repeat=len(switches)):
                values = numbers | case | dict(zip(switches, setting))
                ours, theirs = computed(path, values), expected(rule, values)
                for key in ours.keys() | theirs.keys():
                    self.assertAlmostEqual(ours.get(key, 0), theirs.get(key, 0), delta=1e-12, msg=(values, key))

    def test_mechanics_follow_their_rules(self):
        for name, (rule, cases) in RULES.items():
            with self.subTest(name):
                self.assertTrue(cases)
                self.check(SHELF / f"{name}.steps", rule, cases)


unittest.main()
