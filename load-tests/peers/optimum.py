"""Computes the optimal objective with Newton-CG and bounds its error by |gradient|^2 / (2 * l2)."""

import common
import numpy as np
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import expit


def main() -> None:
    args = common.parser(__doc__).parse_args()
    x, y = common.reference(args.data)
    rows, features = x.shape
    squares = x * x
    w = np.zeros(features)
    for _ in range(100):
        value = common.objective(x, y, w, args.l2)
        miss = expit(-y * (x @ w))
        gradient = args.l2 * w - x.T @ (y * miss) / rows
        bound = float(gradient @ gradient) / (2 * args.l2)
        if bound <= 1e-12 * value:
            break
        curvature = miss * (1 - miss) / rows
        diagonal = squares.T @ curvature + args.l2
        shape = (features, features)
        hessian = LinearOperator(shape, lambda v, h=curvature: x.T @ (h * (x @ v)) + args.l2 * v, dtype=float)
        step, _ = cg(hessian, -gradient, rtol=0.03, M=LinearOperator(shape, lambda v, d=diagonal: v / d, dtype=float))
        while common.objective(x, y, w + step, args.l2) > value:
            step /= 2
        w += step
    else:
        raise SystemExit("did not converge")
    common.report(
        data=args.data.name,
        rows=rows,
        features=features,
        stored_per_row=round(x.size / rows, 1),
        l2=args.l2,
        positives=float((y > 0).mean()),
        accuracy=float((miss < 0.5).mean()),
        optimum=value,
        error_bound=bound,
    )


if __name__ == "__main__":
    main()
