"""`sidpath diagnose`."""

from argparse import Namespace
from pathlib import Path

import numpy as np
import polars as pl

from sidpath.data.table import Table
from sidpath.data.vectors import read_vectors, rows_of, unique_ids
from sidpath.evaluation.tokenizers import SAMPLE, mask_similarity
from sidpath.files import replacing
from sidpath.report.page import render_page
from sidpath.report.summary import markdown_table
from sidpath.tokenizers.points import Points


def diagnose(arguments: Namespace) -> None:
    table = Table.read(arguments.sids, ["item_id", "sid"])
    # 3-17-2, [3, 17, 2] and <a_3><b_17><c_2> are all three tokens.
    tokens = table.text("sid").str.extract_all(r"\w+")
    length = tokens.list.len()
    table.refuse("sid", length == 0, "has no tokens")
    table.refuse("sid", length != length[0], f"does not have {length[0]} tokens, as the first has")
    codes = tokens.explode().rank("dense").to_numpy().reshape(len(table), -1)

    ids, vectors = read_vectors(arguments.embeddings, arguments.vector_column)
    rows = rows_of(unique_ids(table), ids)
    table.refuse("item_id", pl.Series(rows < 0), f"has no vector in {arguments.embeddings}")
    drawn = np.random.default_rng(0).permutation(len(rows))[:SAMPLE]
    masks = mask_similarity(codes[drawn], Points.of(vectors)[rows[drawn]].dense())
    with replacing(Path(arguments.out).expanduser()) as draft:
        draft.write_text(render_page("masks", rows=masks), "utf-8")
    print(f"{markdown_table(masks)}\n\nPlot: {arguments.out}")
