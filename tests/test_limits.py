"""Inputs past a limit, a full disk and killed runs, each in a process of its own."""

import os
import resource
import signal
import subprocess
import sys
from functools import partial
from itertools import takewhile

import numpy as np
import polars as pl
import pytest
from conftest import QUICK

import sidpath
from sidpath import artifacts
from sidpath.errors import InputError

SIDPATH = [sys.executable, "-m", "sidpath"]
ITEMS = pl.DataFrame({"item_id": ["a", "b"], "title": "x"})


def capped(limit, most, *words):
    cap = partial(resource.setrlimit, limit, (most, most))
    settings = {"capture_output": True, "text": True, "timeout": 120}
    return subprocess.run([*SIDPATH, *map(str, words)], preexec_fn=cap, **settings)


@pytest.mark.parametrize(
    ("change", "events", "message"),
    [
        ({"title": "x" * 1_000_001}, 2, "limit of 1,000,000 characters"),
        ({"item_id": "x" * 2001}, 2, "limit of 2,000 characters"),
        ({"categories": "a>" * 100_000}, 2, "limit of 32 levels"),
        ({"vector": [0.5] * 8193}, 2, "limit of 8,192"),
        ({}, 1_000_001, "the limit is 1,000,000"),
    ],
    ids=["text", "id", "depth", "vector", "history"],
)
def test_input_past_a_limit_is_refused_under_a_memory_cap(tmp_path, change, events, message):
    ITEMS.with_columns(**{n: pl.lit(v) for n, v in change.items()}).write_parquet(tmp_path / "i")
    log = pl.DataFrame({"user_id": "u", "item_id": "a", "timestamp": np.arange(events)})
    log.write_parquet(tmp_path / "e")
    tables = f"--items={tmp_path}/i", f"--interactions={tmp_path}/e", f"--store={tmp_path}/s"
    done = capped(resource.RLIMIT_DATA, 2**31, "run", "recommend", *tables)
    assert done.returncode == 1
    assert message in done.stderr.splitlines()[-1]
    assert len(done.stderr) < 500


def test_calls_take_input_up_to_the_limits(store, search_store):
    recommender, searcher = sidpath.load(store), sidpath.load(search_store)
    assert len(recommender.recommend(["00001"] * 10**6)) == len(searcher.search("ab " * 333_333))
    for call in (
        lambda: recommender.recommend(iter(int, 1)),
        lambda: searcher.search("x" * 1_000_001),
        lambda: sidpath.AdaptiveSilhouetteTree().fit(np.ones((2, 8193))),
    ):
        with pytest.raises(InputError, match="limit"):
            call()


def retraining(shop, store):
    tables = [f"--{name}={shop / name}.parquet" for name in ("items", "interactions")]
    places = [f"--store={store}", f"--cache={store.parent}/cache"]
    return ["run", "recommend", *tables, *places, *QUICK, "--set=train.seed=7"]


def test_a_full_disk_gets_a_message_and_the_next_run_resumes(shop, copied):
    before = artifacts.hash_of(copied)
    for most in (
        2_000,
        100_000,
    ):  # met by polars in the first stage, and by safetensors in training
        done = capped(resource.RLIMIT_FSIZE, most, *retraining(shop, copied))
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
        assert "File too large" in done.stderr
    assert artifacts.hash_of(copied) == before
    done = capped(resource.RLIMIT_FSIZE, 2**40, *retraining(shop, copied))
    assert (done.returncode, done.stderr.count("reused")) == (0, 2)


def test_a_run_stopped_at_any_stage_leaves_the_store_whole_and_resumes(shop, copied):
    before = sidpath.load(copied).id
    command = [*SIDPATH, *retraining(shop, copied), "--set=train.checkpoint_seconds=0"]
    stops = [
        ("] snapshot", signal.SIGINT),
        ("] build-tree", signal.SIGKILL),
        ("validation", signal.SIGKILL),
        ("held-out events too", signal.SIGINT),
        ("] publish", signal.SIGKILL),
    ]
    lines, heeding = [], partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    settings = {"stderr": subprocess.PIPE, "text": True, "process_group": 0, "preexec_fn": heeding}
    for moment, how in stops:
        with subprocess.Popen(command, **settings) as run:
            lines += takewhile(lambda line: moment not in line, run.stderr)  # noqa: B023
            os.killpg(run.pid, how)
            assert "Traceback" not in run.stderr.read()
        assert sidpath.load(copied).id == before or "publish" in moment  # which may win the race
    assert "resuming from step" in "".join(lines)
    assert subprocess.run(command).returncode == 0
    assert sidpath.load(copied).id != before
