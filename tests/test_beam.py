import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from sidpath.data.histories import Histories
from sidpath.decoding.beam import beam_search
from sidpath.index.device_trie import DeviceTrie
from sidpath.index.ragged import Ragged
from sidpath.index.trie import Trie
from sidpath.models.contrastive import contrastive_loss

sids = st.lists(st.tuples(*[st.integers(0, 3)] * 3), min_size=1, max_size=30)


def decode(codes, logits, width, listed=None, unwanted=()):
    """{item: score} for each request, given [requests, level, token] logits."""
    trie = DeviceTrie(Trie.build(np.array(codes), listed=listed))

    def decoder(level, beams, children):
        tokens = trie.token[children.column]
        return children.log_softmax(logits[beams.request[children.row], level, tokens])

    request, item = np.array(unwanted, int).reshape(-1, 2).T
    lists = Histories.of_lengths(item, np.bincount(request, minlength=len(logits)))
    hits = beam_search(trie, decoder, len(logits), [width] * trie.length, unwanted=[lists])
    found = [{} for _ in logits]
    for request, item, score in zip(hits.request, hits.item, hits.score, strict=True):
        assert int(item) not in found[request]
        found[request][int(item)] = float(score)
    return found


def plain_beam(codes, logits, width):
    beams = {(): 0.0}
    for level in range(3):
        grown = {}
        for prefix, score in beams.items():
            tokens = sorted({code[level] for code in codes if code[:level] == prefix})
            for token, step in zip(tokens, logits[level, tokens].log_softmax(0), strict=True):
                grown[*prefix, token] = score + float(step)
        beams = dict(sorted(grown.items(), key=lambda pair: -pair[1])[:width])
    return {item: beams[code] for item, code in enumerate(codes) if code in beams}


def random_logits(seed, requests=3):
    return torch.randn(requests, 3, 40, generator=torch.Generator().manual_seed(seed))


@given(codes=sids, width=st.sampled_from([1, 2, 5, 64]), seed=st.integers(0, 99))
def test_equals_a_plain_beam_search(codes, width, seed):
    logits = random_logits(seed)
    for found, row in zip(decode(codes, logits, width), logits, strict=True):
        assert found == pytest.approx(plain_beam(codes, row, width), abs=1e-5)
        assert width < 64 or len(found) == len(codes)


@given(codes=sids)
def test_the_trie_gives_back_each_sid(codes):
    trie = Trie.build(np.array(codes))
    assert trie.token[trie.entry_path[trie.item_entry]].tolist() == [list(code) for code in codes]
    assert trie.prefixes() == [len({code[:n] for code in codes}) for n in (1, 2, 3)]


def test_a_favoured_token_that_the_trie_lacks_changes_nothing():
    codes, logits = [(0, 0, 0), (0, 1, 0), (2, 0, 1)], random_logits(0)
    expected = decode(codes, logits, 10)
    logits[:, :, 9] = 1e9
    assert decode(codes, logits, 10) == expected
    assert all(len(found) == 3 and np.isfinite([*found.values()]).all() for found in expected)


def test_a_prefix_with_nothing_wanted_takes_no_beam():
    codes, logits = [(0, 0, 0), (0, 0, 1), (1, 0, 0)], torch.zeros(2, 3, 2)
    logits[:, 0, 0], logits[:, 2, 0] = 9, 1
    assert [[*found] for found in decode(codes, logits, 1, [False, False, True])] == [[2], [2]]
    mixed = decode(codes, logits, 1, [True, False, True], unwanted=[(0, 0), (0, 0), (1, 1)])
    assert [[*found] for found in mixed] == [[2], [0]]
    assert decode(codes, logits[:1], 5, unwanted=[(0, 0), (0, 1), (0, 2)]) == [{}]


@given(codes=sids, changes=st.lists(st.tuples(sids, st.randoms(use_true_random=False)), max_size=4))
def test_a_trie_changed_in_place_equals_one_built_afresh(codes, changes):
    def contents(trie):
        found, nodes = {}, {(): 0}
        for level in range(4):
            members = {p: trie.members_of(torch.tensor([n])).column for p, n in nodes.items()}
            if level == 3:
                return found, {p: sorted(m.tolist()) for p, m in members.items() if len(m)}
            nodes = {(*p, int(trie.token[n])): n for p, m in members.items() for n in m.tolist()}
            counts = {p: (int(trie.size[n]), int(trie.available[n])) for p, n in nodes.items()}
            found |= {prefix: pair for prefix, pair in counts.items() if any(pair)}
        return None

    trie, listed = DeviceTrie(Trie.build(np.array(codes))), [True] * len(codes)
    for given_codes, random in changes:
        old = random.sample(range(len(codes)), min(len(codes), len(given_codes) // 2))
        items = [*old, *range(len(codes), len(codes) + len(given_codes) - len(old))]
        flags = [random.random() < 0.7 for _ in items]
        for item, code, flag in zip(items, given_codes, flags, strict=True):
            codes[item : item + 1], listed[item : item + 1] = [code], [flag]
        trie.place(torch.tensor(items), torch.tensor(given_codes))
        trie.relist(torch.tensor(items), torch.tensor(flags))
    assert contents(trie) == contents(DeviceTrie(Trie.build(np.array(codes), listed)))


def gradients(loss, *tensors):
    return torch.cat([loss.reshape(1), *(g.flatten() for g in torch.autograd.grad(loss, tensors))])


def test_ragged_dots_have_the_gradient_of_a_gather():
    queries, table = (torch.randn(n, 4, requires_grad=True) for n in (3, 6))
    at = Ragged.ranges(torch.tensor([1, 0, 2]), torch.tensor([3, 0, 2]))
    ours, plain = at.dots(queries, table), (queries[at.row] * table[at.column]).sum(1)
    torch.testing.assert_close(*(gradients(x.sin().sum(), queries, table) for x in (ours, plain)))


def test_contrastive_loss_has_the_gradient_of_cross_entropy():
    queries, keys, extra = (torch.randn(s, requires_grad=True) for s in ((3, 4), (5, 4), (2,)))
    bias = torch.randn(5)
    wanted = torch.tensor([4, 0, 0])
    weights = torch.tensor([1.0, 0, 3])
    at = torch.tensor([0, 2]), torch.tensor([4, 1])
    ours = contrastive_loss(queries, keys, bias, wanted, weights, (*at, extra))
    logits = (queries @ keys.T + bias).index_put(at, extra, accumulate=True)
    plain = torch.nn.functional.cross_entropy(logits, wanted, reduction="none") @ weights / 4
    torch.testing.assert_close(*(gradients(x, queries, keys, extra) for x in (ours, plain)))
