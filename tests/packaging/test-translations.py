"""The template holds every text of the sources, and every translation all of the template."""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "build-aux"))
import template

TEMPLATE = ROOT / "po/pipsmith.pot"
SHOWN_PROPERTIES = {"label", "title", "subtitle", "description", "heading", "body",
                    "tooltip-text", "placeholder-text"}


def messages(catalogue):
    """Each entry without its comments, which may be out of date and harm nothing."""
    unwrapped = re.sub(r'^#.*\n|"\n"', "", catalogue, flags=re.MULTILINE)
    return {entry.split("\nmsgstr")[0] for entry in unwrapped.split("\n\n")}


def faults(translation, pot):
    """What gettext's tools object to."""
    commands = [
        ["msgfmt", "--check", "--check-accelerators=_", "--output-file=/dev/null", translation],
        ["msgcmp", "--no-fuzzy-matching", translation, pot],
    ]
    runs = [subprocess.run(command, capture_output=True, encoding="utf-8") for command in commands]
    return "".join(run.stderr for run in runs if run.returncode)


class Project(unittest.TestCase):
    def test_template_matches_the_sources(self):
        differing = messages(template.extract(ROOT)) ^ messages(TEMPLATE.read_text("utf-8"))
        self.assertFalse(sorted(differing)[:10], f"{len(differing)} texts differ: run ./dev template")

    def test_no_percentage_is_taken_for_a_format(self):
        """Translators would have to keep the "% i" of "100% interval"."""
        formats = [entry for entry in template.extract(ROOT).split("\n\n") if "#, c-format" in entry]
        self.assertEqual([entry for entry in formats if re.search(r'(?m)^[^#].*\d% ', entry)], [],
                         "put /* xgettext:no-c-format */ above the text")

    def test_potfiles_lists_every_source(self):
        self.assertEqual(template.sources(ROOT), (ROOT / "po/POTFILES").read_text().split(),
                         "run ./dev template")

    def test_widget_texts_are_marked(self):
        unmarked = [
            f"{path.name}: {element.text}"
            for path in ROOT.glob("src/**/*.ui")
            for element in ElementTree.parse(path).iter()
            if element.tag in ("property", "attribute")
            and element.get("name", "").replace("_", "-") in SHOWN_PROPERTIES
            and re.search(r"[a-z]{2}", element.text or "")
            and "translatable" not in element.attrib
        ]
        self.assertEqual(unmarked, [], 'add translatable="yes", or "no" for a name')

    def test_every_translation_is_built(self):
        self.assertCountEqual(template.languages(ROOT), [path.stem for path in ROOT.glob("po/*.po")])

    def test_translations_are_whole(self):
        for language in template.languages(ROOT):
            with self.subTest(language):
                self.assertEqual(faults(ROOT / f"po/{language}.po", TEMPLATE), "")


class Checks(unittest.TestCase):
    """The checks above do notice what they are meant to."""

    GOOD = r'''msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "_Open"
msgstr "Ö_ffnen"

#, c-format
msgid "%d die"
msgid_plural "%d dice"
msgstr[0] "%d Würfel"
msgstr[1] "%d Würfeln"
'''

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def test_faults_in_a_translation_are_found(self):
        pot = self.write("good.pot", self.GOOD)
        self.assertEqual(faults(pot, pot), "")
        for name, old, new in [
            ("missing", 'msgid "_Open"\nmsgstr "Ö_ffnen"', ""),
            ("empty", "Ö_ffnen", ""),
            ("fuzzy", 'msgid "_Open"', '#, fuzzy\nmsgid "_Open"'),
            ("lost mnemonic", "Ö_ffnen", "Öffnen"),
            ("wrong format", "%d Würfeln", "%s Würfeln"),
            ("missing plural", 'msgstr[1] "%d Würfeln"', ""),
            ("empty plural", "%d Würfeln", ""),
        ]:
            with self.subTest(name):
                self.assertNotEqual(faults(self.write("bad.po", self.GOOD.replace(old, new)), pot), "")

    def test_texts_are_extracted_from_code_and_examples(self):
        self.write("src/new/file.c", 'f(_("Plain"), C_("verb", "Roll"), ngettext("die", "dice", n));')
        self.write("data/examples/new.pipsmith",
                   '[Study]\ntitle=A "fair" roll\\nat 50% odds\nformula=d6\nband-names=Miss;Hit\\; hard;\n'
                   'steps=\n| input n "Arrows" = 2\n| outcome "Graze" if n > 1\n')
        self.write("data/shelf/new.steps", '#: title=Lucky dip\n\nlabel = 3\noutcome "Prize"\n')
        self.assertEqual(messages(template.extract(self.folder)), {
            'msgid ""',
            'msgid "Plain"',
            'msgctxt "verb"\nmsgid "Roll"',
            'msgid "die"\nmsgid_plural "dice"',
            r'msgid "A \"fair\" roll\nat 50% odds"',
            'msgid "Miss"',
            'msgid "Hit; hard"',
            'msgid "Arrows"',
            'msgid "Graze"',
            'msgid "Lucky dip"',
            'msgid "Prize"',
        })


unittest.main()
