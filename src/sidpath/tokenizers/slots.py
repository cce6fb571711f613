"""Handing out the tokens that are free beneath a prefix."""

import numpy as np


def prefix_keys(codes: np.ndarray) -> np.ndarray:
    """[n] a 64-bit hash of each row of tokens, which tells prefixes of unlike length apart too."""
    keys = np.zeros(len(codes), np.uint64)
    for tokens in codes.T:
        keys = (keys + tokens.astype(np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
        keys ^= keys >> np.uint64(29)
    return keys


def positions(groups: np.ndarray) -> np.ndarray:
    """How many earlier entries each one shares its group with."""
    order = groups.argsort(kind="stable")
    ordered, at = groups[order], np.arange(len(groups))
    starts = np.maximum.accumulate(at * np.append(True, ordered[1:] != ordered[:-1])[: len(at)])
    found = np.empty(len(groups), np.int64)
    found[order] = at - starts
    return found


def lookup(keys: np.ndarray, known: np.ndarray) -> np.ndarray:
    """The position of each key among the distinct `known` ones, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    order = known.argsort()
    at = order[known.searchsorted(keys, sorter=order).clip(max=len(known) - 1)]
    return np.where(known[at] == keys, at, -1)


def lowest_free(groups: np.ndarray, taken_groups: np.ndarray, taken: np.ndarray) -> np.ndarray:
    """A token for each newcomer: its group's lowest that is not taken, nor an earlier newcomer's.

    Groups are small numbers; a taken token of group -1 concerns nobody.
    """
    wanted = np.zeros(max(groups.max(initial=0), taken_groups.max(initial=0)) + 2, bool)
    wanted[groups] = True
    near = wanted[taken_groups]
    used = np.unique(taken_groups[near].astype(np.int64) << 32 | taken[near])
    # A group's j-th taken token t has t - j free ones below it.
    free_below = used - positions(used >> 32)
    turn = positions(groups)
    start = groups.astype(np.int64) << 32
    return turn + free_below.searchsorted(start | turn, "right") - free_below.searchsorted(start)
