import asyncio
import multiprocessing
import os
import shutil
import signal
import sys
import time
from itertools import count

import polars as pl
import pytest
import urllib3
from conftest import run_recommend
from hypothesis import given
from hypothesis import strategies as st
from servers import eventually, free_port, running, serving
from test_refresh import refresh, sids

import sidpath
from sidpath.cli.main import main
from sidpath.errors import ConflictError
from sidpath.live import events
from sidpath.live.options import LiveOptions
from sidpath.live.writer import Writer
from sidpath.release.store import Store
from sidpath.serving.follower import Follower
from sidpath.serving.metrics import Metrics
from sidpath.serving.options import ServeOptions
from sidpath.storage.location import locate

NUMBERS = count()


@pytest.fixture
def inbox(tmp_path):
    (tmp_path / "inbox").mkdir()
    return tmp_path / "inbox"


def send(inbox, *rows):
    with locate(f"{inbox}/{next(NUMBERS)}.jsonl").writing() as draft:
        pl.DataFrame(rows).write_ndjson(draft)


def like(items, row, item_id, **more):
    return items.row(row, named=True) | {"item_id": item_id, "event": "new"} | more


def ended(item_id, **more):
    return {"item_id": item_id, "event": "ended"} | more


def once(store, inbox):
    return main(["live", f"--store={store}", f"--events={inbox}", "--once"])


def new_writer(store, inbox):
    writer = Writer(Store(str(store)), str(inbox), LiveOptions())
    writer.follow()
    return writer


@given(
    rows=st.lists(
        st.tuples(st.sampled_from("ab"), st.sampled_from([None, "x", "y"]), st.integers(0, 2)),
        min_size=1,
        max_size=8,
    ),
    random=st.randoms(use_true_random=False),
)
def test_repeats_and_disorder_change_nothing(rows, random):
    def outcome(order):
        state = events.NO_EVENTS
        for at in order:
            state = events.merged([state, table[at]])
        alive = events.current_rows(state, catalogue, 99)
        return set(alive["item_id", "title"].rows()), set(events.ended(state, 99)["item_id"])

    ends = [None, float("inf"), -float("inf")]
    table = pl.DataFrame(
        [(item, title, ends[kind], float(at)) for at, (item, title, kind) in enumerate(rows)],
        {"item_id": pl.String, "title": pl.String, events.ENDS: float, events.TIME: float},
        orient="row",
    )
    catalogue = pl.DataFrame({"item_id": "a", **dict.fromkeys(events.TEXT, "old"), "listed": True})
    assert outcome(random.sample([*range(len(rows))] * 2, 2 * len(rows))) == outcome(
        range(len(rows))
    )


def test_two_replicas_take_in_changes_alike_without_a_reload(copied, inbox, items):
    old, gone, changed = sids(copied), items["item_id"][0], items["item_id"][1]
    with serving(copied) as one, serving(copied) as two:
        (writer := new_writer(copied, inbox)).step()
        send(inbox, like(items, 5, "room"), ended(gone), like(items, 18, changed, event="changed"))
        writer.step(evict=False, settle=0)
        eventually(lambda: {"room", gone} <= set(one.ids("recommend", k=500)))
        writer.step(settle=0)
        for replica in (one, two):
            eventually(lambda replica=replica: gone not in replica.ids("recommend", k=500))
            assert replica.metric("swaps_total") == 0
        expected = [r.item_id for r in sidpath.load(copied).recommend(["room"], k=500)]
        assert [it.ids("recommend", history=["room"], k=500) for it in (one, two)] == [expected] * 2
    new = sids(copied)
    assert {item for item in old | new if old.get(item) != new.get(item)} == {"room", gone, changed}
    assert len(set(new.values())) == 192
    assert writer.registry.get_sample_value("sidpath_live_sid_drift") == 1


