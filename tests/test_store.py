import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from sidpath import artifacts
from sidpath.errors import ConflictError, InputError
from sidpath.release.store import Store


@pytest.fixture
def location(tmp_path):
    return str(tmp_path / "store")


@pytest.fixture
def publish(tmp_path):
    def publish(store, text, replaces):
        folder = tmp_path / text
        (folder / "part").mkdir(parents=True)
        for name in ("a", "part/b"):
            (folder / name).write_text(text)
        artifacts.seal(folder, "release", {}, {})
        return store.publish(folder, {}, replaces).id

    return publish


def contents(location):
    folder = Store(location).open().folder
    return {(folder / name).read_text() for name in ("a", "part/b")}


def test_rollback_walks_back_and_can_go_forward(location, publish):
    store, ids = Store(location), [None]
    for text in "xyz":
        ids.append(publish(store, text, ids[-1]))
    assert [store.rollback().id, store.rollback().id] == [ids[2], ids[1]]
    with pytest.raises(InputError, match="none to go back to"):
        store.rollback()
    store.rollback(ids[3])
    assert contents(location) == {"z"}


def test_of_two_racing_publishers_one_gets_a_conflict(location, publish):
    first, together = publish(Store(location), "first", None), Barrier(2)

    def race(text):
        store = Store(location)
        swap = store.folder.swap
        store.folder.swap = lambda *arguments: (together.wait(30), swap(*arguments))
        try:
            return publish(store, text, first) and text
        except ConflictError:
            return None

    with ThreadPoolExecutor(2) as pool:
        winners = set(pool.map(race, "xy"))
    assert winners == contents(location) | {None}
    assert len(Store(location).pointer().releases) == 2
    with pytest.raises(ConflictError, match="changed from"):
        publish(Store(location), "late", first)


@pytest.mark.parametrize("step", ["put", "swap"])
def test_a_publisher_that_dies_leaves_the_old_release(location, publish, step):
    first, dying = publish(Store(location), "first", None), Store(location)

    def die(*_):
        raise KeyboardInterrupt

    setattr(dying.folder, step, die)
    with pytest.raises(KeyboardInterrupt):
        publish(dying, "second", first)
    assert contents(location) == {"first"}
    publish(Store(location), "third", first)
    assert contents(location) == {"third"}


def test_a_store_can_be_moved_and_damage_is_noticed(tmp_path, publish):
    publish(Store(str(tmp_path / "old")), "x", None)
    moved = shutil.move(tmp_path / "old", str(tmp_path / "new"))
    assert contents(moved) == {"x"}
    (Store(moved).open().folder / "a").write_text("changed")
    with pytest.raises(InputError, match="damaged"):
        Store(moved).open()
