"""Runs and times the programs, and prints tables in Markdown."""

import csv
import math
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TENFOLD_SECONDS = 10
PLAYTEST_ROLLS = 400
TENFOLD_HEADINGS = "Tenfold, ms", "Tenfold, MB"

Cell = str | float


@dataclass
class Run:
    out: str
    err: str
    milliseconds: float
    megabytes: float
    refused: bool

    def timing(self) -> float:
        """What --timing reported."""
        return float(self.err.split()[-2])

    def rows(self) -> list[dict[str, str]]:
        return list(csv.DictReader(self.out.splitlines()))


def run(*command: str | Path, may_refuse: bool = False) -> Run:
    """Runs a command to its end. GNU time measures its peak memory."""
    with tempfile.NamedTemporaryFile("r") as usage, tempfile.TemporaryFile("w+") as out:
        start = time.perf_counter()
        done = subprocess.run(["time", "-f", "%M", "-o", usage.name, *command],
                              stdout=out, stderr=subprocess.PIPE, text=True)
        elapsed = time.perf_counter() - start
        if done.returncode and not (may_refuse and done.returncode == 1):
            sys.exit(f"{command} failed: {done.stderr}")
        out.seek(0)
        return Run(out.read(), done.stderr, 1000 * elapsed, int(usage.read().split()[-1]) / 1024,
                   done.returncode != 0)


def row(*cells: Cell) -> None:
    print("|", " | ".join(c if isinstance(c, str) else f"{c:,.{0 if c >= 100 else 1 if c >= 10 else 2}f}"
                          for c in cells), "|", flush=True)


def heading(*cells: str) -> None:
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def check(what: str, found: float, expected: float, tolerance: float = 1e-10) -> None:
    if not math.isclose(found, expected, rel_tol=tolerance, abs_tol=tolerance):
        sys.exit(f"{what} is {found}, not {expected}")


def compute(cli: Path, command: str, *arguments: str | Path, runs: int = 11) -> tuple[float, Run]:
    """The median time in fresh processes, of fewer where that is slow, and the first of them."""
    results: list[Run] = []
    while len(results) < runs and sum(result.milliseconds for result in results) < 1000:
        results.append(run(cli, command, "--timing", "--format", "csv", *arguments))
    return statistics.median(result.timing() for result in results), results[0]


def tenfold(cli: Path, *arguments: str | Path) -> tuple[Cell, Cell]:
    """Time and memory of one run. No result is known beforehand, so a playtest checks the mean."""
    result = run(cli, "stats", "--timing", "--format", "csv", f"--time-limit={TENFOLD_SECONDS}",
                 *arguments, may_refuse=True)
    if result.refused:
        cause = result.err.partition("error: ")[2].splitlines()[0]
        return f"refused after {result.milliseconds:,.0f}: {cause}", result.megabytes
    exact = result.rows()[0]
    played = run(cli, "simulate", "--format", "csv", f"--rolls={PLAYTEST_ROLLS}", "--time-limit=0",
                 *arguments).rows()
    tally = [(int(line["outcome"]), int(line["count"])) for line in played if line["series"] == "1"]
    rolls = sum(count for _, count in tally)
    mean = sum(outcome * count for outcome, count in tally) / rolls
    # The last term allows for a rare result that comes up once or twice.
    if abs(mean - float(exact["mean"])) > 5 * float(exact["sd"]) / math.sqrt(rolls) + 2 / rolls:
        sys.exit(f"{arguments}: the mean is {exact['mean']}, but {mean} in a playtest")
    return result.timing(), result.megabytes
