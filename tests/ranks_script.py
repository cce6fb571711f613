"""Run by test_distributed.py under torchrun, as each of two ranks."""

import torch
from test_searcher import new_searcher

from sidpath import ranks

with ranks.joined(torch.device("cpu")):
    rows = torch.full((1 + ranks.own(), 2), 1.0 + ranks.own(), requires_grad=True)
    gathered = ranks.gather(rows)
    assert gathered[:, 0].tolist() == [[1, 2, 2], [2, 2, 1]][ranks.own()]
    (gathered * (1 + ranks.own())).sum().backward()
    assert (rows.grad == 3).all()

    model, sampler = new_searcher()
    quantizer = model.quantizer
    quantizer.counts[-1], quantizer.codes.data[-1] = 0, 0  # a dead code
    torch.manual_seed(ranks.own())
    for _ in range(4):
        batch = sampler.batch(1, 1, 0, True, False)
        ours, theirs = ranks.gather(batch.rows).chunk(2)
        assert not torch.equal(ours, theirs)
        sum(model.train()(batch).values()).backward()
        for state in (quantizer.codes.data, quantizer.counts):
            assert torch.equal(*ranks.gather(state).chunk(2))
    assert quantizer.codes[-1].any()
print("equal")
