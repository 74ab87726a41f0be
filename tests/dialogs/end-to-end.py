"""Uses an installed Pipsmith as a person would, and checks the files that come of it.

Usage: xvfb-run -a dbus-run-session -- python3 end-to-end.py PREFIX
"""

import csv
import io
import os
import signal
import struct
import subprocess
import sys
import tempfile
import unittest
from fractions import Fraction
from math import comb
from pathlib import Path

sys.dont_write_bytecode = True

from desktop import Program, hold_display, wait_for  # noqa: E402

UNTITLED = "Untitled Study"


def successes(dice):
    """The chance of each number of successes in the first study's pool: d6 at 5 or more."""
    hit = Fraction(1, 3)
    return {k: comb(dice, k) * hit**k * (1 - hit) ** (dice - k) for k in range(dice + 1)}


class InstalledProgram(unittest.TestCase):
    prefix = Path()

    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory(prefix="pipsmith-")))
        self.environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("XDG_", "GTK_", "GSETTINGS_", "PIPSMITH_", "WAYLAND_"))
            or name == "XDG_RUNTIME_DIR"
        } | {
            "ADW_DISABLE_PORTAL": "1",
            "GDK_BACKEND": "x11",
            "GIO_USE_VFS": "local",
            "GSETTINGS_BACKEND": "keyfile",
            "GSK_RENDERER": "cairo",
            "G_DEBUG": "fatal-criticals",
            "HOME": str(self.home),
            "LANGUAGE": "",
            "LC_ALL": "C.UTF-8",
        }

    def start(self, *files):
        program = Program([self.prefix / "bin" / "pipsmith", *files], self.environment)
        self.addCleanup(program.kill)
        return program

    def dice_field(self, program, title):
        return program.find(title, "Dice", "spin button").queryValue()

    def set_dice(self, program, title, dice):
        self.dice_field(program, title).currentValue = dice

    def wait_for_dice(self, program, title, dice):
        wait_for(f"{dice} dice", lambda: self.dice_field(program, title).currentValue == dice)

    def drafts(self):
        folder = self.home / ".local" / "state" / "pipsmith" / "drafts"
        return list(folder.glob("*.draft"))

    def assert_chances(self, text, outcome_column, chance_column, dice):
        rows = list(csv.DictReader(io.StringIO(text)))
        expected = successes(dice)
        self.assertEqual([int(row[outcome_column]) for row in rows], list(expected))
        for row, chance in zip(rows, expected.values()):
            self.assertAlmostEqual(float(row[chance_column]), float(chance), delta=1e-12)

    def assert_study_has_dice(self, study, dice):
        command = [self.prefix / "bin" / "pipsmith-cli", "table", "--format", "csv", study]
        table = subprocess.check_output(command, env=self.environment, text=True)
        self.assert_chances(table, "outcome", "exactly", dice)

    def export(self, program, title, path):
        program.keys(title, "ctrl+e")
        program.press("Export Chart", "Export…")
        program.choose_file("Export As", path)
        program.wait_until_closed("Export Chart")

    def test_edit_undo_save_and_export(self):
        program = self.start()
        study = self.home / "Würfel.pipsmith"

        self.set_dice(program, UNTITLED, 9)
        program.find(f"• {UNTITLED}", "Undo", "push button")
        program.keys(f"• {UNTITLED}", "ctrl+z")
        self.wait_for_dice(program, UNTITLED, 3)
        self.set_dice(program, UNTITLED, 4)
        program.keys(f"• {UNTITLED}", "ctrl+s")
        program.choose_file("Save Study", study)
        program.window("Würfel")
        self.assert_study_has_dice(study, 4)

        for name in ("chart.csv", "chart.png", "chart.svg", "chart.pdf"):
            self.export(program, "Würfel", self.home / name)
        self.assert_chances((self.home / "chart.csv").read_text("utf-8-sig"), "x", "value", 4)
        png = (self.home / "chart.png").read_bytes()
        self.assertEqual(png[1:4], b"PNG")
        self.assertEqual(struct.unpack(">I", png[16:20]), (round(85 / 25.4 * 300),))
        self.assertIn('width="85mm"', (self.home / "chart.svg").read_text())
        self.assertTrue((self.home / "chart.pdf").read_bytes().startswith(b"%PDF"))

        program.keys("Würfel", "ctrl+q")
        self.assertEqual(program.wait_for_exit(), 0)
        self.assertEqual(self.drafts(), [])
        self.wait_for_dice(self.start(study), "Würfel", 4)

    def test_work_comes_back_after_a_kill(self):
        study = self.home / "pool.pipsmith"
        program = self.start()
        self.set_dice(program, UNTITLED, 4)
        program.keys(f"• {UNTITLED}", "ctrl+s")
        program.choose_file("Save Study", study)
        program.window("pool")
        self.assertEqual(self.drafts(), [])

        self.set_dice(program, "pool", 7)
        wait_for("a draft", self.drafts)
        program.kill()
        self.assert_study_has_dice(study, 4)

        program = self.start()
        self.wait_for_dice(program, "• pool", 7)
        program.keys("• pool", "ctrl+w")
        program.press("Save Changes?", "Save")
        self.assertEqual(program.wait_for_exit(), 0)
        self.assert_study_has_dice(study, 7)
        self.assertEqual(self.drafts(), [])

    def test_logging_out_keeps_the_last_edit(self):
        program = self.start()
        self.set_dice(program, UNTITLED, 6)
        program.window(f"• {UNTITLED}")
        program.process.send_signal(signal.SIGTERM)
        self.assertEqual(program.wait_for_exit(), 0)

        program = self.start()
        self.wait_for_dice(program, f"• {UNTITLED}", 6)
        program.keys(f"• {UNTITLED}", "ctrl+q")
        program.press("Save Changes?", "Discard")
        self.assertEqual(program.wait_for_exit(), 0)
        self.wait_for_dice(self.start(), UNTITLED, 3)

    def test_rolls_are_added_by_keyboard(self):
        program = self.start()
        self.dice_field(program, UNTITLED)
        program.keys(UNTITLED, "alt+a")
        program.find(UNTITLED, "Death saves", "push button")
        program.keys(UNTITLED, *"risk", "Return", "Return")
        program.find(f"• {UNTITLED}", "A battle of paired dice", "push button")
        program.keys(f"• {UNTITLED}", "alt+a")
        program.find(f"• {UNTITLED}", "Death saves", "push button")
        program.keys(f"• {UNTITLED}", *"4d6kh3", "Return")
        program.find(f"• {UNTITLED}", "4d6kh3", "push button")

    def test_without_a_display_it_points_to_the_command_line(self):
        del self.environment["DISPLAY"]
        command = [self.prefix / "bin" / "pipsmith"]
        result = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, 1)
        self.assertIn("pipsmith-cli", result.stderr)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    InstalledProgram.prefix = Path(sys.argv.pop(1))
    hold_display()
    unittest.main(warnings="ignore")
