"""Holds the command line to what a release printed.

Usage: transcript.py check|record PIPSMITH_CLI FOLDER

FOLDER/transcript.txt has a line "$ ARGUMENTS" for each command, and below it what came of that.
`record` runs those lines and rewrites the rest. `check` runs them and compares.
"""

import difflib
import math
import os
import re
import shlex
import shutil
import struct
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ACCURACY = 1e-12
# A CSV cell with more digits than anything that is rounded for people.
UNROUNDED = re.compile(r"-?\d+\.\d{10,}(e[-+]\d+)?")
SIGNATURES = {b"%PDF": "PDF", b"<?xm": "SVG"}


def describe_file(data: bytes) -> str:
    """Pictures depend on the machine's fonts, so only their kind and width are kept."""
    if data.startswith(b"\x89PNG"):
        return f"PNG, {struct.unpack('>I', data[16:20])[0]} pixels wide\n"
    kind = SIGNATURES.get(data[:4])
    return f"{kind}\n" if kind else data.decode()


def run(cli: Path, folder: Path, command: str) -> list[str]:
    """Runs in a copy of the folder's studies and scripts, with an empty folder "out" in it."""
    with tempfile.TemporaryDirectory() as scratch:
        arguments = shlex.split(command)
        for source in folder.iterdir():
            if source.name in arguments:
                shutil.copy(source, scratch)
        out = Path(scratch, "out")
        out.mkdir()
        done = subprocess.run([cli, *arguments], cwd=scratch, capture_output=True, check=False,
                              env=os.environ | {"LC_ALL": "C.UTF-8", "LANGUAGE": ""})
        text = done.stdout.decode()
        for path in sorted(out.iterdir()):
            text += f"[file {path.name}]\n{describe_file(path.read_bytes())}"
    # Messages may be reworded, and notes on the fit of a picture depend on fonts.
    if done.stderr and (done.returncode or arguments[0] != "export"):
        text += "[message]\n"
    if done.returncode:
        text += f"[status {done.returncode}]\n"
    return text.replace("\r\n", "␍\n").split("\n")[:-1]


def same_cell(old: str, new: str) -> bool:
    if old == new:
        return True
    try:
        close = math.isclose(float(old), float(new), rel_tol=ACCURACY, abs_tol=ACCURACY)
    except ValueError:
        return False
    return close and any(UNROUNDED.fullmatch(cell) for cell in (old, new))


def same_line(old: str, new: str) -> bool:
    old_cells, new_cells = (re.split("([,␍])", line) for line in (old, new))
    return len(old_cells) == len(new_cells) and all(map(same_cell, old_cells, new_cells))


def read(path: Path) -> dict[str, list[str]]:
    parts = re.split(r"^\$ (.*)\n", path.read_text("utf-8"), flags=re.MULTILINE)
    return {command: text.split("\n")[:-1] for command, text in zip(parts[1::2], parts[2::2])}


def main() -> int:
    action, cli, folder = sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3])
    path = folder / "transcript.txt"
    recorded = read(path)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        found = dict(zip(recorded, pool.map(lambda command: run(cli, folder, command), recorded)))
    if action == "record":
        lines = (line for command in found for line in (f"$ {command}", *found[command]))
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
        return 0

    changed = 0
    for command, old in recorded.items():
        new = found[command]
        if len(old) != len(new) or not all(map(same_line, old, new)):
            changed += 1
            new = [a if same_line(a, b) else b for a, b in zip(old, new)] + new[len(old):]
            print(f"$ {command}", *difflib.unified_diff(old, new, "release", "now", lineterm=""),
                  sep="\n")
    print(f"{len(recorded) - changed} of {len(recorded)} commands do what they did")
    return 1 if changed or not recorded else 0


if __name__ == "__main__":
    sys.exit(main())
