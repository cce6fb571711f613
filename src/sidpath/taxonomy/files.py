"""Reading a taxonomy from lines of paths, or from nested JSON or YAML."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import yaml

from sidpath import limits
from sidpath.data.delimited import HEADER_LINES, read_delimited
from sidpath.data.files import ROW
from sidpath.data.text import name_key, read_text
from sidpath.errors import InputError
from sidpath.taxonomy.taxonomy import SEPARATOR, Taxonomy

# "537 - Baby > Bibs" from Google; "gid://shopify/TaxonomyCategory/aa-1 : Apparel" from Shopify
ID = re.compile(r"^(\d+\s+-\s+|\S*\d\S*\s+:\s+|\S+://\S+\s+:\s+|\d+\s*[\t,;]\s*)")
LEVELS = [f"{word}{n}" for n in range(10) for word in ("level", "l", "tier", "category")]
HEADERS = ["id", "parentid", "path", "category", "subcategory", *LEVELS]
NAME_KEYS = ("name", "label", "title")
CHILDREN_KEYS = ("children", "subcategories", "categories", "verticals", "taxonomy")


def read_taxonomy(file: Path) -> Taxonomy:
    text, suffix = read_text(file), file.suffix.lower()
    try:
        if suffix in (".json", ".yaml", ".yml"):
            # Every scalar stays text: a category may well be called "No" or "1984".
            tree = json.loads(text) if suffix == ".json" else yaml.load(text, yaml.CBaseLoader)
            paths = list(islice(_nested(tree, []), limits.CATEGORIES + 1))
        else:
            paths = _cells(text) if suffix in (".csv", ".tsv") else _lines(text.splitlines(), ID)
    except (ValueError, csv.Error, yaml.YAMLError, RecursionError) as error:
        raise InputError(f"{file}: not a taxonomy: {' '.join(str(error).split())}") from None
    if len(paths) > limits.CATEGORIES or any(path.count(">") >= limits.DEPTH for path in paths):
        raise InputError(
            f"{file}: the limits are {limits.CATEGORIES:,} categories and {limits.DEPTH} levels."
        )
    if not (taxonomy := Taxonomy(paths)).paths:
        raise InputError(f"{file}: no categories. Write one path per line, such as A > B > C.")
    return taxonomy


def _cells(text: str) -> list[str]:
    """A path in one cell, a level in each, or a parent's id; with a header or without."""
    above = "\n".join(text.split("\n", HEADER_LINES)[:-1])
    if not {*map(name_key, re.split(r"[\n,;\t|]", above))} & {*HEADERS}:
        rows = csv.reader(text.splitlines(), delimiter=max(",;\t", key=text.count))
        return _lines((SEPARATOR.join(filter(None, row)) for row in rows), re.compile(r"^\d+ > "))
    table = read_delimited(text, HEADERS).drop(ROW).rename(name_key).fill_null("")
    if "parentid" in table:
        nodes = table.rename({"parentid": "parent_id"}).to_dicts()
        return list(_linked([node for node in nodes if any(node.values())]))
    paths = [column.name for column in table if column.str.contains(SEPARATOR).any()][:1]
    levels = [name for name in LEVELS if name in table]
    names = paths or levels or [name for name in table.columns if not name.endswith("id")]
    return [SEPARATOR.join(row) for row in table.select(names).rows()]


def _lines(given: Iterable[str], identified: re.Pattern) -> list[str]:
    lines = [line for line in map(str.strip, given) if not re.match(r"#|```|$", line)]
    # An id stands before every path or before none, so "4 - Stroke Engines" alone is a name.
    body = lines[1:] or lines
    if all(map(identified.match, body)):
        return [identified.sub("", line) for line in lines if identified.match(line)]
    return lines


def _nested(node: Any, above: list[str]) -> Iterator[str]:
    """Paths of `{name: children}`, of `{"name": ..., "children": ...}`, and of lists of either."""
    if isinstance(node, list) and any(isinstance(n, dict) and "parent_id" in n for n in node):
        yield from _linked(node)
    elif isinstance(node, list):
        for child in node:
            yield from _nested(child, above)
    elif isinstance(node, dict):
        name = _name(node)
        children = next((node[key] for key in CHILDREN_KEYS if key in node), None)
        if name and (above or children is None or "version" not in node):
            yield SEPARATOR.join([*above, name])
            yield from _nested(children, [*above, name])
        elif children is not None:
            yield from _nested(children, above)
        else:
            for name, children in node.items():
                yield SEPARATOR.join([*above, str(name)])
                yield from _nested(children, [*above, str(name)])
    elif node not in (None, ""):
        yield SEPARATOR.join([*above, str(node)])


def _linked(nodes: list[dict[str, Any]]) -> Iterator[str]:
    """Paths of a flat list in which each category has an `id` and a `parent_id`."""
    if not all(isinstance(node, dict) and "id" in node and _name(node) for node in nodes):
        raise ValueError("beside parent_id, each category needs an id and a name")
    by_id = {str(node["id"]): node for node in nodes}
    for node in nodes:
        names = [_name(node)]
        while (parent := str(node.get("parent_id"))) in by_id and len(names) <= limits.DEPTH:
            node = by_id[parent]
            names.append(_name(node))
        if parent not in by_id and parent.lower() not in ("none", "null", "~", "", "0"):
            raise ValueError(f"'{names[-1]}' has the parent_id {parent}, which no category has")
        yield SEPARATOR.join(reversed(names))


def _name(node: dict[str, Any]) -> str:
    keys = {str(key).lower(): value for key, value in node.items()}
    return next((keys[key] for key in NAME_KEYS if isinstance(keys.get(key), str)), "")
