"""The manual pages keep up with the programs.

Usage: test-manuals.py PIPSMITH_CLI PIPSMITH
"""

import re
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PAGES = Path(__file__).resolve().parents[2] / "data/man"
CLI, APP = (Path(argument).resolve() for argument in sys.argv[1:3])


def source(name):
    return (PAGES / f"{name}.1").read_text("utf-8").replace(r"\-", "-").replace(r"\(aq", "'")


def help_of(*command):
    return subprocess.check_output([*command, "--help"], encoding="utf-8")


def offered(*command):
    return set(re.findall(r"^  (?:-\w, )?(--[\w-]+)", help_of(*command), re.MULTILINE))


def explained(section):
    return set(re.findall(r"^\.TP\n.*?(--[\w-]+)", section, re.MULTILINE))


class Manuals(unittest.TestCase):
    def test_pages_format_without_warnings(self):
        for name in ("pipsmith", "pipsmith-cli"):
            run = subprocess.run(["groff", "-man", "-Tutf8", "-ww", "-z", PAGES / f"{name}.1"],
                                 capture_output=True, encoding="utf-8")
            self.assertEqual((run.returncode, run.stderr), (0, ""))

    def test_each_command_has_exactly_its_options(self):
        common, *parts = re.split(r"^\.SS (\w+)\n", source("pipsmith-cli"), flags=re.MULTILINE)
        sections = dict(zip(parts[::2], parts[1::2]))
        self.assertCountEqual(sections, re.findall(r"^  (\w+)  ", help_of(CLI), re.MULTILINE))
        for command, section in sections.items():
            with self.subTest(command):
                self.assertEqual(explained(common + section), offered(CLI, command))

    def test_window_has_exactly_its_options(self):
        self.assertEqual(set(re.findall(r"--[\w-]+", source("pipsmith"))), offered(APP))

    def test_examples_run(self):
        examples = re.findall(r"^pipsmith-cli (\w.*)", source("pipsmith-cli"), re.MULTILINE)
        self.assertTrue(examples)
        folder = self.enterContext(tempfile.TemporaryDirectory())
        Path(folder, "attack.steps").write_text("input shots = 1\ninput lethal = no\nresult hits = (shots)d6cs>=4 + lethal\n")
        for example in examples:
            with self.subTest(example):
                run = subprocess.run([CLI, *shlex.split(example)], cwd=folder, capture_output=True, encoding="utf-8")
                self.assertEqual((run.returncode, run.stderr), (0, ""))


unittest.main(argv=sys.argv[:1])
