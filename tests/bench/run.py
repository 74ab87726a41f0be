"""Measures a release build. Usage: run.py BUILD_FOLDER [SECTION…]"""

import gzip
import importlib
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import HERE, TENFOLD_HEADINGS, check, compute, heading, row, run, tenfold
from steps import SLOW_STEPS, StepsBench

WORKLOADS = json.loads((HERE / "workloads.json").read_text())
CORPUS = HERE.parents[2] / "shared" / "cases" / "anydice.jsonl.gz"
HARD_FORMULAS = json.loads((HERE / "hard-formulas.json").read_text())
LARGE_POOLS = ["1000d20kh10", "4000d6dh3", "4000d6dh1dl1", "1000d20dl1", "300d10!cs>=8",
               "let p = 30d6 in count(p >= 5) - count(p == 1)"]
SLOW_FORMULAS = ["100000d100", "d5000*d5000", "2000d20kh1000", "matches(3000d10)",
                 "kills(5000, 50000, 10d20)", "2d5000000"]
SCRIPTS = ["output 1d100*1d100*1d100*1d100", "output [highest 5 of 10d[explode d10]]"]
ATTACK_SWEEP = """[Study]\nversion=1\n[Knob n]\nvalues=1..1000\n[Roll 1]\nmechanic=attack\n{}
[Roll 1 Attack 1]\ncount=2\nto-hit=6\ndice=2\nsides=6\n{}\n[Chart 1]\nmeasure=average\nx-knob=n"""
DISTRIBUTION = "[Study]\nversion=1\n[Roll 1]\nmechanic=formula\nformula={}\n[Chart 1]\nstyle={}"


class Bench:
    def __init__(self, build: Path) -> None:
        self.build = build
        self.cli = build / "src/cli/pipsmith-cli"

    def workloads(self) -> None:
        heading("Workload", "ms", "Icepool, ms", "Times faster", *TENFOLD_HEADINGS)
        ratios = []
        for workload in WORKLOADS:
            taken, result = compute(self.cli, "stats", workload["formula"])
            for key in "mean", "sd":
                check(f"{workload['name']}: {key}", float(result.rows()[0][key]), workload[key])
            ratios.append(workload["icepool_ms"] / taken)
            row(workload["name"], taken, f"{workload['icepool_ms']:,}", ratios[-1],
                *tenfold(self.cli, workload["tenfold"]))
        row("Geometric mean", "", "", statistics.geometric_mean(ratios), "", "")
        heading("Formula", "ms")
        for formula in LARGE_POOLS:
            row(f"`{formula}`", compute(self.cli, "stats", formula)[0])

    def formulas(self) -> None:
        heading("Formula", "ms", *TENFOLD_HEADINGS)
        for case in HARD_FORMULAS:
            taken, result = compute(self.cli, "stats", case["formula"])
            check(case["formula"], float(result.rows()[0]["mean"]), case["mean"])
            row(f"`{case['formula']}`", taken, *tenfold(self.cli, case["tenfold"]))

    def sums(self) -> None:
        heading("Sum", "Pipsmith, ms", "NumPy, ms", "Times faster", "dicelab, ms")
        for count, sides in (1000, 6), (60, 100), (1000, 100):
            ours = compute(self.cli, "stats", f"{count}d{sides}")[0]
            theirs, expected = time_numpy(count, sides)
            table = run(self.cli, "table", "--format", "csv", f"{count}d{sides}").rows()
            got = {int(line["outcome"]): float(line["exactly"]) for line in table}
            for index, chance in enumerate(expected):
                if chance > 1e-290 and not math.isclose(got[count + index], chance, rel_tol=1e-9):
                    sys.exit(f"{count}d{sides} differs from NumPy at {count + index}")
            row(f"`{count}d{sides}`", ours, theirs, theirs / ours, time_dicelab(count, sides))

    def charts(self) -> None:
        heading("Chart", "Evaluation, ms", "Layout and paint, ms")
        studies = {
            "Attack over 1,000 armour classes": ATTACK_SWEEP.format("armour-class=n", "bonus=4"),
            "Attack over 1,000 damage bonuses": ATTACK_SWEEP.format("armour-class=15", "bonus=n"),
            "`d1000000` as bars": DISTRIBUTION.format("d1000000", "bars"),
            "`2d500000` as a line": DISTRIBUTION.format("2d500000", "lines"),
        }
        for name, study in studies.items():
            row(name, *map(float, run(self.build / "tests/bench/bench-chart", study).out.split()))

    def cancel(self) -> None:
        heading("Cancelled", "Times still running", "Longest wait, ms")
        sources = {f"`{formula}`": formula for formula in SLOW_FORMULAS} | SLOW_STEPS
        for name, source in sources.items():
            running, wait = run(self.build / "tests/bench/bench-cancel", source).out.split()
            row(name, running, float(wait))

    def window(self) -> None:
        frames = self.build / "tests/bench/bench-window"
        heading("Example", "Knob change to frame, slowest chart, ms")
        for line in run(frames, "frames").out.splitlines():
            name, taken = line.split()
            row(name, float(taken))
        starts = []
        for _ in range(7):
            launched = time.monotonic()
            result = run(frames, "start")
            starts.append((float(result.out) - 1000 * launched, result.megabytes))
        heading("Start to first chart, ms", "Peak memory, MB")
        row(*(statistics.median(column) for column in zip(*starts)))

    def time_script(self, program: str, folder: str) -> float:
        path = Path(folder) / "program.anydice"
        path.write_text(program)
        start = time.perf_counter()
        subprocess.run([self.cli, "table", "--format", "csv", path], capture_output=True, check=False)
        return 1000 * (time.perf_counter() - start)

    def scripts(self) -> None:
        heading("AnyDice", "ms, with process start and printing")
        with tempfile.TemporaryDirectory() as folder:
            for program in SCRIPTS:
                row(f"`{program}`", statistics.median(self.time_script(program, folder) for _ in range(5)))
            if CORPUS.exists():
                lines = gzip.decompress(CORPUS.read_bytes()).splitlines()
                times = [self.time_script(json.loads(line)["program"], folder) for line in lines]
                row(f"All {len(times)} programs of the corpus", sum(times))
                row("The slowest of them", max(times))


