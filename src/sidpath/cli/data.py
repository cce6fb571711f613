"""`sidpath check` and `sidpath data fetch`."""

import logging
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sidpath.cli.config import read_options
from sidpath.data.clicks import read_clicks
from sidpath.data.fetch import PUBLISHER, SETS, fetch
from sidpath.data.interactions import read_events, read_log
from sidpath.data.items import read_items
from sidpath.data.options import SnapshotOptions
from sidpath.data.table import Table
from sidpath.data.tally import Tally
from sidpath.embedding.encoder import Encoder, for_titles
from sidpath.embedding.options import EmbedOptions
from sidpath.errors import InputError
from sidpath.options import unknown
from sidpath.report.summary import number
from sidpath.stages.presets import resolve
from sidpath.stages.registry import STAGES
from sidpath.stages.snapshot import check_columns
from sidpath.storage.location import locate
from sidpath.taxonomy.files import read_taxonomy


def check(arguments: Namespace) -> None:
    """Read each table as a run would, and go on past a fault to the next."""
    given, tally, faults = read_options(arguments, STAGES), Tally(), []
    options, embed = (resolve(STAGES[n], arguments.preset, given[n]) for n in ("snapshot", "embed"))
    assert isinstance(options, SnapshotOptions) and isinstance(embed, EmbedOptions)
    check_columns(options)
    logging.getLogger("sidpath.data.tally").setLevel(logging.WARNING)

    def tried(read: Callable[..., Any], *given: Any) -> Any:
        try:
            return read(*given)
        except (InputError, OSError) as error:
            faults.append(str(error))
            return None

    if (items := tried(read_items, arguments.items, options, tally)) is not None:
        encoder = Encoder(for_titles(embed, items["title"]), None)
        if embed.vector_column:
            tried(encoder.encode_items, items)
        else:
            print(f"encoder: {encoder.options.model}")
        for source, read in (
            (arguments.interactions, read_events),
            (arguments.clicks, read_clicks),
        ):
            if source:
                tried(read, source, items, options, tally)
    elif arguments.interactions:
        tried(read_log, arguments.interactions, options, tally)
    elif arguments.clicks:
        tried(Table.read, arguments.clicks, ["query", "item_id"], [], options.columns)
    if arguments.taxonomy and (tree := tried(read_taxonomy, locate(arguments.taxonomy).fetch())):
        tally.counts["categories of the taxonomy"] = len(tree.paths)
    for name, count in tally.counts.items():
        print(f"{name}: {number(count)}")
    for note in tally.notes:
        print("note: {what}: {count:,}, such as {examples}".format(**note))
    if faults:
        raise InputError("\nerror: ".join(faults))
    print("A run can read these tables.")


def fetch_(arguments: Namespace) -> None:
    names = [name.lower() for name in arguments.sets] or list(SETS)
    for name in set(names) - SETS.keys():
        raise unknown("data set", name, SETS)
    for name in names:
        out = Path(arguments.out).expanduser() / name
        items, events = fetch(name, out, arguments.source or PUBLISHER)
        print(f"Wrote {items:,} items and {events:,} events to {out}")
    print("The data is by Julian McAuley, UC San Diego. Cite He and McAuley, WWW 2016.")
