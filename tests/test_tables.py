import gzip
from datetime import UTC, datetime

import polars as pl
import pytest

from sidpath.data.files import write_table
from sidpath.data.interactions import read_events, read_log
from sidpath.data.items import read_items
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.data.tally import Tally
from sidpath.errors import InputError

CLEAN = 'item_id,title\n007,"Café crème, 5"" cup"\nNA,Thé vert à la menthe\n'
ROWS = [("007", 'Café crème, 5" cup'), ("NA", "Thé vert à la menthe")]
HEADER = "user_id,item_id,timestamp\n"


def items_of(source, tally=None, **options):
    return read_items(source, SnapshotOptions(**options), tally or Tally())


def events_of(source, ids, tally=None, **options):
    items = pl.DataFrame({"item_id": list(ids)})
    return read_events(source, items, SnapshotOptions(**options), tally or Tally())


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (CLEAN, "a.csv"),
        (CLEAN.replace("\n", "\r\n").encode("utf-8-sig"), "A.CSV"),
        (CLEAN.replace("\n", "\r"), "a.csv"),
        (CLEAN.encode("utf-16"), "a.txt"),
        (CLEAN.encode("cp1252"), "a.csv"),
        (CLEAN + "Total,\n\n", "a.csv"),
        (gzip.compress(CLEAN.encode()), "a.csv.gz"),
        ("Our items, May\n\n" + CLEAN.replace("\nNA", "\n,\n\nNA") + "\n", "a.csv"),
        ('Item ID;TITLE;\n007;Café crème, 5" cup;\n NA ;Thé vert à la menthe;\n', "a.csv"),
        ('title\titemId\nCafé crème, 5" cup\t007\nThé vert à la menthe\tNA', "a.tsv"),
        (pl.DataFrame(ROWS, ["item_id", "title"], orient="row").write_ndjson(), "a.jsonl"),
        (pl.DataFrame(ROWS, ["item_id", "title"], orient="row").write_json(), "a.json"),
    ],
)
def test_files_as_people_save_them(saved, content, name):
    assert items_of(saved(content, name))["item_id", "title"].rows() == ROWS


def test_folders_globs_and_mapped_columns(saved, tmp_path):
    saved("sku,name\n2,b\n", "parts/part-0.csv")
    saved("", "parts/_SUCCESS")
    pl.DataFrame({"name": ["a"], "sku": [1]}).write_parquet(tmp_path / "parts/part-1.parquet")
    for source in (tmp_path / "parts", tmp_path / "parts/part-*"):
        items = items_of(str(source), columns={"item_id": "sku", "title": "name"})
        assert items["item_id", "title"].rows() == [("1", "a"), ("2", "b")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("item_id,title\n", "header but no rows"),
        ("", "no column 'item_id'"),
        ("sku,title\n1,a\n", "no column 'item_id'. Its columns are: sku, title"),
        ("item_id,title\n1,a\n\n1,b\n", "row 4, column 'item_id': '1' is also another item's id"),
        ("item_id,title\n1,a\n,b\n", "row 3, column 'item_id'"),
        ("item_id,title\n1,a\n2,b,c\n", "row 3 has more cells"),
        ('item_id,title\n1,"a\n2,b\n', "row 2 has a misplaced quote"),
        ("item_id,title,ended_at\n1,a,46000\n", "row 2, column 'ended_at': '46000' is no date"),
        ("item_id,title,Weight\n1,a,-2\n", "row 2, column 'Weight': '-2' is negative"),
        ("item_id;title;weight\n1;a;1,5\n2;b;heavy\n", "row 3, column 'weight': 'heavy' is not"),
        ('item_id,title,v\n1,a,"[1, 2]"\n2,b,"[nan, 2]"\n', "row 3, column 'v'.*NaN"),
        ('item_id,title,v\n1,a,"[1, 2]"\n2,b,"[1, 2, 3]"\n', "row 3, column 'v'.*2 numbers"),
    ],
)
def test_faults_are_named_by_place(saved, content, message):
    with pytest.raises(InputError, match=f"table.csv.*{message}"):
        items_of(saved(content))


def test_utf8_is_never_taken_for_another_encoding(saved):
    for title, encoding in (("Soë Völâ-Reçgîdé", "utf-8"), ("红色连衣裙 夏季新款", "gb18030")):
        assert items_of(saved(f"item_id,title\n1,{title}\n".encode(encoding)))["title"][0] == title


@pytest.mark.parametrize("line", ['{"item_id": 2,}', '{"item_id": NaN}'])
def test_bad_json_is_named_by_line(saved, line):
    with pytest.raises(InputError, match="line 3"):
        items_of(saved(f'{{"item_id": 1, "title": "a"}}\n\n{line}\n', "t.jsonl"))


def test_a_tab_separated_file_needs_no_quoting(saved):
    assert items_of(saved('item_id\ttitle\n1\t"Best" soap\n'))["title"][0] == '"Best" soap'


def test_a_vector_may_be_missing_and_a_column_can_be_ignored(saved):
    source = saved('item_id,title,v,w\n1,a,,"[1, 2]"\n2,b,"[1, 2]","[1, 2, 3]"\n')
    tally = Tally()
    assert items_of(source, tally, columns={"w": ""})["v"].to_list() == [[0, 0], [1, 2]]
    assert tally.notes == [{"what": "items with no 'v', kept", "count": 1, "examples": ["1"]}]


