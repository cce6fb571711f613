import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sidpath.data.synthetic import synthetic_shop
from sidpath.embedding.encoder import Encoder
from sidpath.embedding.options import EmbedOptions
from sidpath.errors import InputError
from sidpath.taxonomy.files import read_taxonomy
from sidpath.taxonomy.induce import induce
from sidpath.taxonomy.mapping import map_items, spread_labels
from sidpath.taxonomy.options import MappingOptions, TaxonomyOptions
from sidpath.taxonomy.taxonomy import Levels, Taxonomy

PATHS = ["Men", "Men > Shoes", "No", "No > Shoes", "No > Shoes > Flat, low"]


@pytest.fixture(scope="module")
def encoder():
    return Encoder(EmbedOptions(), None)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "# version 1\nMen>Shoes\n\nNo > Shoes > Flat, low\r\nmen > SHOES\n"),
        ("t.txt", "1 - Men\n22 - Men > Shoes\n3 - No > Shoes > Flat, low\n"),
        ("t.txt", "gid://x/y/aa   : Men > Shoes\ngid://x/y/aa-1 : No > Shoes > Flat, low\n"),
        ("t.csv", 'id,a,b,c\n1,Men,Shoes,\n2,No,Shoes,"Flat, low"\n'),
        ("t.csv", "Men;Shoes\nNo;Shoes;Flat, low\n"),
        (
            "t.tsv",
            "Our tree\n\nLevel 2\tLevel 1\tLevel 3\tBy\nShoes\tMen\nShoes\tNo\tFlat, low\tme",
        ),
        ("t.csv", "id;name;Parent ID\n1;Men;\n2;Shoes;1\n3;No;\n4;Shoes;3\n5;Flat, low;4\n"),
        ("t.yml", "Men: [Shoes]\nNo:\n  Shoes:\n    - Flat, low\n"),
        (
            "t.json",
            '{"Men": {"Shoes": null}, "No": [{"name": "Shoes", "children": ["Flat, low"]}]}',
        ),
        (
            "t.yaml",
            "version: 1\ncategories:\n- {id: 2, label: Shoes, parent_id: 1}\n"
            "- {id: 1, label: Men, parent_id: null}\n- {id: 3, label: No, parent_id: null}\n"
            "- {id: 4, label: Shoes, parent_id: 3}\n- {id: 5, label: 'Flat, low', parent_id: 4}\n",
        ),
    ],
)
def test_formats(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    assert read_taxonomy(tmp_path / name).paths == PATHS


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("t.txt", "# nothing\n"),
        ("t.json", "{"),
        ("t.yml", "a: &a [*a]"),
        ("t.json", '[{"id": 1, "name": "A", "parent_id": 1}]'),
        ("t.json", '[{"id": 1, "name": "A", "parent_id": 9}]'),
    ],
)
def test_bad_files_are_refused_by_name(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=name):
        read_taxonomy(tmp_path / name)


@given(
    st.lists(st.lists(st.sampled_from("abc"), min_size=1, max_size=5).map(" > ".join), min_size=1)
)
def test_three_tokens_name_a_path_of_any_depth(paths):
    levels = Levels.of(pl.Series(paths))
    tokens = levels.tokens(pl.Series([*paths, None]))
    assert tokens[-1].tolist() == [-1, -1, -1]
    assert [levels.names[2][token] for token in tokens[:-1, 2]] == paths
    parents = np.split(levels.parents, np.cumsum([len(names) for names in levels.names]))
    assert all((parents[n][tokens[:-1, n]] == tokens[:-1, n - 1]).all() for n in (1, 2))


@pytest.mark.parametrize("tagged", [False, True])
def test_an_induced_taxonomy_is_readable_and_reads_back(encoder, tmp_path, tagged):
    items = synthetic_shop(items=160, users=1).items
    kinds = items["categories"].str.split(" > ").list.last()
    texts = kinds + ", sale" if tagged else items["title"]
    paths = induce(texts, tagged, encoder.encode(kinds), TaxonomyOptions(leaves=32))
    named = [
        path.split(" > ")[2] in title for path, title in zip(paths, items["title"], strict=True)
    ]
    assert np.mean(named) > 0.7
    (tmp_path / "t.txt").write_text(Taxonomy(paths).text())
    assert read_taxonomy(tmp_path / "t.txt").paths == Taxonomy(paths).paths


def test_mapping(encoder):
    taxonomy = Taxonomy(["Tools > Drills", "Tools > Saws", "Kitchen > Mugs", "Kitchen > Kettles"])
    titles = pl.Series(
        ["model X200", "model X200 pro", "tea kettle", "tea kettle", "thing", "stuff"]
    )
    given = pl.Series(["", "", "", "tools>saws", "Drinkware > Coffee Cups", ""])
    label = {
        "key": "model X200",
        "category": "Hardware > Power drill",
        "keywords": "k",
        "description": "d",
    }
    labels = pl.DataFrame({**label, "reasoning": "r", "model": "m"})

    def mapped(**options):
        options, vectors = MappingOptions(**options), encoder.encode(titles)
        table = spread_labels(titles, vectors, labels, options.spread)
        return map_items(table, vectors, given, None, taxonomy, encoder, options)[0]

    table = mapped(label_weight=0.6)
    assert table["category", "source"].rows()[:5] == [
        ("Tools > Drills", "llm"),
        ("Tools > Drills", "spread"),
        ("Kitchen > Kettles", "spread"),
        ("Tools > Saws", "catalogue"),
        ("Kitchen > Mugs", "catalogue, mapped"),
    ]
    assert table["label_from"][1] == "model X200"
    assert table["confidence"][5] < table["confidence"][0] <= table["confidence"][3] == 1
    assert mapped(spread=False)["category"].is_null().to_list() == [
        False,
        True,
        True,
        False,
        False,
        True,
    ]
    assert mapped(label_weight=0)["source"][0] == "embedding"
