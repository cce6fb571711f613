import subprocess
import sys
from pathlib import Path

import pytest
from conftest import QUICK, run_recommend, run_search

import sidpath


@pytest.fixture(autouse=True)
def loopback(monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")


def test_two_ranks_keep_equal_codebooks_after_every_step():
    meeting = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    command = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2", *meeting]
    script = Path(__file__).with_name("ranks_script.py")
    done = subprocess.run([*command, script], capture_output=True, text=True, timeout=300)
    assert done.stdout.count("equal") == 2, done.stderr


@pytest.mark.cluster
def test_training_finishes_with_64_mb_of_shared_memory(shop, tmp_path):
    if subprocess.run(["unshare", "--mount", "true"], capture_output=True).returncode:
        pytest.skip("this user cannot mount")
    script = 'mount -t tmpfs -o size=64m tmpfs /dev/shm && exec "$@"'
    tables = [f"--{name}={shop / name}.parquet" for name in ("items", "interactions")]
    run = ["run", "recommend", *tables, f"--store={tmp_path}", *QUICK, "--set=train.processes=2"]
    subprocess.run(
        ["unshare", "--mount", "sh", "-c", script, "sh", sys.executable, "-m", "sidpath", *run],
        check=True,
    )
    assert len(sidpath.load(tmp_path).ids()) == 192


def test_two_ranks_train_a_recommender_as_well_as_one(shop, store, tmp_path, bucket):
    assert run_recommend(shop, tmp_path, "--set=train.processes=2", f"--cache={bucket}/cache") == 0
    one, two = (sidpath.load(folder).metrics["NDCG@10"] for folder in (store, tmp_path))
    assert one != two > 0.9 * one


def test_two_ranks_train_a_searcher_as_well_as_one(shop, search_store, llm, tmp_path):
    assert run_search(shop, tmp_path, llm, "--set=train-ugr.processes=2") == 0
    one, two = (sidpath.load(folder).metrics["NDCG@10"] for folder in (search_store, tmp_path))
    assert one != two > 0.9 * one
