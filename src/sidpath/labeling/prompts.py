"""Prompts, from templates that users can replace."""

import json
from collections.abc import Iterable, Sequence
from importlib.resources import files

from jinja2 import StrictUndefined, TemplateError
from jinja2.sandbox import SandboxedEnvironment

from sidpath.data.text import read_text
from sidpath.errors import InputError
from sidpath.storage.location import locate

MOST_CHARACTERS = 600


def render_prompts(
    kind: str, file: str | None, texts: Iterable[str], candidates: Iterable[Sequence[str]]
) -> list[str]:
    """A template gets `text`, quoted as JSON so that it stays data, and the `candidates`."""
    ours = files("sidpath.labeling") / "templates" / f"{kind}.txt"
    source = read_text(locate(file).fetch()) if file else ours.read_text("utf-8")
    pages = SandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True)
    try:
        template = pages.from_string(source)
        if template.render(text="a", candidates=[]) == template.render(text="b", candidates=[]):
            raise InputError(f"{file}: the prompt does not use {{{{ text }}}}.")
        return [
            template.render(
                text=json.dumps(text[:MOST_CHARACTERS], ensure_ascii=False), candidates=paths
            )
            for text, paths in zip(texts, candidates, strict=True)
        ]
    except TemplateError as error:
        raise InputError(f"{file}: not a usable prompt: {error}.") from None
