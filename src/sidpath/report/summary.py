"""A run's results in a few lines of Markdown, for the terminal and Kubeflow's UI."""

from typing import Any

from tabulate import tabulate


def render_summary(rows: list[dict[str, Any]], decision: dict[str, Any]) -> str:
    table = [
        {
            "system": row["system"],
            "setting": row["setting"],
            **{name: f"{mean:.2%}" for name, (mean, _) in row["metrics"].items()},
        }
        for row in rows
        if row["slice"] == "all"
    ]
    results = tabulate(table, "keys", "github") if table else "There is no test data."
    return "\n".join([results, "", *(f"- {reason}" for reason in decision["reasons"]), ""])
