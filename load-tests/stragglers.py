"""Turnaround on a warm server while worker processes are slowed, frozen or killed from outside."""

import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from itertools import count, cycle
from statistics import median

import product
import tables
from product import Json, Server
from rivals import DENSE, PEERS, SPARSE, Problem

TOLERANCE = 1e-6  # the default
WARM_UP_JOBS = 3
Workers = Sequence[subprocess.Popen[bytes]]
Fault = Callable[[Workers], AbstractContextManager[object]]
NUMBERS = count()


@contextmanager
def throttled(worker: subprocess.Popen[bytes]) -> Iterator[None]:
    with subprocess.Popen([sys.executable, "-S", PEERS / "throttle.py", str(worker.pid), "--factor", "10"]) as throttle:
        try:
            yield
        finally:
            throttle.terminate()


def healthy(_: Workers) -> ExitStack:
    return ExitStack()


def slowed(workers: Workers) -> ExitStack:
    """One worker in four."""
    stack = ExitStack()
    for worker in workers[: len(workers) // 4]:
        stack.enter_context(throttled(worker))
    return stack


@contextmanager
def wandering(workers: Workers) -> Iterator[None]:
    over = threading.Event()

    def wander() -> None:
        for worker in cycle(workers):
            with throttled(worker):
                if over.wait(1):
                    return

    thread = threading.Thread(target=wander)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


def signalled(number: signal.Signals) -> Fault:
    @contextmanager
    def fault(workers: Workers) -> Iterator[None]:
        workers[0].send_signal(number)
        yield
        workers[0].kill()
        workers[0].wait()

    return fault


def attempt(server: Server, problem: Problem, fault: Fault = healthy, after: float | None = None) -> Json:
    """One job. The fault begins `after` seconds into it, or else before it."""
    name = f"job-{next(NUMBERS)}"
    workers = list(server.workers.values())
    with ExitStack() as stack:
        if after is None:
            stack.enter_context(fault(workers))
        time.sleep(0.5)
        server.api.submit(product.job(name, problem.spec()))
        if after is not None:
            time.sleep(after)
            stack.enter_context(fault(workers))
        result = server.api.result(name)
    if not result["converged"] or abs(problem.gap(result["objective"])) > TOLERANCE:
        raise SystemExit(f"Missed the optimum: {result}")
    server.api.call(f"jobs/{name}", method="DELETE")
    if any(worker.poll() is not None for worker in workers):
        server.staff()
        warm_up(server, problem)
    return result


def warm_up(server: Server, problem: Problem) -> float:
    """Returns how long loading takes. A fault costs most just then, when all that the worker holds is lost."""
    return float([attempt(server, problem) for _ in range(WARM_UP_JOBS)][-1]["seconds"]["load"])


def turnaround(results: Sequence[Json]) -> float:
    return float(median(result["seconds"]["turnaround"] for result in results))


def crew(problem: Problem, workers: int, runs: int) -> list[list[str]]:
    with Server(workers) as server, ExitStack() as stack:
        loaded = warm_up(server, problem)
        slow = f"{workers // 4} slowed tenfold"
        cases: dict[str, tuple[Server, Fault, float | None]] = {
            "healthy": (server, healthy, None),
            f"{slow} before the job": (server, slowed, None),
            f"{slow} as loading ends": (server, slowed, 0.9 * loaded),
        }
        if workers == 4:
            bare = stack.enter_context(
                Server(workers, {"QUORATE_AGGREGATOR_BACKUPS": "false", "QUORATE_AGGREGATOR_CHECKPOINT_INTERVAL": "1h"})
            )
            warm_up(bare, problem)
            cases |= {
                "another slowed each second": (server, wandering, None),
                "1 killed as loading ends": (server, signalled(signal.SIGKILL), loaded),
                "1 frozen as loading ends": (server, signalled(signal.SIGSTOP), loaded),
                "healthy; backups and checkpoints off": (bare, healthy, None),
                f"{slow} as loading ends; backups off": (bare, slowed, 0.9 * loaded),
            }
        results: dict[str, list[Json]] = {name: [] for name in cases}
        for _ in range(runs):
            for name, (where, fault, after) in cases.items():
                results[name].append(attempt(where, problem, fault, after))
    return [
        [
            str(workers),
            name,
            tables.seconds(turnaround(found)),
            tables.times(turnaround(found) / turnaround(results["healthy"])),
            f"{max(abs(problem.gap(result['objective'])) for result in found):.0e}",
        ]
        for name, found in results.items()
    ]


def table(title: str, problem: Problem, runs: int) -> None:
    header = ["workers", "fault", "turnaround", "against healthy", "worst gap"]
    tables.show(title, header, crew(problem, 4, runs) + crew(problem, 8, runs))


def dense(runs: int) -> None:
    table("Stragglers: 500,000 × 100 CSV", DENSE, runs)


def sparse(runs: int) -> None:
    table("Stragglers: 400,000 × 1,000,000 LIBSVM", SPARSE, runs)


def spark(problem: Problem, *options: str) -> None:
    """One run of each, as each takes up to minutes."""
    cases = {
        "healthy": [],
        "1 slowed tenfold as loading ends": ["--slow", "10"],
        "the same, with speculation": ["--slow", "10", "--speculation"],
    }
    reports = {name: problem.spark("--executors", 4, *options, *fault) for name, fault in cases.items()}
    totals = {name: report["load_s"] + report["solve_s"] for name, report in reports.items()}
    rows = [
        [
            name,
            tables.against(report["solve_s"], reports["healthy"]["solve_s"]),
            tables.against(totals[name], totals["healthy"]),
        ]
        for name, report in reports.items()
    ]
    title = f"Stragglers: Spark MLlib on {problem.file}, 4 executors, to a gap of 1e-4"
    tables.show(title, ["fault", "solve", "load + solve"], rows)
