"""A run's results in a few lines of Markdown, for the terminal and Kubeflow's UI."""

from typing import Any

from tabulate import tabulate


def render_summary(rows: list[dict[str, Any]], notes: list[str]) -> str:
    table = [
        {
            "system": row["system"],
            "setting": row["setting"],
            **{name: f"{mean:.2%}" for name, (mean, _) in row["metrics"].items()},
        }
        for row in rows
        if row["slice"] == "all"
    ]
    results = markdown_table(table) if table else "There is no test data."
    return "\n".join([results, "", *(f"- {note}" for note in notes), ""])


def markdown_table(rows: list[dict[str, Any]]) -> str:
    cells = [{name: number(value) for name, value in row.items()} for row in rows]
    return tabulate(cells, "keys", "github", disable_numparse=True)


def number(value: Any) -> Any:
    if isinstance(value, float):
        return f"{value:.4f}" if abs(value) <= 1 else f"{value:,.1f}"
    return f"{value:,}" if isinstance(value, int) else value
