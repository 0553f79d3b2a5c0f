"""Writes a seeded classification data set: sparse LIBSVM text or dense CSV."""

import argparse
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from common import HOME

CHUNK = 20_000
DRAWS = 136  # about 115 distinct features a row at the default width
LEVELS = 10_000  # real values are multiples of 1 / LEVELS in (0, 1]


def sparse(out: BinaryIO, rows: int, features: int, rng: np.random.Generator) -> None:
    """Like the URL reputation set: Zipf popularity, low ids the most common, one row in three positive.

    As there, the common features are real-valued and the long tail is binary, each about half of a row.
    """
    is_binary = np.arange(features) > features**0.58
    informative = rng.random(features) < np.where(np.arange(features) < 1000, 0.3, 0.05)
    truth = np.where(informative, rng.standard_normal(features), 0.0)
    names = pa.array([f" {i + 1}:" for i in range(features)])
    numbers = pa.array([f"{i / LEVELS:g}" for i in range(LEVELS + 1)])
    threshold = spread = None
    for start in range(0, rows, CHUNK):
        count = min(CHUNK, rows - start)
        # Log-uniform draws give P(id) proportional to 1 / (id + 1.5).
        ids = np.sort(((features + 1.0) ** rng.random((count, DRAWS))).astype(np.int32) - 1, axis=1)
        distinct = np.diff(ids, axis=1, prepend=-1) > 0
        offsets = np.concatenate([[0], distinct.sum(axis=1).cumsum()]).astype(np.int32)
        ids = ids[distinct]
        levels = np.where(is_binary[ids], LEVELS, rng.integers(1, LEVELS + 1, ids.size))
        margin = np.add.reduceat(truth[ids] * levels / LEVELS, offsets[:-1])
        if threshold is None:
            threshold, spread = np.quantile(margin, 2 / 3), margin.std() or 1.0
        positive = 8 * (margin - threshold) / spread + rng.logistic(size=count) > 0
        pairs = pc.binary_join_element_wise(names.take(ids), numbers.take(levels), "")
        bodies = pc.binary_join(pa.ListArray.from_arrays(offsets, pairs), "")
        lines = pc.binary_join_element_wise(pc.if_else(positive, "+1", "-1"), bodies, "\n", "")
        out.write("".join(lines.to_pylist()).encode())


def dense(out: BinaryIO, rows: int, features: int, rng: np.random.Generator) -> None:
    """Gaussian features with correlation 0.8^|i - j| and scales from 0.1 to 10."""
    index = np.arange(features)
    correlation = 0.8 ** np.abs(index[:, None] - index)
    mixing = np.linalg.cholesky(correlation).T
    scales = 10 ** rng.uniform(-1, 1, features)
    truth = rng.standard_normal(features)
    truth *= 3 / np.sqrt(truth @ correlation @ truth)
    names = [f"x{i + 1}" for i in index] + ["label"]
    out.write((",".join(names) + "\n").encode())
    for start in range(0, rows, CHUNK):
        z = rng.standard_normal((min(CHUNK, rows - start), features)) @ mixing
        labels = (z @ truth + rng.logistic(size=len(z)) > 0).astype(np.int8)
        table = pa.table([*np.round(z * scales, 4).T, labels], names=names)
        pyarrow.csv.write_csv(table, out, pyarrow.csv.WriteOptions(include_header=False))


def main() -> None:
    kinds = {"sparse": (sparse, 400_000, 1_000_000, "sparse.svm"), "dense": (dense, 500_000, 100, "dense.csv")}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--features", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="default: sparse.svm or dense.csv in PEERS_HOME/data")
    args = parser.parse_args()
    write, rows, features, name = kinds[args.kind]
    path = args.out or HOME / "data" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as out:
        write(out, args.rows or rows, args.features or features, np.random.default_rng(args.seed))
    print(path)


if __name__ == "__main__":
    main()
