import multiprocessing
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from sidpath import artifacts
from sidpath.errors import ConflictError, InputError, SidpathError
from sidpath.release import store as store_module
from sidpath.release.store import Store


@pytest.fixture(params=["local", "gcs"])
def location(request, tmp_path):
    return f"{request.getfixturevalue('bucket') if request.param == 'gcs' else tmp_path}/store"


def publish(location, text, replaces, training=None, meanwhile=lambda: None):
    def write(folder):
        (folder / "part").mkdir(parents=True)
        for name in ("a", "part/b"):
            (folder / name).write_text(text)
        artifacts.seal(folder, "release", {}, {})
        meanwhile()

    return Store(location).publish(write, {"training": training or text}, replaces).id


def contents(location):
    folder = Store(location).open().folder
    return {(folder / name).read_text() for name in ("a", "part/b")}


def test_rollback_walks_back_and_can_go_forward(location):
    store, ids = Store(location), [None]
    for text, training in zip("wxyz", "aabb", strict=True):
        ids.append(publish(location, text, ids[-1], training))
    assert [store.rollback(model=True).id, store.rollback().id] == [ids[2], ids[1]]
    with pytest.raises(InputError, match="none to go back to"):
        store.rollback()
    store.rollback(ids[4])
    assert contents(location) == {"z"}


def test_of_two_racing_publishers_one_gets_a_conflict(location):
    first, together = publish(location, "first", None), Barrier(2)

    def race(text):
        try:
            return publish(location, text, first, meanwhile=lambda: together.wait(30)) and text
        except ConflictError:
            return None

    with ThreadPoolExecutor(2) as pool:
        racers = [pool.submit(race, text) for text in "xy"]
        while not all(racer.done() for racer in racers):
            assert len(contents(location)) == 1
    assert {racer.result() for racer in racers} == contents(location) | {None}
    assert len(list((Store(location).root / "releases").children())) == 2
    with pytest.raises(ConflictError, match="changed from"):
        publish(location, "late", first)


def publish_and_die(location, replaces, writes):
    """Be killed just before one of the writes, of files or objects, that publishing makes."""
    from google.cloud.storage import Blob

    steps = iter(range(writes))

    def fatal(function):
        def call(*arguments, **named):
            if next(steps, None) is None:
                os.kill(os.getpid(), signal.SIGKILL)
            return function(*arguments, **named)

        return call

    os.fsync, os.replace = fatal(os.fsync), fatal(os.replace)
    Blob._do_upload = fatal(Blob._do_upload)
    publish(location, "second", replaces)


def test_a_publisher_killed_at_any_step_leaves_one_whole_release(location):
    first = publish(location, "first", None)
    for writes in range(20):
        process = multiprocessing.get_context("spawn").Process(
            target=publish_and_die, args=(location, first, writes)
        )
        process.start()
        process.join()
        if process.exitcode == 0:
            break
        assert (process.exitcode, contents(location)) == (-signal.SIGKILL, {"first"})
    assert writes >= 4
    assert contents(location) == {"second"}


def test_pruning_keeps_what_rollback_needs_and_uploads_under_way(location, monkeypatch):
    store, ids = Store(location), [None]
    for number, training in enumerate("aabbccdddd"):
        ids.append(publish(location, str(number), ids[-1], training))
    under_way = "20300101-000000-abcdef"
    for name in (under_way, "notes"):
        with (store.root / "releases" / name).writing() as draft:
            draft.mkdir()
            (draft / "a").write_text("a")
    assert set(store.prune(1)) == {ids[n] for n in (1, 2, 3, 5, 7, 8)}
    assert [store.rollback().id for _ in range(3)] == [ids[9], ids[6], ids[4]]
    monkeypatch.setattr(store_module, "ABANDONED_SECONDS", -60)
    assert set(store.prune(1)) == {ids[6], ids[9], under_way}
    assert contents(location) == {"3"}


def test_damage_is_noticed(location):
    release = publish(location, "x", None)
    with (Store(location).root / "releases" / release / "a").writing() as draft:
        draft.write_text("y")
    with pytest.raises(InputError, match="damaged"):
        Store(location).open()


def test_a_store_can_be_moved(tmp_path):
    publish(str(tmp_path / "old"), "x", None)
    assert contents(shutil.move(tmp_path / "old", str(tmp_path / "new"))) == {"x"}


def test_a_missing_bucket_is_not_an_empty_store(bucket):
    with pytest.raises(SidpathError, match="404"):
        Store(f"{bucket}-missing/store").pointer()
