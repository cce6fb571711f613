import asyncio
import shutil
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from fastapi import HTTPException
from servers import eventually, serving
from test_refresh import refresh

import sidpath
from sidpath.release.store import Store
from sidpath.serving.batcher import Batcher
from sidpath.serving.follower import Follower
from sidpath.serving.metrics import Metrics
from sidpath.serving.options import ServeOptions
from sidpath.serving.schemas import RecommendRequest

HISTORY = ["00001", "00007", "00011"]


def test_recommend_agrees_with_python(recommender, store):
    release = sidpath.load(store)
    best = release.recommend(HISTORY)[0].item_id
    for more in (
        {},
        {"k": 3, "include_seen": True},
        {"category": "Home", "exclude": ["Home > Tools"]},
        {"exclude_items": [best]},
        {"timestamps": [0, 5000, 10**5]},
    ):
        answer = recommender.post("recommend", history=HISTORY, **more).json()
        expected = release.recommend(HISTORY, **more)
        assert answer["release"] == release.id
        assert [(i["item_id"], i["sid"], i["score"]) for i in answer["items"]] == [
            (r.item_id, r.sid, pytest.approx(r.score, abs=1e-3)) for r in expected
        ]
        assert (expected == release.recommend(HISTORY)) == (not more)


def test_search_agrees_with_python(searcher, search_store):
    release = sidpath.load(search_store)
    asked = {"query": "red tent", "history": HISTORY, "category": "Outdoors", "k": 5}
    found = searcher.ids("search", **asked)
    assert found == [result.item_id for result in release.search(**asked)]
    assert searcher.ids("search", **asked, exclude_items=found[:1])[:4] == found[1:]
    (item,) = searcher.post("search", query="tent", k=1, explain=True).json()["items"]
    assert [node["name"] for node in item["path"][:3]] == ["Outdoors", "Camping", "Tent"]


@pytest.mark.parametrize("task", ["recommend", "search"])
def test_onnx_runtime_gives_torchs_results(request, task):
    store = request.getfixturevalue("store" if task == "recommend" else "search_store")
    asked = [HISTORY, HISTORY[:1], HISTORY * 30] if task == "recommend" else ["mug", "a red tent"]
    onnx, torch = (sidpath.load(store, runtime=runtime) for runtime in ("onnx", "torch"))
    assert all(graph.session for graph in onnx.retriever.graphs.values())
    for batch in (asked, asked[:1]):
        ours, theirs = (getattr(each, f"{task}_many")(batch, k=20) for each in (onnx, torch))
        assert ours["item_id"].equals(theirs["item_id"])
        np.testing.assert_allclose(ours["score"], theirs["score"], atol=1e-3)


@pytest.mark.parametrize(
    ("call", "body", "status", "message"),
    [
        ("recommend", {"k": 1001}, 422, "k: "),
        ("recommend", {"histroy": []}, 422, "histroy"),
        ("recommend", {"history": ["a"] * 10_001}, 422, "at most 10000"),
        ("recommend", {"history": ["a" * 1000] * 1100}, 413, "over 1,048,576 bytes"),
        ("recommend", {"category": "Kitchn"}, 400, "Did you mean 'Kitchen'"),
        ("recommend", {"history": HISTORY, "weights": [1]}, 400, "one weight"),
        ("search", {"query": "tent"}, 400, "trained to recommend"),
    ],
)
def test_mistakes_are_named(recommender, call, body, status, message):
    reply = recommender.post(call, **body)
    assert reply.status == status
    assert message in reply.json()["detail"]


def test_requests_share_a_batch_and_overload_is_shed(store):
    async def statuses(requests, **options):
        batcher = Batcher(follower, ServeOptions(**options), metrics)
        calls = (batcher.ask(RecommendRequest(history=HISTORY, **more)) for more in requests)
        answers = await asyncio.gather(*calls, return_exceptions=True)
        return [it.status_code if isinstance(it, HTTPException) else 200 for it in answers]

    follower = Follower(Store(str(store)), ServeOptions(), metrics := Metrics())
    assert asyncio.run(statuses([{}] * 8, max_queue=6, max_batch=4)) == [200] * 6 + [429] * 2
    assert metrics.registry.get_sample_value("sidpath_serve_batch_size_count") == 2
    assert asyncio.run(statuses([{}, {"weights": [1]}, {}])) == [200, 400, 200]
    assert asyncio.run(statuses([{}], max_wait_seconds=1e-9)) == [503]


def test_it_follows_the_store_past_damage_and_no_request_fails(copied, items):
    def current():
        return client.get("/readyz").json()["release"]

    def hammer():
        while not done:
            answer = client.post("recommend", history=HISTORY, k=500).json()
            seen.add((answer["release"], len(answer["items"])))

    store, seen, done = Store(str(copied)), set(), False
    first = store.current().id
    assert refresh(copied, items.filter(items["item_id"] < "00100")) == 0
    second = store.current().id
    damaged = copied / "releases" / first / "model/weights.safetensors"
    whole = damaged.read_bytes()
    with serving(copied) as client, ThreadPoolExecutor() as pool:
        load = pool.submit(hammer)
        try:
            eventually(lambda: seen)
            client.process.send_signal(signal.SIGSTOP)
            store.rollback()
            damaged.write_bytes(whole[:-1])
            client.process.send_signal(signal.SIGCONT)
            eventually(lambda: client.metric("load_failures_total") and client.metric("behind"))
            assert current() == second
            damaged.write_bytes(whole)
            eventually(lambda: len(seen) == 2 and not client.metric("behind"))
            moved = shutil.move(copied, copied.with_name("away"))
            eventually(lambda: client.metric("behind"))
            assert current() == first
            shutil.move(moved, copied)
            eventually(lambda: not client.metric("behind"))
        finally:
            done = True
        load.result()
    assert seen == {(first, 192 - 3), (second, 100 - 3)}


def test_a_token_guards_the_calls_and_sigterm_drains(store, monkeypatch):
    monkeypatch.setenv("SIDPATH_TOKEN", "hunter2")
    with serving(store) as client, ExitStack() as stack:
        for header, status in (("", 401), ("Bearer wrong", 401), ("Bearer hunter2", 200)):
            assert client.post("recommend", {"Authorization": header}).status == status
        assert [client.get(path).status for path in ("/v1/tree", "/healthz")] == [401, 200]
        port = int(client.url.rsplit(":", 1)[1])
        line = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
        head = (
            "Host: x\r\nAuthorization: Bearer hunter2\r\nExpect: 100-continue\r\nContent-Length: 2"
        )
        line.sendall(f"POST /v1/recommend HTTP/1.1\r\n{head}\r\n\r\n".encode())
        assert b"100 Continue" in line.recv(100)
        client.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            client.process.wait(0.5)
        line.sendall(b"{}")
        assert b"200 OK" in line.recv(100)
        assert client.process.wait(30) == 0


@pytest.mark.parametrize("server", ["recommender", "searcher"])
def test_schemathesis_finds_no_500(request, server, tmp_path):
    url = request.getfixturevalue(server).url
    flags = "--checks=not_a_server_error,response_schema_conformance --max-examples=25 --seed=1"
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{url}/openapi.json"]
    done = subprocess.run([*command, *flags.split()], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
