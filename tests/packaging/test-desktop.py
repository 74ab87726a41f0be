"""What the desktop reads about Pipsmith is valid, and agrees with itself.

Usage: test-desktop.py BUILT_DATA_FOLDER VERSION
"""

import configparser
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parents[2]
BUILT, VERSION = Path(sys.argv[1]), sys.argv[2]
APP_ID = "io.github.pipsmith.Pipsmith"
DESKTOP = BUILT / f"{APP_ID}.desktop"
METAINFO = BUILT / f"{APP_ID}.metainfo.xml"
MIME = BUILT / f"{APP_ID}.xml"


class Desktop(unittest.TestCase):
    def run_well(self, *command, **variables):
        run = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                             encoding="utf-8", env=os.environ | variables)
        self.assertEqual(run.returncode, 0, run.stdout)
        return run.stdout

    def test_desktop_entry_is_valid(self):
        self.assertEqual(self.run_well("desktop-file-validate", DESKTOP), "")

    def test_metainfo_is_valid(self):
        # There is no home page to name. AppStream 1 minds that, and older versions mind the option.
        old = "version: 0." in self.run_well("appstreamcli", "--version")
        override = [] if old else ["--override=url-homepage-missing=info"]
        self.run_well("appstreamcli", "validate", "--no-net", *override, METAINFO)

    def test_metainfo_is_complete(self):
        component = ElementTree.parse(METAINFO).getroot()
        for part in ("summary", "description/p", "content_rating"):
            self.assertIsNotNone(component.find(part), part)
        self.assertEqual(component.findtext("launchable"), DESKTOP.name)
        self.assertEqual(component.find("releases/release").get("version"), VERSION)
        self.assertCountEqual([colour.get("scheme_preference") for colour in component.iterfind("branding/color")],
                              ["light", "dark"])

    def test_media_types_agree(self):
        entry = configparser.ConfigParser(interpolation=None)
        entry.read(DESKTOP, "utf-8")
        defined = [kind.get("type") for kind in ElementTree.parse(MIME).getroot()]
        self.assertCountEqual(entry["Desktop Entry"]["MimeType"].rstrip(";").split(";"), defined)
        self.assertCountEqual([kind.text for kind in ElementTree.parse(METAINFO).iter("mediatype")], defined)

    def test_files_are_recognized(self):
        share = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (share / "mime/packages").mkdir(parents=True)
        shutil.copy(MIME, share / "mime/packages")
        self.run_well("update-mime-database", share / "mime")
        for name, kind in [("a.pipsmith", "application/x-pipsmith-study"), ("a.anydice", "text/x-anydice")]:
            (share / name).write_text("text\n")
            self.assertIn(kind, self.run_well("gio", "info", "--attributes=standard::content-type",
                                              share / name, XDG_DATA_HOME=str(share)))

    def test_schema_is_valid(self):
        self.assertEqual(self.run_well("glib-compile-schemas", "--strict", "--dry-run", ROOT / "data"), "")

    def test_icons_render_at_their_size(self):
        for name, size in [(f"scalable/apps/{APP_ID}.svg", 128), (f"symbolic/apps/{APP_ID}-symbolic.svg", 16)]:
            png = subprocess.check_output(["rsvg-convert", ROOT / "data/icons" / name])
            self.assertEqual(png[16:24], size.to_bytes(4, "big") * 2, name)


class Flatpak(unittest.TestCase):
    manifest = json.loads((ROOT / f"flatpak/{APP_ID}.json").read_text())

    def test_permissions_reach_neither_files_nor_network(self):
        self.assertCountEqual(self.manifest["finish-args"],
                              ["--socket=wayland", "--socket=fallback-x11", "--share=ipc", "--device=dri",
                               # The application's own folder for drafts, also before Flatpak 1.13.1.
                               "--persist=.local/state", "--unset-env=XDG_STATE_HOME"])

    def test_bundle_keeps_its_translations(self):
        self.assertIs(self.manifest["separate-locales"], False)

    def test_checkout_without_its_build_folders_is_the_only_source(self):
        [source] = [source for module in self.manifest["modules"] for source in module["sources"]]
        self.assertEqual((source["type"], source["path"]), ("dir", ".."))
        folders = set(re.findall(r"(?<![\w-])build-[a-z]+", (ROOT / "dev").read_text("utf-8")))
        self.assertEqual(folders - set(source["skip"]), {"build-aux", "build-bundle"})


unittest.main(argv=sys.argv[:1])
