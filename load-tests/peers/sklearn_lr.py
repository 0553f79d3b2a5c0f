"""scikit-learn's LogisticRegression on a dense CSV (read by pyarrow) or a LIBSVM file."""

import time
from pathlib import Path
from typing import Any

import common
import numpy as np
import sklearn
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_info


def load(path: Path, dtype: str) -> tuple[Any, np.ndarray]:
    if path.suffix != ".csv":
        from sklearn.datasets import load_svmlight_file

        x, y = load_svmlight_file(str(path), dtype=np.dtype(dtype).type, zero_based=False)
        return x, y
    from pyarrow import csv

    with path.open() as file:
        *names, label = file.readline().strip().split(",")
    table = csv.read_csv(path, convert_options=csv.ConvertOptions(column_types=dict.fromkeys(names, dtype)))
    blocks = [batch.to_tensor().to_numpy() for batch in table.select(names).to_batches()]
    return np.concatenate(blocks), table[label].to_numpy()


def main() -> None:
    parser = common.parser(__doc__)
    parser.add_argument("--solver", choices=["lbfgs", "newton-cg", "newton-cholesky"], default="newton-cholesky")
    parser.add_argument("--tol", type=float, default=1e-4)
    parser.add_argument("--dtype", choices=["float64", "float32"], default="float64")
    args = parser.parse_args()

    start = time.perf_counter()
    x, y = load(args.data, args.dtype)
    loaded = time.perf_counter()
    model = LogisticRegression(
        C=1 / (args.l2 * len(y)), fit_intercept=False, solver=args.solver, tol=args.tol, max_iter=10_000
    )
    with sklearn.config_context(assume_finite=True):
        model.fit(x, y)
    solved, wall = time.perf_counter(), common.since_process_start()

    blas = next(pool for pool in threadpool_info() if pool["user_api"] == "blas")
    common.report(
        peer="scikit-learn",
        version=sklearn.__version__,
        setting=f"--solver {args.solver} --tol {args.tol:g} --dtype {args.dtype}",
        blas=f"{blas['internal_api']} {blas['version']} {blas.get('architecture') or ''}".strip(),
        wall_s=wall,
        load_s=loaded - start,
        solve_s=solved - loaded,
        iterations=int(model.n_iter_[0]),
        **common.quality(args, model.coef_[0].astype(np.float64)),
    )


if __name__ == "__main__":
    main()
