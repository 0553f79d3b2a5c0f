"""Kills each real process in mid-job, and checks that every accepted job still ends at its optimum.

The services run apart, each as its own application, on a Kafka broker and PostgreSQL. Needs a finished
`./build package` and PostgreSQL's server programs. Nothing here is timed.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import product
from product import Api, Json, Server, eventually

SERVICES = ["scheduler", "task-decomposer", "parameter-aggregator", "worker", "worker-2", "worker-3"]
TOLERANCE = 1e-6
# Gradient descent with a weak penalty needs hundreds of rounds, which leaves time for a fault.
LONG: Json = {
    "data": {"generate": {"kind": "dense", "rows": 200_000, "features": 100}},
    "model": {"type": "logistic", "l2": 1e-6},
    "solver": {"method": "gd", "maxRounds": 100_000},
}


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def postgresql(password: str) -> Iterator[int]:
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"), default=Path(shutil.which("initdb") or "").parent)
    user = "postgres" if os.geteuid() == 0 else None  # the server refuses to run as root
    port = free_port()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "password").write_text(password)
        if user:
            shutil.chown(folder, user)

        def run(program: str, *arguments: str) -> None:
            call = [str(programs / program), "-D", "data", *arguments]
            subprocess.run(call, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--username=quorate", "--pwfile=password", "--auth=scram-sha-256", "--no-sync")
        run("pg_ctl", "start", "--log=log", f"--options=-p {port} -h 127.0.0.1 -k {folder}")
        try:
            yield port
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


class Apart:
    """The broker and each service as a process of its own."""

    def __init__(self, stack: ExitStack) -> None:
        self._stack = stack
        self._folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self._ports = {name: free_port() for name in ["broker", *SERVICES]}
        self.log = self._folder / "console.log"
        self.api = Api(f"http://127.0.0.1:{self._ports['scheduler']}", secrets.token_hex())
        password = secrets.token_hex()
        self._environment = {
            "QUORATE_TOKEN": self.api.token,
            "QUORATE_KAFKA_PASSWORD": password,
            "KAFKA_BOOTSTRAP_SERVERS": f"127.0.0.1:{self._ports['broker']}",
            "QUARKUS_HTTP_HOST": "127.0.0.1",
            "QUARKUS_DATASOURCE_JDBC_URL": f"jdbc:postgresql://127.0.0.1:{stack.enter_context(postgresql(password))}/postgres",
            "QUARKUS_DATASOURCE_USERNAME": "quorate",
            "QUARKUS_DATASOURCE_PASSWORD": password,
            "QUORATE_SCHEDULER_FOLDER": str(self._folder / "scheduler"),
            "QUORATE_WORKER_THREADS": "1",
        }
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        for name in self._ports:
            self.start(name)

    def start(self, name: str) -> None:
        port = str(self._ports[name])
        module = "standalone" if name == "broker" else name.rstrip("-0123456789")
        jar = str(product.ROOT / "services" / module / "target/quarkus-app/quarkus-run.jar")
        broker = ["-cp", jar, "dev.quorate.standalone.broker.BrokerMain", str(self._folder), port]
        java = [f"{os.environ['JAVA_HOME']}/bin/java", "--add-modules=jdk.incubator.vector", "-Xmx1g"]
        environment = {**self._environment, "QUARKUS_HTTP_PORT": port, "QUORATE_WORKER_NAME": name}
        call = [*java, *(broker if name == "broker" else ["-jar", jar])]
        self.processes[name] = self._stack.enter_context(product.background(call, environment, self.log))

    def restart(self, name: str) -> None:
        self.processes[name].kill()
        self.processes[name].wait()
        self.start(name)


class Faults(unittest.TestCase):
    apart: Apart
    optimum: float

    @classmethod
    def setUpClass(cls) -> None:
        cls.apart = Apart(cls.enterClassContext(ExitStack()))
        api = cls.apart.api
        eventually("three workers", lambda: len(api.call("nodes")) == 3)
        api.submit(product.job("reference", LONG | {"solver": {"tolerance": 1e-12}}))
        cls.optimum = api.result("reference")["objective"]

    def begin(self, api: Api, name: str, spec: Json = LONG) -> None:
        """Returns once the job has solved for long enough to have a checkpoint."""
        api.submit(product.job(name, spec))
        api.watch(name, lambda status: status.get("progress", {}).get("round", 0) > 0)
        time.sleep(1.5)
        self.assertEqual(api.call(f"jobs/{name}")["phase"], "Running")

    def finish(self, api: Api, name: str) -> str:
        """Checks the job's end, and returns its log."""
        result = eventually(f"job {name}", lambda: api.result(name), seconds=300)
        self.assertTrue(result["converged"])
        self.assertAlmostEqual(result["objective"] / self.optimum, 1, delta=TOLERANCE)
        log = "\n".join(line["text"] for line in api.call(f"jobs/{name}/log"))
        self.assertEqual(log.count("Succeeded"), 1, log)
        return log

    def crash(self, service: str) -> str:
        api = self.apart.api
        self.begin(api, service)
        api.submit(product.job(f"behind-{service}", LONG | {"solver": {}, "priority": 1}))
        self.apart.restart(service)
        log = self.finish(api, service)
        self.finish(api, f"behind-{service}")
        return log

    def test_worker(self) -> None:
        self.assertNotIn("Started again", self.crash("worker"))

    def test_aggregator(self) -> None:
        self.assertRegex(self.crash("parameter-aggregator"), "Resumed from round [1-9]")

    def test_scheduler(self) -> None:
        self.assertNotIn("Started again", self.crash("scheduler"))

    def test_broker(self) -> None:
        self.assertNotIn("Started again", self.crash("broker"))

    def test_fixed_quorum_closes_without_a_frozen_worker(self) -> None:
        api = self.apart.api
        eventually("three workers", lambda: len(api.call("nodes")) == 3)
        frozen = self.apart.processes["worker-2"]
        self.addCleanup(frozen.send_signal, signal.SIGCONT)
        solver = {"method": "gd", "maxRounds": 300}
        api.submit(product.job("fixed", LONG | {"solver": solver, "quorum": {"gamma": 1}, "workers": 3}))
        api.watch("fixed", lambda status: status.get("progress", {}).get("round", 0) > 0)
        frozen.send_signal(signal.SIGSTOP)
        result = api.result("fixed")
        rows = {worker["name"]: worker["rowsComputed"] for worker in result["workers"]}
        self.assertLess(rows["worker-2"], sum(rows.values()) / 4)
        self.assertFalse(result["converged"])
        self.assertLessEqual(0, result["objective"] / self.optimum - 1)
        self.assertLessEqual(result["objective"] / self.optimum - 1, result["gap"])

    def test_whole_server(self) -> None:
        with Server(2) as server:
            server.api.submit(product.job("ended", LONG | {"solver": {}}))
            ended = server.api.result("ended")
            self.begin(server.api, "running")
            server.api.submit(product.job("just-accepted", LONG | {"solver": {}, "priority": 1}))
            server.process.kill()
            server.process.wait()
            server.start()
            self.assertRegex(self.finish(server.api, "running"), "Resumed from round [1-9]")
            self.finish(server.api, "just-accepted")
            self.assertEqual(server.api.result("ended"), ended)


if __name__ == "__main__":
    unittest.main(verbosity=2)