def test_a_numeric_column_survives_gaps_and_currency_or_is_reported(saved):
    text, tally = "item_id,title,p,q\n1,a,$3.5,1\n2,b,n/a,about 2\n3,c,4,3\n", Tally()
    items = items_of(saved(text), tally)
    assert (items["p"].to_list(), "q" in items) == ([3.5, None, 4], False)
    assert "row 3, column 'q'" in tally.notes[0]["examples"][0]


def test_oddities_are_counted_with_examples(saved):
    tally = Tally()
    text = "item_id,title,ended_at\na,,\nb,B,2001-01-01\nc,C,2999-01-01\nc,C,2999-01-01\n"
    assert items_of(saved(text), tally)["listed"].to_list() == [True, False, True]
    events_of(saved(HEADER + "u,a,1\nu,a,1\nu,b,2\nu,zz,3\n,a,4\n"), "abc", tally)
    assert {note["what"]: (note["count"], note["examples"]) for note in tally.notes} == {
        "repeated item rows, dropped": (1, ["c"]),
        "items with no title, kept": (1, ["a"]),
        "ended items, learnt from but never returned": (1, ["b"]),
        "events with no user, dropped": (1, ["a"]),
        "repeated events, dropped": (1, ["u"]),
        "events on unknown items, dropped": (1, ["zz"]),
    }


def column(saved, *cells):
    return Table.read(saved("x\tother\n" + "".join(f"{c}\t1\n" for c in cells)), ["x", "other"])


@pytest.mark.parametrize(
    "cells",
    [
        ("2024-02-01", "2024-02-13 15:30:00"),
        ("2024-02-01T01:00:00+01:00", "2024-02-13T15:30:00.000Z"),
        ("01/02/2024", "13/02/2024 15:30"),
        ("2/1/24", "2/13/24 3:30 PM"),
        ("1.2.2024", "13.02.2024 15:30:00"),
        ("1 Feb 2024", "February 13, 2024 15:30"),
        ("1706745600", "1707838200.0"),
    ],
)
def test_spellings_of_dates(saved, cells):
    expected = [datetime(2024, 2, 1, tzinfo=UTC), datetime(2024, 2, 13, 15, 30, tzinfo=UTC)]
    assert column(saved, *cells).times("x").to_list() == [time.timestamp() for time in expected]


def test_ambiguous_cells_are_not_guessed(saved):
    dates = column(saved, "01/02/2024", "02/01/2024")
    with pytest.raises(InputError, match=r"row 2.*day_first"):
        dates.times("x")
    assert dates.times("x", day_first=False).is_sorted()
    assert dates.times("x", day_first=True).is_sorted(descending=True)
    with pytest.raises(InputError, match="ambiguous"):
        column(saved, "1,234").numbers("x")
    assert column(saved, "1,234", "2,5").numbers("x").to_list() == [1.234, 2.5]
    assert column(saved, "1,234", "2.5").numbers("x").to_list() == [1234, 2.5]


def test_ties_follow_the_seed_not_ids_or_rows(saved):
    ids = [f"{n:02}" for n in range(30)]
    rows = [f"u,{item},5\n" for item in ids]

    def order(lines, seed=0):
        log = read_log(saved(HEADER + "".join(lines)), SnapshotOptions(seed=seed), Tally())
        return log["item_id"].to_list()

    assert order(rows) == order(rows[::-1])
    assert order(rows) not in (ids, ids[::-1], order(rows, seed=1))
    events_of(saved(HEADER + "".join(rows) + "v,00,1\nv,01,2\n"), ids, tally := Tally())
    assert tally.counts["share of events with tied timestamps"] == 30 / 32


def test_splits(saved):
    rows = [f"{user},{'abcde'[n]},{n}\n" for user in (2, 3, 5) for n in range(user)]
    source, tally = saved(HEADER + "".join(rows)), Tally()

    def letters(events):
        return "".join(name[1] for name in events["split"])  # tRain, vAlid, tEst

    assert letters(events_of(source, "abcde", tally)) == "rr" + "rre" + "rrrae"
    assert tally.counts["users left out of the test"] == 1
    assert letters(events_of(source, "abcde", split="time", holdout=0.2)) == "rr" + "rra" + "rraee"
    marked = events_of(saved(HEADER[:-1] + ",split\nu,a,1,Train\nu,b,2,\nu,c,3,TEST\n"), "abc")
    assert (letters(marked), marked["final"].to_list()) == ("rre", [True, True, False])


def test_a_log_that_teaches_nothing_is_refused(saved):
    with pytest.raises(InputError, match="no row names an item"):
        events_of(saved(HEADER + "u,7,1\n"), ["007"])
    with pytest.raises(InputError, match="no user has two events"):
        events_of(saved(HEADER + "u,a,1\nv,a,1\n"), "a")


def test_exported_text_is_not_a_formula(tmp_path):
    write_table(pl.DataFrame({"id": ["=1+1", "-5", "+a", "007"], "n": -1}), tmp_path / "out.csv")
    assert (tmp_path / "out.csv").read_text() == "id,n\n'=1+1,-1\n-5,-1\n'+a,-1\n007,-1\n"
