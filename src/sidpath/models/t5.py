"""The paper's generator: transformers' T5, with a position per token and a vocabulary per level."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import T5Config, T5ForConditionalGeneration

from sidpath.index.device_trie import DeviceTrie
from sidpath.index.trie import Trie
from sidpath.models.layers import Dropout
from sidpath.models.options import RecommenderOptions
from sidpath.models.t5_answering import RESERVED, Vocabulary


class T5Recommender(nn.Module):
    def __init__(self, trie: Trie, options: RecommenderOptions) -> None:
        super().__init__()
        self.options, self.trie = options, DeviceTrie(trie)
        # Each level's spare last token stands for any that a later item brings.
        sizes = torch.from_numpy(trie.token[trie.entry_path].max(0) + 2)
        self.vocabulary = Vocabulary(sizes)
        config = T5Config(
            vocab_size=RESERVED + int(sizes.sum()),
            d_model=options.size,
            d_kv=options.head_width,
            d_ff=options.hidden or 2 * options.size,
            num_layers=options.layers,
            num_heads=options.heads,
            dropout_rate=options.dropout,
            initializer_factor=options.initial_scale,
            decoder_start_token_id=0,
        )
        self.network: Any = T5ForConditionalGeneration(config)
        for module in self.network.modules():
            if isinstance(getattr(module, "dropout", None), nn.Dropout):
                module.dropout = Dropout(options.dropout)  # which halves a step's time on a CPU

    def forward(self, batch: tuple[Tensor, Tensor]) -> dict[str, Tensor]:
        """From [n, items] histories, padded with -1, and [n] next items."""
        tokens, labels = (self.vocabulary.of_items(self.trie, items) for items in batch)
        tokens = tokens.flatten(1)
        return {"token": self.network(tokens, tokens > 0, labels=labels, use_cache=False).loss}

    @torch.no_grad()
    def answering_weights(self) -> dict[str, Tensor]:
        """Stacked by layer, with each norm's scale folded into the matrix that follows it."""
        network, length = self.network, self.trie.length
        parts: dict[str, list[Tensor]] = {}

        def add(name: str, norm: Any, *linears: nn.Linear) -> None:
            weight = torch.cat([linear.weight for linear in linears])
            parts.setdefault(name, []).append(weight * norm.weight if norm else weight)

        for side in ("encoder", "decoder"):
            for block in getattr(network, side).block:
                first, *cross, last = block.layer
                own, mlp = first.SelfAttention, last.DenseReluDense
                add(f"{side}_qkv", first.layer_norm, own.q, own.k, own.v)
                add(f"{side}_out", None, own.o)
                add(f"{side}_up", last.layer_norm, mlp.wi)
                add(f"{side}_down", None, mlp.wo)
                for layer in cross:
                    other = layer.EncDecAttention
                    add("cross_q", layer.layer_norm, other.q)
                    add("cross_kv", network.encoder.final_layer_norm, other.k, other.v)
                    add("cross_out", None, other.o)
        reading, writing = (
            stack.block[0].layer[0].SelfAttention for stack in (network.encoder, network.decoder)
        )
        longest, table = self.options.max_history * length, network.shared.weight
        return {name: torch.stack(weights) for name, weights in parts.items()} | {
            "table": table.clone(),
            "head": table * network.decoder.final_layer_norm.weight * self.options.size**-0.5,
            "encoder_bias": reading.compute_bias(longest, longest)[0].contiguous(),
            "decoder_bias": writing.compute_bias(length, length)[0, :, -1].T.contiguous(),
            "sizes": self.vocabulary.sizes,
        }
