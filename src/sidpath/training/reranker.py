"""Fitting the reranker, on queries that the towers have not learnt."""

import logging

import torch
from torch import Tensor

from sidpath.decoding.search import SearchDecoder
from sidpath.evaluation.metrics import Truth
from sidpath.index.ragged import Ragged
from sidpath.index.tables import PairTable
from sidpath.models.reranker import Evidence
from sidpath.models.searcher import Searcher
from sidpath.models.towers import Inputs

log = logging.getLogger(__name__)
EPOCHS = 8
LEARNING_RATE = 5e-3


def fit_reranker(model: Searcher, requests: Inputs, truth: Truth) -> None:
    """Raise the probability of each request's chosen items among those that its beam finds."""
    decoder, reranker = SearchDecoder(model), model.reranker
    pairs = [torch.tensor(array, device=decoder.device) for array in (truth.request, truth.item)]
    chosen = PairTable(pairs[0], pairs[1], torch.ones_like(pairs[1]).float(), "amax")
    batches: list[tuple[Evidence, Ragged, Tensor]] = []
    for rows, hits, similarity in decoder.propose(requests, model.options.beam, "reranked"):
        lists = hits.by_request(len(rows))
        wanted = chosen(rows.to(decoder.device)[hits.request], hits.item)
        wanted = wanted / lists.sum(wanted).clamp(min=1)[hits.request] / len(rows)
        batches.append((decoder.evidence(requests.terms[rows], hits, similarity), lists, wanted))

    steps = EPOCHS * len(batches)
    optimizer = torch.optim.AdamW(reranker.requires_grad_().parameters(), LEARNING_RATE)
    for step, at in enumerate(torch.randperm(steps, generator=torch.Generator().manual_seed(0))):
        evidence, lists, wanted = batches[at % len(batches)]
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / steps)
        (-lists.log_softmax(reranker(evidence)) @ wanted).backward()
        optimizer.step()
        optimizer.zero_grad()
    reranker.requires_grad_(False)
    log.info("fitted the reranker on %d requests", len(requests))
