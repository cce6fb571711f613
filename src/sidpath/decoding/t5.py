"""Recommending with the paper's T5, through the same beam search, with a KV cache."""

from functools import cache, partial

import numpy as np
import torch
from torch import Tensor

from sidpath.data.histories import Histories
from sidpath.decoding.beam import Beams, Decoder, Guide
from sidpath.decoding.histories import HistoryDecoder
from sidpath.hardware import pick_dtype
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.models.options import RecommenderOptions
from sidpath.models.t5_answering import T5Encoder, T5Step, Vocabulary
from sidpath.runtimes import Graph


class T5Decoder(HistoryDecoder):
    batch_beams = 512

    def __init__(
        self,
        weights: dict[str, Tensor],
        trie: DeviceTrie,
        trending: Tensor,
        options: RecommenderOptions,
    ) -> None:
        super().__init__(trie, trending, options)
        self.dtype = pick_dtype(self.device, options.decode_precision)
        self.vocabulary = Vocabulary(weights["sizes"])
        encoder, step = (
            cache(partial(kind, weights, side))
            for kind, side in ((T5Encoder, "encoder"), (T5Step, "decoder"))
        )
        memories, pasts = (
            [f"{name}_{n}" for n in range(options.layers)] for name in ("memory", "past")
        )

        def history(rows: int) -> dict[str, Tensor]:
            return {"tokens": torch.arange(1, trie.length + 1).repeat(rows, 1)}

        def beams(rows: int) -> dict[str, Tensor]:
            read = dict(
                zip(["mask", *memories], encoder(torch.float32)(**history(rows)), strict=True)
            )
            past = read["memory_0"][:, :1].repeat(2, 1, 1)
            return {
                "tokens": history(rows)["tokens"][:, :2],
                **read,
                **{n: past.clone() for n in pasts},
            }

        axes = {
            "tokens": ("requests", "beams"),
            "mask": ("requests", None, None, "history"),
            **dict.fromkeys(memories, ("requests", "history")),
            **dict.fromkeys(pasts, ("all_beams", "steps")),
        }
        self.graphs = {
            "t5-encoder": Graph(
                encoder,
                history,
                {"tokens": ("requests", "history")},
                ["mask", *memories],
                self.dtype,
            ),
            "t5-step": Graph(
                step, beams, axes, ["scores", *(f"next_{n}" for n in pasts)], self.dtype
            ),
        }

    def start(self, histories: Histories, include_seen: bool) -> tuple[Decoder, list[Guide]]:
        items = self.tensor(histories.last(self.options.max_history).padded())
        read = self.graphs["t5-encoder"](self.vocabulary.of_items(self.trie, items).flatten(1))
        pasts, slots = [memory[:, :0] for memory in read[1:]], self.tensor(np.arange(len(items)))

        def decoder(level: int, beams: Beams, children: Ragged) -> Tensor:
            """Beams sit in a [requests, most beams] grid, of which `slots` are in use."""
            nonlocal pasts, slots
            offsets = Ragged.pairs(beams.request, beams.node, len(items)).offsets
            most, before = int(offsets.diff().max()), slots[beams.origin]
            place = torch.arange(len(before), device=self.device) - offsets[beams.request]
            slots, grid = beams.request * most + place, before.new_zeros(2, len(items) * most)
            grid[0, slots] = before
            if level:
                grid[1, slots] = self.vocabulary.of_tokens(self.trie.token[beams.node], level - 1)
            past = (past.index_select(0, grid[0]) for past in pasts)
            scores, *pasts = self.graphs["t5-step"](grid[1].view(-1, most), *read, *past)
            tokens = self.vocabulary.of_tokens(self.trie.token[children.column], level)
            return scores[slots[children.row], tokens]

        return decoder, []
