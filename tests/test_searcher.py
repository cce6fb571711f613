import numpy as np
import polars as pl
import pytest
import torch
from torch.nn import functional as F

from sidpath.decoding.search import SearchDecoder
from sidpath.evaluation.codebook import collisions, use_per_level
from sidpath.models.quantizer import sinkhorn
from sidpath.models.searcher import Searcher, Shapes
from sidpath.models.towers import Inputs
from sidpath.training.options import SearchTrainOptions
from sidpath.training.queries import Sampler, Side, synthetic_queries

ITEMS = 40


def side(count, words):
    third = torch.arange(count) % 8
    terms = F.pad(torch.randint(30, (count, 4)), (0, words - 4), value=-1).int()
    references = F.normalize(torch.randn(count, 5, 8), dim=2)
    labels = torch.stack([third // 4, third // 2, third], 1)
    return Side(Inputs(terms, [torch.randn(count, 5), torch.randn(count, 2)]), labels, references)


def new_searcher(**options):
    torch.manual_seed(0)
    options = SearchTrainOptions(facet_width=8, decoder_width=8, **options)
    model = Searcher(Shapes(ITEMS, 6, 30, [5, 2], [5, 2], [2, 4, 8, 3, 3, 3]), options)
    items = side(ITEMS, 6)
    model.words.start.normal_()
    model.terms.copy_(items.inputs.terms)
    model.quantizer.codes.data = F.normalize(torch.randn(23, 8))
    model.quantizer.parents.copy_(torch.cat([torch.arange(n) // 2 for n in (2, 4, 8)]))
    model.eval().settle(items.inputs, items.labels, frozen=False)
    pairs = pl.DataFrame({"request": [0, 0, 0, 1], "item": [1, 2, 3, 4], "weight": 1.0})
    return model, Sampler(items, side(2, 16), pairs)


def test_other_positives_are_not_negatives():
    _, sampler = new_searcher()
    batch = sampler.batch(12, 6, 20, True, False)
    rows = batch.rows.tolist()
    chosen = [
        ({1, 2, 3} if row < 4 else {4}) if at < 12 else {row} for at, row in enumerate(rows[:18])
    ]
    expected = {
        (q, at) for q in range(18) for at, row in enumerate(rows) if row in chosen[q] and at != q
    }
    assert set(zip(*(x.tolist() for x in batch.also_wanted), strict=True)) == expected


def test_synthetic_queries_are_a_few_of_the_items_words_in_order():
    terms = F.pad(torch.arange(9).repeat(50, 1), (0, 20), value=-1)
    queries = [[term for term in row if term >= 0] for row in synthetic_queries(terms).tolist()]
    assert {len(query) for query in queries} == {2, 3, 4, 5}
    assert all(query == sorted(set(query)) for query in queries)


@pytest.mark.parametrize("name", ["contrast", "distill", "category", "generation", "codebook"])
def test_each_loss_has_a_weight_and_can_be_ablated(name):
    losses = []
    for weight in (0, 1, 2):
        model, sampler = new_searcher(**{f"{name}_loss": weight})
        losses.append(model.train()(sampler.batch(8, 4, 4, True, False)))
    assert set(losses[1]) - set(losses[0]) == {name}
    assert losses[2][name].item() == pytest.approx(2 * losses[1][name].item())
    assert losses[1][name].requires_grad


def test_generation_waits_and_frozen_sids_and_codes_stay():
    model, sampler = new_searcher(context_layers=1)
    codes, sids = model.quantizer.codes.clone(), model.sids.clone()
    assert "generation" not in model.train()(sampler.batch(8, 0, 0, False, True))
    assert torch.equal(model.quantizer.codes, codes)
    sum(model(sampler.batch(8, 0, 0, True, False)).values()).backward()
    assert not torch.equal(model.quantizer.codes, codes)
    model.words.start.normal_()
    for frozen in (True, False):
        model.eval().settle(sampler.items.inputs, sampler.items.labels, frozen)
        assert torch.equal(model.sids, sids) == frozen


@pytest.mark.parametrize("constrained", [True, False])
def test_labels_win_and_the_mask_keeps_the_towers_paths_valid(constrained):
    quantizer = new_searcher(path_constraint=constrained)[0].quantizer
    labels = torch.full((50, 3), -1)
    labels[0] = torch.tensor([1, 3, 6])
    tokens = quantizer.assign(F.normalize(torch.randn(50, 6, 8), dim=2), labels)
    assert tokens[0, :3].tolist() == [1, 3, 6]
    assert torch.equal(tokens[:, 1:3] // 2, tokens[:, :2]) == constrained


def test_sinkhorn_spreads_a_crowd_and_a_dead_code_restarts():
    torch.manual_seed(0)
    logits = torch.randn(400, 4) + torch.tensor([9.0, 0, 0, 0])
    assert sinkhorn(logits).argmax(1).bincount().min() > 70

    quantizer = new_searcher()[0].quantizer
    facets = F.normalize(torch.randn(1, 6, 8), dim=2)
    quantizer.counts[-1] = 0
    before = quantizer.book(5).clone()
    quantizer.update(facets, torch.zeros(1, 6, dtype=torch.int64))
    expected = [F.normalize(0.99 * before[0] + 0.01 * facets[0, 5], dim=0), before[1], facets[0, 5]]
    torch.testing.assert_close(quantizer.book(5).data, torch.stack(expected))


@pytest.mark.parametrize("node_scores", [True, False])
@torch.no_grad()
def test_the_cached_beam_scores_each_sid_as_teacher_forcing_does(node_scores):
    model, sampler = new_searcher(node_scores=node_scores, decoder_layers=2)
    queries = sampler.queries.inputs
    ((_, hits, _),) = SearchDecoder(model).propose(queries, ITEMS, "path")
    assert len(hits.item) == 2 * ITEMS
    facets = model.query_tower(queries, model.words)
    pairs = zip(hits.request.split(1), hits.item.split(1), strict=True)
    forced = [-model._generation_loss(facets[request], item) for request, item in pairs]
    torch.testing.assert_close(hits.score, torch.stack(forced), atol=1e-4, rtol=1e-4)


def test_words_steer_a_narrow_beam_to_the_item_that_has_them():
    model, sampler = new_searcher(steering=1000, word_weight=1000)
    query = Inputs(sampler.items.inputs.terms[:8], [torch.zeros(8, 5), torch.zeros(8, 2)])
    assert SearchDecoder(model).rank(query, 1, beam=1).item[:, 0].tolist() == list(range(8))


def test_codebook_health_by_hand():
    codes = np.array([[0, 0], [0, 0], [0, 0], [0, 1]])
    assert list(collisions(codes).values()) == [2, 0.5, "2.00", 3]
    assert [row["in use"] for row in use_per_level(codes, [4, 2])] == [0.25, 1]


@pytest.mark.parametrize(
    "change",
    [
        "context_layers=1",
        "decoder_layers=2",
        "temperature=1",
        "code_scale=1",
        "commitment=1",
        "code_decay=0.5",
        "sinkhorn=0",
        "path_constraint=0",
        "label_tokens=0",
        "node_scores=0",
        "beam=1",
        "order=path",
        "word_weight=0",
        "decode_precision=bfloat16",
    ],
)
def test_each_option_changes_what_is_learnt_or_found(change):
    def outcome(**options):
        model, sampler = new_searcher(**options)
        model.reranker.out.weight.fill_(0.1)
        losses = model.train()(sampler.batch(8, 4, 4, True, False))
        found = SearchDecoder(model).rank(sampler.queries.inputs, 5)
        return [loss.item() for loss in losses.values()], found.score.tolist()

    assert outcome() == outcome() != outcome(**dict([change.split("=")]))
