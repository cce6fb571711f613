"""The searcher's dense parts, as graphs."""

import torch
from torch import Tensor, nn

from sidpath.hardware import pick_dtype
from sidpath.models.searcher import Searcher
from sidpath.models.towers import FACETS, Tower
from sidpath.runtimes import Graph


class _Mixing(nn.Module):
    def __init__(self, tower: Tower) -> None:
        super().__init__()
        self.context, self.mix = tower.context, tower.mix
        self.weights = nn.ParameterList([tower.tags, tower.input_bias, *tower.projections])

    def forward(self, *inputs: Tensor) -> tuple[Tensor]:
        return (self.mix(*inputs),)


def search_graphs(model: Searcher) -> dict[str, Graph]:
    options = model.options
    sizes = {"words": FACETS * options.facet_width}
    sizes |= {f"input_{n}": size for n, size in enumerate(model.shapes.query_inputs)}
    memories, pasts = (
        [f"{name}_{n}" for n in range(options.decoder_layers)] for name in ("memory", "past")
    )

    def query(rows: int) -> dict[str, Tensor]:
        return {name: torch.ones(rows, size).cumsum(1).sin() for name, size in sizes.items()}

    def beams(rows: int) -> dict[str, Tensor]:
        request = torch.arange(rows).repeat_interleave(max(options.beam // rows, 2))
        memory = torch.ones(rows, FACETS, 2 * options.decoder_width).cumsum(2).sin()
        return {
            "previous": torch.ones(len(request), options.facet_width),
            "request": request,
            **{name: memory.clone() for name in memories},
            **dict.fromkeys(pasts, memory[request, :2]),
        }

    axes = {
        **dict.fromkeys(["previous", "request"], ("beams",)),
        **dict.fromkeys(memories, ("requests",)),
        **dict.fromkeys(pasts, ("beams", "steps")),
    }
    dtype = pick_dtype(model.sids.device, options.decode_precision)
    outputs = ["change", *(f"next_{name}" for name in pasts)]
    return {
        "query-tower": Graph(
            lambda _: _Mixing(model.query_tower),
            query,
            dict.fromkeys(sizes, ("requests",)),
            ["facets"],
        ),
        "decoder-step": Graph(lambda _: model.decoder, beams, axes, outputs, dtype),
    }
