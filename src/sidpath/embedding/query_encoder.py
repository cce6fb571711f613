"""A release's text encoder as a graph. Under ONNX Runtime it needs no slow import."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
import torch
from tokenizers import Tokenizer
from torch import Tensor, nn

from sidpath.embedding.embeddings import unit
from sidpath.embedding.encoder import LETTERS_PER_TOKEN, Encoder
from sidpath.files import read_json
from sidpath.runtimes import Graph

BATCH = 32


class _Pooled(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model.eval()

    def forward(self, input_ids: Tensor, attention_mask: Tensor) -> tuple[Tensor]:
        given = {"input_ids": input_ids, "attention_mask": attention_mask}
        return (self.model(given)["sentence_embedding"],)


class QueryEncoder:
    def __init__(self, encoder: Encoder, device: torch.device) -> None:
        """`encoder` names a saved model's folder."""
        options, folder = encoder.options, Path(encoder.options.model)
        about = read_json(folder / "config_sentence_transformers.json")
        self.prefix = about["prompts"].get(about["default_prompt_name"], "") + options.query_prefix
        self.device, self.tokenizer = device, Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.most_letters = options.max_tokens * LETTERS_PER_TOKEN
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(
            min(options.max_tokens, read_json(folder / "tokenizer_config.json")["model_max_length"])
        )
        axes = dict.fromkeys(["input_ids", "attention_mask"], ("requests", "tokens"))

        def example(rows: int) -> dict[str, Tensor]:
            texts = ["a query of some words"] + ["another"] * (rows - 1)
            return dict(zip(axes, self._padded(self._tokens(texts)), strict=True))

        self.graph = Graph(lambda _: _Pooled(encoder.model), example, axes, ["vector"])

    @torch.no_grad()
    def encode_queries(self, queries: pl.Series) -> np.ndarray:
        if queries.is_empty():
            return self.encode_queries(pl.Series([""]))[:0]
        tokens = self._tokens([self.prefix + query for query in queries])
        order = np.argsort(list(map(len, tokens)), kind="stable")
        batches = ([tokens[at] for at in order[n : n + BATCH]] for n in range(0, len(order), BATCH))
        vectors = torch.cat([self.graph(*self._padded(batch))[0] for batch in batches])
        return unit(vectors.cpu().numpy())[order.argsort()]

    def is_word(self, word: str) -> bool:
        return len(self.tokenizer.encode(word, add_special_tokens=False)) == 1

    def _tokens(self, texts: list[str]) -> list[list[int]]:
        return [self.tokenizer.encode(text[: self.most_letters]).ids for text in texts]

    def _padded(self, rows: list[list[int]]) -> tuple[Tensor, Tensor]:
        longest = max(map(len, rows))
        ids = torch.tensor([row + [-1] * (longest - len(row)) for row in rows], device=self.device)
        return ids.clamp(min=0), (ids >= 0).long()
