"""Competing jobs: short ones behind a long one, and a tiny one alone."""

from statistics import mean, median

import product
import tables
from product import Json, Server
from rivals import DENSE, TINY

SHORT_JOBS = 20
LONG_ROUNDS = 1000


def tiny(server: Server, name: str) -> Json:
    server.api.submit(product.job(name, TINY.spec()))
    return server.api.result(name)


def contest(server: Server, discipline: str) -> tuple[list[str], float]:
    solver = {"method": "gd", "tolerance": 1e-15, "maxRounds": LONG_ROUNDS}
    server.api.submit(product.job("long", DENSE.spec(solver=solver, quorum={"gamma": "all"})))
    server.api.watch("long", lambda status: status.get("progress", {}).get("round", 0) > 0)
    names = [f"short-{number}" for number in range(SHORT_JOBS)]
    for name in names:
        server.api.submit(product.job(name, TINY.spec()))
    shorts = [server.api.result(name) for name in names]
    weighted = mean(short["weightedTurnaround"] for short in shorts)
    row = [
        discipline,
        tables.seconds(mean(short["seconds"]["turnaround"] for short in shorts)),
        f"{weighted:.1f}",
        tables.seconds(server.api.result("long")["seconds"]["turnaround"]),
    ]
    return row, weighted


def run(runs: int) -> None:
    rows, weighted, alone = [], [], []
    for discipline, settings in [
        ("time slices (the default)", {}),
        ("first come, first served", {"QUORATE_SCHEDULER_DISCIPLINE": "first-come-first-served"}),
    ]:
        with Server(4, settings) as server:
            turnarounds = [tiny(server, f"tiny-{number}")["seconds"]["turnaround"] for number in range(5 + runs)]
            alone.append(median(turnarounds[5:]))
            row, ratio = contest(server, discipline)
            rows.append(row)
            weighted.append(ratio)
    header = ["queue", "short jobs' mean turnaround", "their mean weighted turnaround", "the long job's turnaround"]
    tables.show(f"{SHORT_JOBS} short jobs behind a long one, 4 workers, one run", header, rows)
    print(f"\nTime slices are {tables.times(weighted[1] / weighted[0])} better.")
    print(f"A tiny job alone on a warm server: {1000 * alone[0]:.0f} ms.")
