"""Rewrites po/POTFILES and po/pipsmith.pot from the sources, and updates the translations.

Meson's own pipsmith-pot target is not enough: xgettext cannot read the example studies and the shelf.
"""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE_PATTERNS = ["data/*.in", "data/*.gschema.xml", "src/**/*.[ch]", "src/**/*.ui"]

# The keys that pip_study_translate() looks up.
TEXT_KEYS = {"title", "description", "name", "label", "subtitle", "caption", "x-title", "y-title"}
LIST_KEYS = {"value-names", "band-names"}
# Results for which charts have words of their own.
KNOWN_RESULTS = {"damage", "successes", "total"}
KEY_FILE_ESCAPES = {"s": " ", "n": "\n", "t": "\t", "r": "\r"}

XGETTEXT = [
    "xgettext",
    "--package-name=Pipsmith",
    "--copyright-holder=The Pipsmith contributors",
    "--from-code=UTF-8",
    "--add-comments=Translators",
    "--add-location=file",
    "--keyword=_",
    "--keyword=N_",
    "--keyword=C_:1c,2",
    "--keyword=NC_:1c,2",
    "--keyword=g_dngettext:2,3",
    "--flag=N_:1:pass-c-format",
    "--flag=C_:2:pass-c-format",
    "--flag=NC_:2:pass-c-format",
    "--flag=g_dngettext:2:pass-c-format",
    "--flag=g_dngettext:3:pass-c-format",
    "--flag=g_strdup_printf:1:c-format",
    "--flag=g_string_append_printf:2:c-format",
    "--flag=g_set_error:4:c-format",
]


def sources(root: Path) -> list[str]:
    """The files with a text to translate, in a stable order."""
    marked = re.compile(r"\b(N?C?_|(g_d)?ngettext)\s*\(|translatable=")
    return sorted(
        str(path.relative_to(root))
        for pattern in SOURCE_PATTERNS
        for path in root.glob(pattern)
        if path.parent.name == "data" or marked.search(path.read_text(encoding="utf-8"))
    )


def example_texts(study: str) -> Iterator[tuple[str, str]]:
    """Each key of a study file that is shown to people, with its text."""
    for key, value in re.findall(r"^([\w-]+)[ \t]*=[ \t]*(.+)$", study, re.MULTILINE):
        if key in TEXT_KEYS | LIST_KEYS:
            for text in re.findall(r"(?:\\.|[^\\;])+", value) if key in LIST_KEYS else [value]:
                yield key, re.sub(r"\\(.)", lambda match: KEY_FILE_ESCAPES.get(match[1], match[1]), text)
    yield from re.findall(r"^\| (callout|across|down) [^:\n]*: (.+)$", study, re.MULTILINE)


def labels(steps: str) -> Iterator[tuple[str, str]]:
    """The label of each input and outcome, with the word that starts its line."""
    yield from re.findall(r'^[| \t]*(input|outcome)\b[^"\n]*"([^"\n]+)"', steps, re.MULTILINE)


def results(steps: str) -> Iterator[tuple[str, str]]:
    """The name of each result that charts show as it is."""
    for name in re.findall(r"^[| \t]*result (\w+)", steps, re.MULTILINE):
        if name not in KNOWN_RESULTS:
            yield "result", name


def examples_as_po(root: Path) -> str:
    places: dict[tuple[str, str], list[str]] = {}
    for pattern, kind in [("data/examples/*.pipsmith", "Example study"), ("data/shelf/*.steps", "Shelf mechanic")]:
        for path in sorted(root.glob(pattern)):
            content = path.read_text(encoding="utf-8")
            # The heading of steps is a study in comments.
            study = "\n".join(re.findall(r"^#: *(.*)", content, re.MULTILINE)) if path.suffix == ".steps" else content
            for key, text in [*example_texts(study), *labels(content), *results(content)]:
                context = 'msgctxt "result name"\n' if key == "result" else ""
                places.setdefault((context, text), []).append(f"#. {kind}: {key}\n#: {path.relative_to(root)}\n")
    entries = ['msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n']
    for (context, text), comments in places.items():
        quoted = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
        entries.append(f'{"".join(dict.fromkeys(comments))}{context}msgid "{quoted}"\nmsgstr ""\n')
    return "\n".join(entries)


def extract(root: Path) -> str:
    """The template as the sources call for it. It has no date, so only new texts change it."""
    with tempfile.NamedTemporaryFile("w", suffix=".pot", encoding="utf-8") as examples:
        examples.write(examples_as_po(root))
        examples.flush()
        command = [*XGETTEXT, "--output=-", *sources(root), examples.name]
        template = subprocess.check_output(command, cwd=root, encoding="utf-8")
    return re.sub(r'^"POT-Creation-Date: .*\n', "", template, flags=re.MULTILINE)


def languages(root: Path) -> list[str]:
    return re.sub(r"#.*", "", (root / "po/LINGUAS").read_text(encoding="utf-8")).split()


def main() -> None:
    template = ROOT / "po/pipsmith.pot"
    (ROOT / "po/POTFILES").write_text("".join(f"{name}\n" for name in sources(ROOT)), encoding="utf-8")
    template.write_text(extract(ROOT), encoding="utf-8")
    for language in languages(ROOT):
        translation = ROOT / f"po/{language}.po"
        subprocess.check_call(["msgmerge", "--quiet", "--update", "--backup=off", translation, template])
        subprocess.check_call(["msgattrib", "--no-obsolete", "--output-file", translation, translation])
        subprocess.check_call(["msgfmt", "--statistics", "--verbose", "--output-file=/dev/null", translation])


if __name__ == "__main__":
    main()