def time_numpy(count: int, sides: int) -> tuple[float, Any]:
    # These would pin OpenBLAS to a slower kernel than its own choice.
    for name in "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE":
        os.environ.pop(name, None)
    numpy = importlib.import_module("numpy")
    times = []
    for _ in range(5):
        start = time.perf_counter()
        total = die = numpy.full(sides, 1 / sides)
        for bit in f"{count:b}"[1:]:
            total = numpy.convolve(total, total)
            if bit == "1":
                total = numpy.convolve(total, die)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times), total


def time_dicelab(count: int, sides: int) -> float | str:
    start = time.perf_counter()
    try:
        subprocess.run(["dicelab", "-c"], input=f"sum({count}#d{sides})", text=True,
                       stdout=subprocess.DEVNULL, timeout=10, check=True)
    except subprocess.TimeoutExpired:
        return "over 10,000"
    return 1000 * (time.perf_counter() - start)


def main() -> None:
    bench = Bench(Path(sys.argv[1]).resolve())
    steps = StepsBench(bench.cli)
    all_sections: list[Callable[[], None]] = [
        bench.workloads, bench.formulas, steps.cases, steps.games, steps.armies, bench.sums,
        bench.charts, bench.cancel, bench.window, bench.scripts]
    sections = {section.__name__: section for section in all_sections}
    if not set(sys.argv[2:]) <= set(sections):
        sys.exit(f"The sections are: {', '.join(sections)}")
    with tempfile.TemporaryDirectory() as state:
        os.environ.update(LC_ALL="C.UTF-8", GSK_RENDERER="cairo", GTK_A11Y="none", XDG_STATE_HOME=state,
                          GSETTINGS_BACKEND="memory", GSETTINGS_SCHEMA_DIR=str(bench.build / "data"))
        os.chdir(state)
        for name in sys.argv[2:] or sections:
            sections[name]()


if __name__ == "__main__":
    main()
