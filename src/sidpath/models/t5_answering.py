"""A trained T5's forward pass for beam search.

transformers copies a history's keys and values for every beam, and again at every step. Here
they are worked out once, and all of a request's beams attend to them together.
"""

from collections.abc import Mapping

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from sidpath.index.device_trie import DeviceTrie

RESERVED = 2  # T5's padding, which also starts a SID, and its end mark, which none needs


class Vocabulary(nn.Module):
    sizes: Tensor

    def __init__(self, sizes: Tensor) -> None:
        super().__init__()
        self.register_buffer("sizes", sizes.long())

    def of_tokens(self, tokens: Tensor, level: int | slice = slice(None)) -> Tensor:
        starts = RESERVED + self.sizes.cumsum(0) - self.sizes
        return starts[level] + tokens.minimum(self.sizes[level] - 1)

    def of_items(self, trie: DeviceTrie, items: Tensor) -> Tensor:
        """[..., length]; padding where an item is -1."""
        return self.of_tokens(trie.codes(items)) * (items >= 0)[..., None]


class _Stack(nn.Module):
    def __init__(self, weights: Mapping[str, Tensor], side: str, dtype: torch.dtype) -> None:
        super().__init__()
        self.heads, self.layers = weights["decoder_bias"].shape[1], len(weights["cross_q"])
        self.head_width = weights["cross_q"].shape[1] // self.heads
        own = {name.removeprefix(f"{side}_"): weight.to(dtype) for name, weight in weights.items()}
        self.weights = {name: own[name] for name in ("table", "head", "bias")}
        self.matrices = {name: weight.unbind() for name, weight in own.items() if weight.ndim == 3}

    def linear(self, name: str, layer: int, x: Tensor) -> Tensor:
        return F.linear(x, self.matrices[name][layer])

    def feed_forward(self, layer: int, x: Tensor) -> Tensor:
        return x + self.linear("down", layer, self.linear("up", layer, _norm(x)).relu_())

    def split(self, x: Tensor, parts: int) -> tuple[Tensor, ...]:
        """[n, length, parts * heads * head width] as parts of [n, heads, length, head width]."""
        heads = x.reshape(x.shape[0], x.shape[1], parts, self.heads, self.head_width)
        return heads.permute(2, 0, 3, 1, 4).unbind()

    def attend(self, q: Tensor, k: Tensor, v: Tensor, bias: Tensor) -> Tensor:
        # On a CPU, attention this small is faster in float32.
        dtype = torch.float32 if q.is_cpu else q.dtype
        read = F.scaled_dot_product_attention(
            q.to(dtype), k.to(dtype), v.to(dtype), bias.to(dtype), scale=1.0
        )
        return read.to(q.dtype).transpose(1, 2).flatten(2)


class T5Encoder(_Stack):
    def forward(self, tokens: Tensor) -> tuple[Tensor, ...]:
        """The padding's mask, then the keys and values that each decoder layer reads."""
        x, length = F.embedding(tokens, self.weights["table"]), tokens.shape[1]
        mask = torch.where(tokens > 0, 0.0, -1e9).to(x.dtype)[:, None, None]
        bias = self.weights["bias"][:, :length, :length] + mask
        for layer in range(self.layers):
            q, k, v = self.split(self.linear("qkv", layer, _norm(x)), 3)
            x = self.feed_forward(layer, x + self.linear("out", layer, self.attend(q, k, v, bias)))
        x = _norm(x)
        return mask, *(self.linear("cross_kv", layer, x) for layer in range(self.layers))


class T5Step(_Stack):
    def forward(self, tokens: Tensor, mask: Tensor, *cache: Tensor) -> tuple[Tensor, ...]:
        """[requests * beams, vocabulary] log probabilities after [requests, beams] tokens.

        `cache` holds each layer's memory, then each one's [requests * beams, steps, 2 * inner]
        past, which is also returned, one step longer.
        """
        x, pasts = F.embedding(tokens, self.weights["table"]), []
        inner, bias = self.heads * self.head_width, self.weights["bias"]
        for layer in range(self.layers):
            qkv = self.linear("qkv", layer, _norm(x)).reshape(-1, 1, 3 * inner)
            pasts.append(torch.cat([cache[self.layers + layer], qkv[..., inner:]], 1))
            (q,), (k, v) = self.split(qkv[..., :inner], 1), self.split(pasts[-1], 2)
            own = self.attend(q, k, v, bias[len(bias) - k.shape[2] :].T[None, :, None])
            x = x + self.linear("out", layer, own).reshape(x.shape)
            (q,), (k, v) = (
                self.split(self.linear("cross_q", layer, _norm(x)), 1),
                self.split(cache[layer], 2),
            )
            x = self.feed_forward(
                layer, x + self.linear("cross_out", layer, self.attend(q, k, v, mask))
            )
        logits = F.linear(_norm(x), self.weights["head"]).flatten(0, 1)
        return logits.float().log_softmax(1), *pasts


def _norm(x: Tensor) -> Tensor:
    return x * (x.float().square().mean(-1, keepdim=True) + 1e-6).rsqrt().to(x.dtype)
