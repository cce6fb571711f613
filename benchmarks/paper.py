"""AST's Beauty row and its ablations with a small T5, and the default's time to its best recall.

python benchmarks/paper.py DATA/beauty [--full]

`--full` trains the paper preset as it is, which needs a GPU.
"""

import sys
import time

import numpy as np
from common import show
from training import best, new_trainer, prepared, recall_curve, tested

from sidpath.hardware import autocast
from sidpath.stages.presets import PRESETS

SMALL = {"width": 64, "layers": 2, "heads": 2, "head_width": 32, "hidden": 256, "epochs": 8}
# From the paper's small first weights, so small a model is still at popularity after 8 epochs.
SMALL |= {"initial_scale": 1, "learning_rate": 4e-3, "dropout": 0, "average": 0.99}
TREE = PRESETS["paper"]["build-tree"] | {"solver": "fast"}
VARIANTS = {
    "AST-V2": {},
    "no mass constraint": {"constraint": "none"},
    "fixed branching, 8": {"branching": 8},
}

data, size, rows, curves = sys.argv[1], {} if "--full" in sys.argv else SMALL, [], []
for name, change in VARIANTS.items():
    trainer = new_trainer(prepared(data, build_tree_options=TREE | change), "paper", **size)
    curves.append(recall_curve(trainer, include_seen=True))
    seconds, recall = best(curves[-1])
    prefixes = " / ".join(map(str, np.diff(trainer.model.trie.levels)[:-1]))
    row = {
        "": name,
        "Prefixes": prefixes,
        "Seconds": f"{seconds:.0f}",
        "valid Recall@10": f"{100 * recall:.2f}",
    }
    rows.append(row | tested(trainer, include_seen=True))
    print(rows[-1], [round(100 * recall, 2) for _, recall in curves[-1]], flush=True)
show(rows)

seconds, recall = best(curves[0])
ours = recall_curve(new_trainer(prepared(data), patience=100), True, until=recall, round_steps=10)[
    -1
]
show(
    [
        {
            "To a validation Recall@10 of": f"{100 * recall:.2f}",
            "T5, seconds": f"{seconds:.0f}",
            "Default, seconds": f"{ours[0]:.1f}",
            "Ratio": f"{seconds / ours[0]:.0f}",
        }
    ]
)

trainer = new_trainer(prepared(data, build_tree_options=TREE), "paper")
batches, started = trainer.task().epoch(np.random.default_rng(0), 0), time.perf_counter()
for make in batches[:10]:
    with autocast(trainer.device):
        trainer.model.train()(make())["token"].backward()
seconds = (time.perf_counter() - started) * len(batches) / 10
print(f"One epoch at full size, from 10 steps: {seconds:.0f} s")
