"""The served trie and its items, for people to read."""

from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl
import torch
from torch import Tensor

from sidpath.embedding.words import split_words
from sidpath.errors import InputError
from sidpath.index.sid_index import sid_text
from sidpath.models.quantizer import CATEGORY_LEVELS
from sidpath.retrieval.release import Release
from sidpath.taxonomy.taxonomy import SEPARATOR, steps

PAGE = 40
SAMPLE = 24  # items that a node is named from


class Browser:
    """For the length of one call."""

    def __init__(self, release: Release) -> None:
        self.release, self.retriever = release, release.retriever
        self.described: dict[int, dict[str, Any]] = {}

    def branch(self, prefix: str, offset: int) -> dict[str, Any]:
        trie, nodes = self.retriever.trie, self._nodes(prefix)
        node, level = nodes[-1], len(nodes) - 1
        children = trie.members_of(self._one(node)).column[: None if level < trie.length - 1 else 0]
        children = children[trie.available[children] > 0]
        children = children[trie.available[children].argsort(descending=True, stable=True)][offset:]
        return {
            "release": self.release.id,
            "path": self.path(prefix),
            "children": [
                self._describe(child, level + 1, prefix) for child in children[:PAGE].tolist()
            ],
            "more": len(children[PAGE:]),
            "items": self._items(self._beneath(node, level, SAMPLE if len(children) else 256)),
        }

    def path(self, prefix: str) -> list[dict[str, Any]]:
        path: list[dict[str, Any]] = []
        for level, node in enumerate(self._nodes(prefix)[1:], 1):
            path.append(self._describe(node, level, path[-1]["prefix"] if path else ""))
        return path

    def find(self, text: str) -> list[dict[str, Any]]:
        """Items whose id it is, then those whose title holds it in any letter case."""
        retriever = self.retriever
        found = retriever.titles.str.contains(f"(?i){pl.escape_regex(text)}").arg_true()[:SAMPLE]
        own = [retriever.rows[text]] if text in retriever.rows else []
        return self._items(np.array([*dict.fromkeys([*own, *found])], np.int64))

    def _nodes(self, prefix: str) -> list[int]:
        """From the root on."""
        trie, tokens = self.retriever.trie, [int(token) for token in prefix.split("-") if prefix]
        nodes = trie.find(self.retriever.tensor(np.array([tokens[: trie.length]], np.int64)))[
            0
        ].tolist()
        if len(tokens) > trie.length or not all(nodes):
            raise InputError(f"No SID starts with {prefix}.")
        return [0, *nodes]

    def _describe(self, node: int, level: int, parent: str) -> dict[str, Any]:
        if node not in self.described:
            trie = self.retriever.trie
            self.described[node] = {
                "prefix": f"{parent}-{int(trie.token[node])}".lstrip("-"),
                "name": self._name(self._beneath(node, level, SAMPLE), level),
                "items": int(trie.available[node]),
            }
        return self.described[node]

    def _name(self, items: np.ndarray, level: int) -> str:
        """A searcher's category, or else the words that set a node's titles apart."""
        if self.release.task == "search" and level <= CATEGORY_LEVELS and len(items):
            names = steps(self.retriever.categories[int(items[0])])
            return (
                SEPARATOR.join(names[level - 1 : None if level == CATEGORY_LEVELS else level])
                or names[-1]
            )
        shares = self._shares(items)
        telling = sorted(shares, key=lambda word: (self._usual.get(word, 0) - shares[word], word))
        return ", ".join(telling[:3])

    @cached_property
    def _usual(self) -> dict[str, float]:
        return self._shares(self._beneath(0, 0, 10 * SAMPLE))

    def _shares(self, items: np.ndarray) -> dict[str, float]:
        titles = split_words(self.retriever.titles.gather(items)).to_list()
        counts = Counter(word for words in titles for word in set(words) if len(word.encode()) > 2)
        return {word: count / len(titles) for word, count in counts.items()}

    def _beneath(self, node: int, level: int, most: int) -> np.ndarray:
        """An even sample of the listed items."""
        trie, nodes = self.retriever.trie, self._one(node)
        for below in range(level, trie.length + 1):
            nodes = trie.members_of(nodes).column
            nodes = nodes[trie.listed[nodes] if below == trie.length else trie.available[nodes] > 0]
            nodes = nodes[torch.linspace(0, len(nodes) - 1, min(most, len(nodes))).long()]
        return nodes.cpu().numpy()

    def _items(self, items: np.ndarray) -> list[dict[str, Any]]:
        retriever = self.retriever
        shown = [
            retriever.ids.gather(items),
            sid_text(retriever.codes(items)),
            retriever.titles.gather(items),
        ]
        return pl.DataFrame(
            [*shown, retriever.categories.gather(items).alias("category")]
        ).to_dicts()

    def _one(self, node: int) -> Tensor:
        return self.retriever.tensor(np.array([node]))
