"""`sidpath demo`."""

from argparse import Namespace
from pathlib import Path

import sidpath
from sidpath.cli.parser import build_parser
from sidpath.cli.run import run
from sidpath.data.files import write_table
from sidpath.data.synthetic import synthetic_shop


def demo(arguments: Namespace) -> None:
    folder, shop = Path(arguments.out), synthetic_shop()
    for name, table in vars(shop).items():
        write_table(table, folder / f"synthetic-{name}.csv")
    print(f"A synthetic shop of {len(shop.items)} items is in {folder}.", flush=True)

    _run(folder, "recommend", "interactions")
    release = sidpath.load(folder / "recommend")
    titles = dict(shop.items["item_id", "title"].rows())
    for _, events in list(shop.interactions.group_by("user_id", maintain_order=True))[:3]:
        print("\nAfter", *(f"  {titles[item]}" for item in events["item_id"][-3:]), sep="\n")
        print("sidpath recommends")
        for result in release.recommend(events["item_id"], k=3):
            print(f"  {result.title}  ({result.sid})")

    _run(folder, "search", "clicks", "--set=label.item_budget=8", "--set=label.query_budget=4")
    release = sidpath.load(folder / "search")
    for query in ("green camping light", "cedar expresso machine", "something to cut grass"):
        print(f"\nFor '{query}' sidpath finds")
        for result in release.search(query, k=3):
            print(f"  {result.title}  ({result.sid}: {result.category})")


def _run(folder: Path, pipeline: str, log: str, *options: str) -> None:
    tables = [f"--{name}={folder / f'synthetic-{name}.csv'}" for name in ("items", log)]
    command = ["run", pipeline, *tables, f"--store={folder / pipeline}", *options]
    print("\n$ sidpath", *command, flush=True)
    run(build_parser().parse_args(command))
