"""Reports: each is one page, with no script and nothing to fetch."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sidpath.report.summary import number


def render_page(name: str, /, **content: Any) -> str:
    pages = Environment(
        loader=PackageLoader("sidpath.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters |= {"figure": _figure, "number": number}
    return pages.get_template(f"{name}.html").render(content)


def _figure(value: Any) -> Any:
    """Counts are integers, and the floats in a report are shares."""
    if isinstance(value, float):
        return f"{value:.1%}"
    return f"{value:,}" if isinstance(value, int) else value
