"""One command from a file to a model, beside scikit-learn and Spark MLlib."""

import csv
import json
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

import numpy as np

import product
import tables
from peers import common
from product import Json
from rivals import DENSE, GAP, TINY, Problem


def run(spec: Json, scratch: Path, *options: str) -> tuple[product.Command, Json]:
    (scratch / "job.yaml").write_text(json.dumps(product.job("benchmark", spec)))
    done = product.command("run", scratch / "job.yaml", "--out", scratch / "model", "--json", *options)
    return done, json.loads(done.stdout)


def quorate(problem: Problem, scratch: Path) -> Json:
    """Reports as the peers do. The objective is recomputed from the exported weights, by the peers' own code."""
    done, result = run(problem.spec(solver={"tolerance": GAP}), scratch)
    exported = csv.DictReader(product.command("export", scratch / "model", "--format", "csv").stdout.splitlines())
    weights = np.array([float(row["weight"]) for row in exported if row["feature"] != "(intercept)"])
    return {
        "peer": "Quorate",
        "load_s": result["seconds"]["load"],
        "solve_s": result["seconds"]["solve"],
        "wall_s": done.seconds,
        "relative_gap": problem.gap(common.objective(*common.reference(problem.path), weights, problem.l2)),
        "peak_bytes": done.peak_bytes,
    }


def compare(title: str, problem: Problem, runs: int, scratch: Path) -> None:
    """The systems take turns, so that a change in the machine's mood reaches all of them."""
    quorate(problem, scratch)  # warms the file cache
    turns = [(quorate(problem, scratch), problem.sklearn(), problem.spark()) for _ in range(runs)]
    systems = list(zip(*turns, strict=True))
    fit = [median(report["load_s"] + report["solve_s"] for report in reports) for reports in systems]
    best = [min(report["load_s"] + report["solve_s"] for report in reports) for reports in systems]
    wall = [median(report["wall_s"] for report in reports) for reports in systems]
    rows = [
        [
            " ".join(reports[0].get(key, "") for key in ("peer", "version", "setting")).strip(),
            tables.seconds(median(report["load_s"] for report in reports)),
            tables.seconds(median(report["solve_s"] for report in reports)),
            tables.against(fit[place], fit[0]),
            tables.against(best[place], best[0]),
            tables.against(wall[place], wall[0]),
            f"{max(report['relative_gap'] for report in reports):.0e}",
        ]
        for place, reports in enumerate(systems)
    ]
    tables.show(title, ["system", "load", "solve", "load + solve", "at best", "whole command", "worst gap"], rows)
    print(f"\nQuorate's peak memory: {max(report['peak_bytes'] for report in systems[0]) / 1e6:.0f} MB.")


def dense(runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        compare("500,000 × 100 CSV, logistic, l2 1e-4, to a gap of 1e-4", DENSE, runs, Path(scratch))


def empty_round(scratch: Path, rounds: int) -> float:
    """Gradient descent on 64 rows computes next to nothing, and is far from done after this many rounds."""
    spec = {
        "data": {"generate": {"kind": "dense", "rows": 64, "features": 8}},
        "model": {"type": "linear", "l2": 1e-9, "featureMap": "quadratic"},
        "solver": {"method": "gd", "tolerance": 1e-15, "maxRounds": rounds},
        "quorum": {"gamma": "all"},
    }
    _, result = run(spec, scratch, "--workers", "4")
    return float(result["seconds"]["solve"] / result["rounds"])


def start_up(runs: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        compare("200 × 5 CSV, the same model", TINY, runs, scratch)
        cases: dict[str, Callable[[], float]] = {
            "`quorate --help`": lambda: product.command("--help").seconds,
            "`quorate predict` on that file": lambda: product.command("predict", scratch / "model", TINY.path).seconds,
            "an empty round, 4 workers: mean of 2,000": lambda: empty_round(scratch, 2000),
            "the same, of a new process's first 200": lambda: empty_round(scratch, 200),
        }
        rows = [[name, f"{1000 * median(case() for _ in range(runs)):.1f} ms"] for name, case in cases.items()]
        tables.show("Latency", ["what", "time"], rows)
