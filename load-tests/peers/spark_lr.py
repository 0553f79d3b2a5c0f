"""Spark MLlib's LogisticRegression (L-BFGS), in one JVM or on one-core executor JVMs with one straggler."""

import argparse
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import common
import pyspark
from pyspark.ml.classification import LogisticRegression
from pyspark.ml.feature import VectorAssembler
from pyspark.sql import DataFrame, SparkSession


def start(args: argparse.Namespace, scratch: str) -> SparkSession:
    home = Path(scratch) / "home"  # executors write their logs under SPARK_HOME
    home.mkdir()
    for name in ("bin", "jars", "python"):
        (home / name).symlink_to(Path(pyspark.__file__).parent / name)
    os.environ.update(
        SPARK_HOME=str(home),
        SPARK_SCALA_VERSION="2.13",
        SPARK_LOCAL_IP="127.0.0.1",
        SPARK_LOCAL_HOSTNAME="localhost",
        SPARK_LOCAL_DIRS=scratch,
        PYSPARK_PYTHON=sys.executable,
        MKL_NUM_THREADS="1",
        OPENBLAS_NUM_THREADS="1",
    )
    # Left alone, Spark would load the system's BLAS, which on Debian is the unoptimised reference one.
    java = f"-XX:+UseParallelGC -Ddev.ludovic.netlib.blas.nativeLibPath={sys.prefix}/lib/libblas.so.3"
    settings = {
        "spark.master": f"local-cluster[{args.executors},1,2048]" if args.executors else f"local[{args.cores}]",
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "2g" if args.executors else "6g",
        "spark.driver.extraJavaOptions": java + ("" if args.executors else " -Xms3g"),
        "spark.executor.memory": "2g",
        "spark.executor.extraJavaOptions": java + " -Xms1g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
        "spark.broadcast.compress": "false",
        "spark.task.maxDirectResultSize": "64m",
        "spark.sql.files.maxPartitionBytes": "2g",
        "spark.sql.files.minPartitionNum": str(args.partitions or args.executors or args.cores),
        "spark.sql.inMemoryColumnarStorage.compressed": "false",
    }
    if args.speculation:  # the defaults wait for 90% of the tasks, which three of four never reach
        settings |= {
            "spark.speculation": "true",
            "spark.speculation.quantile": "0.5",
            "spark.speculation.multiplier": "1.5",
            "spark.speculation.interval": "20ms",
            "spark.speculation.minTaskRuntime": "20ms",
        }
    settings |= dict(pair.split("=", 1) for pair in args.conf)
    spark = SparkSession.builder.config(map=settings).getOrCreate()
    if args.executors:
        deadline = time.monotonic() + 120
        # The driver is listed too.
        while spark.sparkContext._jsc.sc().getExecutorMemoryStatus().size() <= args.executors:
            if time.monotonic() > deadline:
                raise SystemExit("the executors did not start")
            time.sleep(0.1)
    return spark


def executor_pids(parent: int) -> list[int]:
    """The executor JVMs that the given driver JVM started."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            is_child = int((process / "stat").read_text().rpartition(")")[2].split()[1]) == parent
            if is_child and b"CoarseGrainedExecutorBackend" in (process / "cmdline").read_bytes():
                found.append(int(process.name))
    return sorted(found)


@contextmanager
def straggler(pid: int, factor: float) -> Iterator[None]:
    script = Path(__file__).with_name("throttle.py")
    with subprocess.Popen([sys.executable, "-S", script, str(pid), "--factor", str(factor)]) as throttle:
        try:
            yield
            if throttle.poll() is not None:
                raise SystemExit("the throttle or its executor ended early")
        finally:
            throttle.terminate()


def load(spark: SparkSession, path: Path, features: int | None) -> DataFrame:
    if path.suffix == ".csv":
        with path.open() as file:
            names = file.readline().strip().split(",")
        table = spark.read.csv(str(path), header=True, schema=",".join(f"{name} double" for name in names))
        frame = VectorAssembler(inputCols=names[:-1], outputCol="features").transform(table)
    else:
        frame = spark.read.load(str(path), "libsvm", **({"numFeatures": features} if features else {}))
    frame = frame.selectExpr("cast(label > 0 as double) as label", "features").cache()
    frame.count()
    return frame


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--max-iter", type=int, required=True)
    parser.add_argument("--features", type=int, help="width of a LIBSVM file; saves Spark a pass over it")
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--partitions", type=int, help="default: one for each core or executor")
    parser.add_argument("--block-mb", type=float, default=0.0, help="maxBlockSizeInMB; 0 is Spark's default")
    parser.add_argument("--executors", type=int, default=0, help="run this many one-core executor JVMs")
    parser.add_argument("--slow", type=float, help="slow one executor by this factor")
    parser.add_argument("--slow-from", choices=["load", "solve"], default="solve")
    parser.add_argument("--speculation", action="store_true")
    parser.add_argument("--fits", type=int, default=1, help="fit again on the warm JVMs and report warm_solve_s")
    parser.add_argument("--conf", action="append", default=[], metavar="KEY=VALUE")
    args = parser.parse_args()
    if args.slow and not args.executors:
        parser.error("--slow needs --executors")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # still stop the JVMs and remove the scratch folder

    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        spark = start(args, scratch)
        driver = spark.sparkContext._gateway.proc
        stack.callback(driver.communicate)  # the JVM exits when its standard input closes
        stack.callback(spark.stop)
        if args.slow and args.slow_from == "load":
            stack.enter_context(straggler(executor_pids(driver.pid)[-1], args.slow))
        started = time.perf_counter()
        frame = load(spark, args.data.resolve(), args.features)
        load_s = time.perf_counter() - started
        if args.slow and args.slow_from == "solve":
            stack.enter_context(straggler(executor_pids(driver.pid)[-1], args.slow))
        estimator = LogisticRegression(
            regParam=args.l2,
            elasticNetParam=0.0,
            standardization=False,
            fitIntercept=False,
            family="binomial",
            maxIter=args.max_iter,
            tol=0.0,
            maxBlockSizeInMB=args.block_mb,
        )
        solves, walls = [], []
        for _ in range(args.fits):
            started = time.perf_counter()
            model = estimator.fit(frame)
            solves.append(time.perf_counter() - started)
            walls.append(common.since_process_start())
        weights, history = model.coefficients.toArray(), model.summary.objectiveHistory
        partitions = frame.rdd.getNumPartitions()

    extra: dict[str, float | None] = {"warm_solve_s": min(solves[1:])} if args.fits > 1 else {}
    if args.optimum is not None:  # one long run shows the cheapest --max-iter
        extra["iterations_to_1e-4"] = next((i for i, f in enumerate(history) if f <= args.optimum * 1.0001), None)
    common.report(
        peer="spark-mllib",
        version=pyspark.__version__,
        executors=args.executors,
        partitions=partitions,
        slow=args.slow,
        slow_from=args.slow and args.slow_from,
        speculation=args.speculation,
        conf=args.conf,
        wall_s=walls[0],
        load_s=load_s,
        solve_s=solves[0],
        iterations=len(history) - 1,
        **extra,
        **common.quality(args, weights),
    )


if __name__ == "__main__":
    main()
