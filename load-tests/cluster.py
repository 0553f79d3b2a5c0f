"""Drives the test cluster and the chart as an operator does: with kubectl and helm."""

import hashlib
import io
import json
import os
import subprocess
import tarfile
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import product
from product import ROOT, Json, eventually

SCRIPT = ROOT / "load-tests/cluster.sh"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
HOME = Path(os.environ.get("CLUSTER_HOME", CACHE / "quorate-cluster"))
DATA = HOME / "data"
CHART = ROOT / "helm/quorate"
NAMESPACE = "default"
PROMETHEUS_IMAGE = "localhost/prometheus:2"
# The images that the cluster has, and its shared folder.
VALUES = (
    "image.registry=localhost,postgresql.image=localhost/postgres:15,data.hostPath=/data,"
    "prometheus.enabled=false,grafana.enabled=false"
)


def run(*arguments: str | Path, stdin: str = "", cwd: Path = ROOT) -> str:
    done = subprocess.run(arguments, input=stdin, cwd=cwd, text=True, capture_output=True, check=False)
    if done.returncode:
        raise ChildProcessError(f"{' '.join(map(str, arguments))}\n{done.stdout}{done.stderr}")
    return done.stdout


def shell(script: str, cwd: Path = ROOT) -> str:
    return run(SCRIPT, "exec", "bash", "-euo", "pipefail", "-c", script, cwd=cwd)


def kubectl(*arguments: str, stdin: str = "") -> str:
    return run(SCRIPT, "exec", "kubectl", *arguments, stdin=stdin)


def helm(*arguments: str | Path) -> str:
    return run(SCRIPT, "exec", "helm", *arguments)


def get(*arguments: str) -> Any:
    return json.loads(kubectl("get", *arguments, "--output=json"))


def can_host_nodes() -> bool:
    controllers = ["cpu", "cpuacct", "cpuset", "memory", "pids", "devices", "freezer"]
    return (
        os.geteuid() == 0
        and all(os.access(f"/sys/fs/cgroup/{name}/tasks", os.W_OK) for name in controllers)
        and subprocess.run(["unshare", "--net", "--mount", "true"], check=False).returncode == 0
    )


def start() -> None:
    """A new cluster, with images of the source as it stands, that admits only restricted pods."""
    stop()
    run(SCRIPT, "up")
    archives = ROOT / "target/images"
    run(ROOT / "build", "images", "--base", HOME / "images/java.tar", "--registry", "localhost", "--tar", archives)
    for archive in archives.glob("quorate-*.tar"):
        run(SCRIPT, "import", archive)
    kubectl("label", "namespace", NAMESPACE, "pod-security.kubernetes.io/enforce=restricted")


def stop() -> None:
    run(SCRIPT, "down")


def import_prometheus() -> None:
    """conda-forge's build is static, so it is the image's only file."""
    prefix = HOME / "prometheus"
    if not prefix.exists():
        run("micromamba", "create", "-qy", "-p", prefix, "--override-channels", "-c", "conda-forge", "prometheus=2")
    layer = io.BytesIO()
    with tarfile.open(fileobj=layer, mode="w") as files:
        files.add(prefix / "bin/prometheus", "server")
    config = {
        "architecture": run("dpkg", "--print-architecture").strip(),
        "os": "linux",
        "config": {"Entrypoint": ["/server"]},
        "rootfs": {"type": "layers", "diff_ids": [f"sha256:{hashlib.sha256(layer.getvalue()).hexdigest()}"]},
    }
    manifest = [{"Config": "config.json", "RepoTags": [PROMETHEUS_IMAGE], "Layers": ["layer.tar"]}]
    entries = {
        "manifest.json": json.dumps(manifest).encode(),
        "config.json": json.dumps(config).encode(),
        "layer.tar": layer.getvalue(),
    }
    with tarfile.open(prefix / "image.tar", "w") as image:
        for name, content in entries.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            image.addfile(entry, io.BytesIO(content))
    run(SCRIPT, "import", prefix / "image.tar")


def install(*values: str) -> str:
    """Installs or upgrades, and returns the notes once only the new pods are left."""
    settings = ",".join([VALUES, *values])
    notes = helm("upgrade", "--install", "quorate", CHART, "--set", settings, "--wait", "--timeout=10m")
    settle()
    return notes


def uninstall() -> None:
    helm("uninstall", "quorate", "--ignore-not-found", "--wait", "--timeout=2m")
    eventually("the pods to go", lambda: not pods())


def pods(component: str | None = None) -> list[Json]:
    selector = f"app.kubernetes.io/component={component}" if component else "app.kubernetes.io/name=quorate"
    return list(get("pods", f"--selector={selector}")["items"])


def settle() -> None:
    kubectl("rollout", "status", "deployments,statefulsets", "--timeout=5m")
    eventually("old pods to go", lambda: not any("deletionTimestamp" in pod["metadata"] for pod in pods()))


def apply(name: str, spec: Json) -> None:
    kubectl("delete", "trainingjob", name, "--ignore-not-found")
    kubectl("apply", "--filename=-", stdin=json.dumps(product.job(name, spec)))


def status(name: str) -> Json:
    return dict(get("trainingjob", name).get("status", {}))


def result(name: str) -> Json:
    """Waits for the job, which must succeed."""
    kubectl("wait", "--for=jsonpath={.status.result.phase}", f"trainingjob/{name}", "--timeout=8m")
    found = status(name)
    if found["phase"] != "Succeeded":
        raise AssertionError(f"Job {name} failed: {found}")
    return dict(found["result"])


def train(name: str, spec: Json) -> Json:
    apply(name, spec)
    return result(name)


def quorate(*arguments: str) -> str:
    return kubectl("exec", "deploy/quorate-scheduler", "--", "quorate", *arguments)


def prometheus(path: str, **parameters: str) -> Any:
    proxy = f"/api/v1/namespaces/{NAMESPACE}/services/quorate-prometheus:9090/proxy"
    return json.loads(kubectl("get", "--raw", f"{proxy}/api/v1/{path}?{urlencode(parameters)}"))["data"]


def memory() -> dict[str, int]:
    """Each pod's working set in bytes, which is what `kubectl top` shows."""
    summaries = [
        json.loads(kubectl("get", "--raw", f"/api/v1/nodes/{node['metadata']['name']}/proxy/stats/summary"))
        for node in get("nodes")["items"]
    ]
    return {pod["podRef"]["name"]: pod["memory"]["workingSetBytes"] for each in summaries for pod in each["pods"]}
