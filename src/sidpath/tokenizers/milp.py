"""The paper's exact assignment: a mixed-integer program, solved by CBC under a hard deadline."""

import subprocess
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pulp

GRACE_SECONDS = 2  # CBC checks its own limit only now and then, and is killed this long after


def solver_path() -> str:
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        return pulp.PULP_CBC_CMD().path


def solve(
    cost: np.ndarray,
    share: np.ndarray,
    rho: float,
    capacity: int,
    seconds: float,
    gap: float = 0.001,
) -> np.ndarray | None:
    """The child of each item, given [n, k] costs, or None if CBC finds no assignment in time."""
    problem, (n, k) = pulp.LpProblem("assignment"), cost.shape
    chosen = np.array(
        [[problem.add_variable(f"z_{i}_{c}", cat="Binary") for c in range(k)] for i in range(n)]
    )
    problem += pulp.LpAffineExpression(zip(chosen.flat, cost.ravel().tolist(), strict=True))
    for row in chosen:
        problem += pulp.lpSum(row) == 1
    for column in chosen.T:
        problem += (
            pulp.LpAffineExpression(zip(column, (share * n).tolist(), strict=True)) >= rho * n
        )
        if capacity < n:
            problem += pulp.lpSum(column) <= capacity

    # PuLP's own `solve` waits for ever, so it only writes the problem and reads the answer.
    with TemporaryDirectory() as scratch:
        model, answer = Path(scratch) / "model.mps", Path(scratch) / "answer"
        names = problem.writeMPS(str(model), rename=True)[:3]
        limits = f"-sec {seconds} -timeMode elapsed -ratio {gap} -solve -printingOptions all"
        command = [solver_path(), str(model), *limits.split(), "-solution", str(answer)]
        try:
            subprocess.run(command, input=b"", capture_output=True, timeout=seconds + GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            return None
        if not answer.exists():
            return None
        _, values, *_, status = pulp.COIN_CMD().readsol_MPS(str(answer), problem, *names)
    if status not in (pulp.LpSolutionOptimal, pulp.LpSolutionIntegerFeasible):
        return None
    return np.array([[values[variable.name] for variable in row] for row in chosen]).argmax(1)
