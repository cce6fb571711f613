"""Inducing a taxonomy bottom-up: small clusters of items, merged twice, named by their words."""

import numpy as np
import polars as pl
from scipy.cluster.hierarchy import fcluster, ward

from sidpath.embedding.embeddings import unit
from sidpath.embedding.kmeans import kmeans
from sidpath.embedding.words import UNSPACED, split_words
from sidpath.taxonomy.options import TaxonomyOptions
from sidpath.taxonomy.taxonomy import SEPARATOR

MOST_LEAVES = 4000
LONGEST_NAME = 3  # words


def induce(
    texts: pl.Series, tagged: bool, vectors: np.ndarray, options: TaxonomyOptions
) -> pl.Series:
    """The path of each item. `texts` are titles or, if `tagged`, lists of tags with commas."""
    leaves = options.leaves or min(max(len(texts) // 50, round(len(texts) ** 0.5)), MOST_LEAVES)
    centres, leaf = kmeans(vectors, leaves, options.seed)
    groups = [np.zeros(len(centres), int)] * 2
    if len(centres) > 1:
        merges = ward(unit(centres))
        groups = [
            fcluster(merges, round(len(centres) ** power), "maxclust") for power in (0.42, 0.72)
        ]
    phrases = _tags(texts) if tagged else _phrases(texts)
    names = [
        _names(phrases, labels[leaf], count) for labels, count in zip(groups, (3, 2), strict=True)
    ]
    names.append(_names(phrases, leaf, 1))
    return pl.select(pl.concat_str(map(pl.lit, names), separator=SEPARATOR)).to_series()


def _tags(texts: pl.Series) -> pl.DataFrame:
    tags = texts.str.to_lowercase().str.extract_all(r"[^,;|>\s][^,;|>]*").alias("phrase").to_frame()
    tags = tags.with_row_index("item").explode("phrase").drop_nulls()
    return tags.with_columns(pl.col("phrase").str.strip_chars(), worth=1.0).unique()


def _phrases(texts: pl.Series) -> pl.DataFrame:
    """item, phrase and worth of each run of words. What a thing is tends to end its title."""
    lists = split_words(texts.str.replace(r"(?i)\s(with|for|in|by)\s[^\d]*$|[(,].*$", ""))
    words = lists.alias("word").to_frame().with_row_index("item").explode("word").drop_nulls()
    nameable = pl.col("word").str.contains(
        rf"^([\pL\pM]{{3,}}|\p{{Hangul}}{{2}}|[{UNSPACED}])$"
    ) & ~pl.col("word").is_in(["and", "the", "for", "with"])
    words = words.with_columns(
        pl.when(nameable).then("word"),
        late=(pl.int_range(pl.len()).over("item") + 1) / pl.len().over("item"),
    )
    runs = [
        words.select(
            "item",
            phrase=pl.concat_str(
                [pl.col("word").shift(back).over("item") for back in reversed(range(size))],
                separator=" ",
            ),
            worth=pl.col("late") ** 2 * size**0.5,
        )
        for size in range(1, LONGEST_NAME + 1)
    ]
    return pl.concat(runs).drop_nulls().group_by("item", "phrase").agg(pl.col("worth").max())


def _names(phrases: pl.DataFrame, groups: np.ndarray, count: int) -> pl.Series:
    """For each item, its group's name: phrases common inside the group and rare outside it."""
    inside = phrases.with_columns(group=groups[phrases["item"].to_numpy()]).sort("item", "phrase")
    inside = inside.group_by("group", "phrase").agg(pl.col("worth").sum(), pl.len())
    score = pl.col("worth") * (pl.col("len") / pl.col("len").sum().over("phrase")) ** 0.4
    ranked = (
        inside.sort(score.round(6), "phrase", descending=True)
        .group_by("group")
        .agg(pl.col("phrase").head(20))
    )
    names = {}
    for group, candidates in ranked.rows():
        chosen: list[str] = []
        for phrase in candidates:
            if len(chosen) < count and not set(phrase.split()) & set(" ".join(chosen).split()):
                chosen.append(phrase)
        names[group] = " & ".join(filter(None, [", ".join(chosen[:-1]), chosen[-1]])).title()
    named = pl.Series([names.get(group, "Other") for group in groups.tolist()])
    for _ in range(2):  # matches cannot overlap
        named = named.str.replace_all(rf"([{UNSPACED}]) ([{UNSPACED}])", "$1$2")
    return named