def test_a_new_release_takes_over_the_live_items_and_revives_none(shop, copied, inbox, items):
    gone = items["item_id"][0]
    send(inbox, like(items, 5, "room"), ended(gone, timestamp=time.time()))
    assert once(copied, inbox) == 0
    assert run_recommend(shop, copied, "--set=train.epochs=1", "--set=gate.force=true") == 0
    assert gone not in sids(copied)  # even before the writer has seen the release
    send(inbox, like(items, 0, gone, timestamp=time.time() - 3600))
    assert once(copied, inbox) == 0
    assert set(sids(copied)) == {"room", *items["item_id"]} - {gone}


def test_the_command_encodes_and_evicts_on_its_own_periods(copied, inbox, items):
    port, flags = free_port(), "--encode-seconds=0.1 --evict-seconds=3600"
    command = f"-m sidpath live --store={copied} --events={inbox} --metrics-port={port} {flags}"
    with running([sys.executable, *command.split()], port) as writer:
        eventually((copied / "live/head.json").exists)
        send(inbox, like(items, 5, "room"), ended("00002"))
        eventually(lambda: "room" in sids(copied))
        assert "00002" in sids(copied)
        assert b'change="added"} 1' in urllib3.request("GET", f"http://127.0.0.1:{port}").data
        writer.terminate()
        assert writer.wait(30) == 0


def write_and_die(store, inbox, writes):
    steps, replace = iter(range(writes)), os.replace

    def fatal(*paths):
        if next(steps, None) is None:
            os.kill(os.getpid(), signal.SIGKILL)
        replace(*paths)

    os.replace = fatal
    once(store, inbox)


def test_a_writer_killed_before_any_write_loses_no_event(copied, inbox, items):
    expected, context = set(items["item_id"]), multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["test_live", "sidpath.refreshing.recommend"])
    for writes in count():
        send(inbox, like(items, writes, f"new-{writes}"), ended(items["item_id"][writes]))
        before, expected = set(sids(copied)), expected ^ {f"new-{writes}", items["item_id"][writes]}
        process = context.Process(target=write_and_die, args=(copied, inbox, writes))
        process.start()
        process.join()
        if process.exitcode == 0:
            break
        assert (process.exitcode, set(sids(copied))) == (-signal.SIGKILL, before)
    assert writes >= 4
    assert set(sids(copied)) == expected


@pytest.mark.parametrize(("patience", "swaps"), [(60, False), (0, True)])
def test_a_server_waits_a_while_for_the_writer_to_follow_a_release(
    copied, inbox, items, patience, swaps
):
    send(inbox, like(items, 5, "room"), ended("00002"))
    assert once(copied, inbox) == 0
    follower = Follower(Store(str(copied)), ServeOptions(takeover_seconds=patience), Metrics())
    assert refresh(copied, items.filter(pl.col("item_id") != "00003")) == 0

    def served():
        asyncio.run(follower.poll())
        return {"room", "00002", "00003"} & set(follower.served.release.ids()["item_id"])

    assert served() == (set() if swaps else {"room", "00003"})
    assert once(copied, inbox) == 0
    assert served() == {"room"}


def test_a_bad_file_is_named_and_a_second_writer_stops(copied, inbox, items, capsys):
    (inbox / "bad.csv").write_text("item_id,event\n00001,vanished\n")
    send(inbox, ended("00002"))
    slow = new_writer(copied, inbox)
    assert once(copied, inbox) == 1
    assert "bad.csv, row 2, column 'event'" in capsys.readouterr().err
    assert set(items["item_id"]) - set(sids(copied)) == {"00002"}
    with pytest.raises(ConflictError):
        slow.step()


def test_a_searcher_follows_events_on_gcs(search_store, bucket):
    with locate(store := f"{bucket}/store").writing() as draft:
        shutil.copytree(search_store, draft)
    writer = new_writer(store, inbox := f"{bucket}/inbox")
    for title in ("Kayak", "Zeppelin"):
        send(inbox, {"item_id": "room", "title": f"{title} sale"})
        writer.step(settle=0)
        release = sidpath.load(store)
        assert [release.search(title)[0].item_id, release.items] == ["room", 193]
    send(inbox, {"item_id": "room", "ended_at": "2001-01-01"})
    writer.step(settle=0)
    assert "room" not in [result.item_id for result in sidpath.load(store).search("zeppelin")]
