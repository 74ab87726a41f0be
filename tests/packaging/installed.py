"""An installation stands on its own. `./dev test-install` runs this with the sources deleted.

Usage: installed.py PREFIX, with de_DE.UTF-8 in LOCPATH
"""

import configparser
import gettext
import os
import shlex
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "build-aux"))
import template

PREFIX = Path(sys.argv[1])
SHARE = PREFIX / "share"
CLI = PREFIX / "bin/pipsmith-cli"
APP_ID = "io.github.pipsmith.Pipsmith"


class Installed(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.env = {"HOME": str(self.home), "LC_ALL": "C.UTF-8", "LOCPATH": os.environ["LOCPATH"]}

    def output(self, *command, **variables):
        return subprocess.check_output(command, cwd=self.home, env=self.env | variables, encoding="utf-8")

    def test_desktop_files_are_in_place(self):
        for name in [f"metainfo/{APP_ID}.metainfo.xml", "glib-2.0/schemas/gschemas.compiled",
                     f"icons/hicolor/scalable/apps/{APP_ID}.svg",
                     f"icons/hicolor/symbolic/apps/{APP_ID}-symbolic.svg",
                     "man/man1/pipsmith.1", "man/man1/pipsmith-cli.1"]:
            self.assertTrue((SHARE / name).is_file(), name)

    def test_desktop_entry_starts_the_program(self):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(SHARE / f"applications/{APP_ID}.desktop", "utf-8")
        program, files = shlex.split(entry["Desktop Entry"]["Exec"])
        self.assertEqual(files, "%U")
        self.assertRegex(self.output(program, "--version"), r"^Pipsmith \d")

    def test_a_study_opens_with_pipsmith(self):
        desktop = {"XDG_DATA_DIRS": f"{SHARE}:/usr/share"}
        study = SHARE / "pipsmith/examples/rerolls.pipsmith"
        kind = self.output("gio", "info", "--attributes=standard::content-type", study, **desktop).split()[-1]
        self.assertIn(f"{APP_ID}.desktop", self.output("gio", "mime", kind, **desktop).splitlines()[0])

    def test_command_line_needs_no_gtk(self):
        self.assertNotIn("libgtk", self.output("ldd", CLI))
        self.assertIn(",1/36", self.output(CLI, "table", "--format=csv", "2d6"))

    def test_every_example_is_there_and_exports(self):
        names = [path.name for path in ROOT.glob("data/examples/*.pipsmith")]
        self.assertTrue(names)
        for name in names:
            with self.subTest(name):
                self.output(CLI, "export", SHARE / "pipsmith/examples" / name, "-o", f"{name}.png")
                self.assertEqual((self.home / f"{name}.png").read_bytes()[:4], b"\x89PNG")

    def test_every_mechanic_of_the_shelf_is_there_and_runs(self):
        names = [path.name for path in ROOT.glob("data/shelf/*.steps")]
        self.assertTrue(names)
        for name in names:
            with self.subTest(name):
                self.assertIn("%", self.output(CLI, "table", SHARE / "pipsmith/shelf" / name))

    def test_translations_are_found(self):
        sentence = "Computes the exact odds of dice rolls, and draws them."
        self.assertIn(sentence, self.output(CLI, "--help"))
        for language in template.languages(ROOT):
            with self.subTest(language):
                translated = gettext.translation("pipsmith", SHARE / "locale", [language]).gettext(sentence)
                self.assertNotEqual(translated, sentence)
                self.assertIn(translated, self.output(CLI, "--help", LC_ALL="de_DE.UTF-8", LANGUAGE=language))

    def test_only_text_for_people_has_the_decimal_comma(self):
        self.assertIn("3,5", self.output(CLI, "stats", "d6", LC_ALL="de_DE.UTF-8"))
        self.assertIn(",3.5,", self.output(CLI, "stats", "--format=csv", "d6", LC_ALL="de_DE.UTF-8"))


unittest.main(argv=sys.argv[:1])
