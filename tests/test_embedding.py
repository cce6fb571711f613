import numpy as np
import polars as pl
import pytest

from sidpath.cache import TextCache
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.options import EmbedOptions
from sidpath.embedding.words import split_words
from sidpath.storage.local import LocalPath

TEXTS = pl.Series(["red tent for two people on a long hike", "drill", "", "drill"])


def test_vectors_match_the_library_and_a_rerun_loads_no_model(tmp_path):
    exact = Encoder(EmbedOptions(precision="float32", batch_size=2), LocalPath(tmp_path))
    vectors = exact.encode(TEXTS)
    expected = exact.model.encode(TEXTS.to_list(), normalize_embeddings=True)
    np.testing.assert_allclose(vectors, expected, atol=1e-5)

    again = Encoder(EmbedOptions(precision="float32"), LocalPath(tmp_path))
    assert (again.encode(TEXTS.reverse()) == vectors[::-1]).all()
    assert "model" not in vars(again)

    exact.model.save(str(tmp_path / "model"))
    options = EmbedOptions(model=str(tmp_path / "model"), precision="bfloat16", max_tokens=8)
    likeness = (Encoder(options, LocalPath(tmp_path)).encode(TEXTS) * vectors).sum(1)
    assert likeness[0] < 0.98 < likeness[1]  # only the long text is cut


def test_the_cache_computes_only_what_is_missing_and_keeps_what_a_crash_finished(tmp_path):
    asked = []

    def lengths(texts):
        for text in texts:
            asked.append(text)
            if text == "crash":
                raise KeyboardInterrupt
            if text != "fails":
                yield [text], pl.Series([len(text)])

    with pytest.raises(KeyboardInterrupt):
        TextCache(LocalPath(tmp_path)).values(pl.Series(["a", "bb", "a", "crash"]), lengths)
    values = TextCache(LocalPath(tmp_path)).values(pl.Series(["bb", "fails", "ccc", "a"]), lengths)
    assert values.to_list() == [2, None, 3, 1]
    assert asked == ["a", "bb", "crash", "fails", "ccc"]


def test_words():
    words = split_words(pl.Series(["Café 12x24 1/2-in.", "红色T恤", None]))
    assert words.to_list() == [["café", "12", "x", "24", "1/2", "in"], ["红", "色", "t", "恤"], []]
