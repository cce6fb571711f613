"""The command line's grammar. It imports nothing heavy, so `--help` is instant."""

from argparse import ArgumentParser

from sidpath import __version__

TABLE = "Parquet, CSV, TSV or JSON Lines: a file, a folder of parts or a glob"
OUT = "write here, in the format of the extension, instead of printing"


def build_parser() -> ArgumentParser:
    parser = ArgumentParser("sidpath", description="Semantic IDs and generative retrieval.")
    parser.add_argument("--version", action="version", version=f"sidpath {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(name: str, handler: str, about: str, store: bool = True) -> ArgumentParser:
        sub = commands.add_parser(name, help=about, description=about)
        sub.set_defaults(handler=handler)
        if store:
            _add_store(sub)
        return sub

    run = command("run", "run:run", "run a pipeline on this machine", store=False)
    pipelines = run.add_subparsers(dest="pipeline", metavar="PIPELINE", required=True)
    recommend = _add_pipeline(
        pipelines.add_parser("recommend", help="train and publish a recommender")
    )
    recommend.add_argument("--interactions", metavar="TABLE", required=True, help="users' events")

    search = _add_pipeline(pipelines.add_parser("search", help="train and publish a searcher"))
    search.add_argument("--clicks", metavar="TABLE", required=True, help="queries and their items")
    search.add_argument("--taxonomy", metavar="FILE", default="", help="paths, JSON or YAML")

    recommend.add_argument(
        "--tree",
        choices=["fresh", "stable", "keep"],
        default="fresh",
        help="stable rebuilds the current tree and keeps most SIDs; keep moves none",
    )
    _add_pipeline(pipelines.add_parser("refresh", help="take in a new catalogue without training"))

    sub = command("check", "data:check", "say what is wrong with your tables", store=False)
    sub.add_argument("--items", metavar="TABLE", required=True, help=f"the catalogue. {TABLE}")
    log = sub.add_mutually_exclusive_group()
    log.add_argument("--interactions", metavar="TABLE", help="users' events")
    log.add_argument("--clicks", metavar="TABLE", help="queries and their items")
    sub.add_argument("--taxonomy", metavar="FILE", help="paths, JSON or YAML")
    _add_columns(sub)
    _add_options(sub)

    data = command("data", "data:fetch_", "get public data sets", store=False)
    sub = data.add_subparsers(metavar="ACTION", required=True).add_parser(
        "fetch", help="download the AST paper's Amazon sets, and prepare their 5-core split"
    )
    sub.add_argument("sets", nargs="*", help="beauty, toys, sports, health or home (default: all)")
    sub.add_argument("--out", metavar="DIR", default="data", help="gets a folder for each")
    sub.add_argument("--source", metavar="URL", help="a mirror of the publisher's folder")

    sub = command("search", "answer:search", "find items for queries")
    asked = sub.add_mutually_exclusive_group(required=True)
    asked.add_argument("--queries", metavar="TABLE", help="a table with a query column")
    asked.add_argument("--query", metavar="TEXT", action="append", help="one query")
    _add_answering(sub)

    sub = command("recommend", "answer:recommend", "recommend items for users' histories")
    sub.add_argument("--histories", metavar="TABLE", required=True, help="an interactions table")
    sub.add_argument("--include-seen", action="store_true", help="allow items from the history")
    sub.add_argument("--day-first", action="store_true", default=None, help="01/02 is 1 February")
    sub.add_argument("--month-first", action="store_false", dest="day_first", default=None)
    _add_answering(sub)

    sub = command("serve", "serve:serve", "answer over HTTP, following the store")
    sub.add_argument("--port", type=int, default=8080, help="default: 8080")
    sub.add_argument("--host", default="127.0.0.1", help="default: this machine only")
    sub.add_argument("--device", choices=["auto", "cpu", "cuda"])
    sub.add_argument("--runtime", choices=["auto", "torch", "onnx"], help="auto takes the faster")
    _add_numbers(
        sub,
        {
            "--max-batch": "most requests decoded together",
            "--max-queue": "requests that may wait; more get 429",
            "--max-wait-seconds": "a request that waits longer gets 503",
            "--poll-seconds": "time between looks at the store",
            "--takeover-seconds": "longest wait for the live writer to catch up with a new release",
        },
    )

    sub = command("live", "live:live", "keep the served index up with item events")
    sub.add_argument("--events", metavar="DIR", required=True, help="where files arrive, or gs://")
    sub.add_argument("--once", action="store_true", help="encode and evict now, then exit")
    sub.add_argument("--metrics-port", type=int, metavar="PORT", help="for Prometheus")
    sub.add_argument("--host", default="127.0.0.1", help="of that port")
    _add_numbers(
        sub,
        {
            "--encode-seconds": "time between encodings of changed items (default: 120)",
            "--evict-seconds": "time between evictions of ended items (default: 720)",
            "--poll-seconds": "time between looks at the store's pointer",
        },
    )
    _add_columns(sub)

    sub = command("ids", "store:ids", "list each item's SID")
    sub.add_argument("--release", metavar="ID", help="instead of the current one")
    sub.add_argument("--out", metavar="FILE", help=f"{OUT}; *index.json is LETTER's")

    sub = command("tokenize", "tokenize:tokenize", "give SIDs to your own vectors", store=False)
    sub.add_argument("--embeddings", metavar="FILE", required=True, help=".npy, or a table")
    sub.add_argument("--vector-column", metavar="NAME", help="if the table has several")
    sub.add_argument("--weights", metavar="FILE", help="each item's mass: .npy, or a table")
    sub.add_argument("--previous", metavar="DIR", help="rebuild this output, keeping most SIDs")
    sub.add_argument("--keep-tree", action="store_true", help="only place new items in it")
    sub.add_argument("--out", metavar="DIR", required=True, help="gets ids.parquet and the tree")
    sub.add_argument("--letter", action="store_true", help="and LETTER's index.json")
    _add_options(sub)

    sub = _add_comparing(command("compare", "compare:compare", "compare tokenizers", False))
    sub.add_argument("--methods", nargs="+", metavar="METHOD", help="default: all of them")
    sub.add_argument("--recall", action="store_true", help="train the generator on each")
    sub = _add_comparing(command("sweep", "compare:sweep", "try each rho and SID length", False))
    sub.add_argument("--rhos", nargs="+", type=float, default=[0.001, 0.02, 0.05], metavar="RHO")
    sub.add_argument("--lengths", nargs="+", type=int, default=[3, 4, 5], metavar="LENGTH")

    sub = command("diagnose", "diagnose:diagnose", "see what any SIDs' shared tokens mean", False)
    sub.add_argument("--sids", metavar="TABLE", required=True, help="item_id and sid")
    sub.add_argument("--embeddings", metavar="FILE", required=True, help=".npy, or a table")
    sub.add_argument("--vector-column", metavar="NAME", help="if the table has several")
    sub.add_argument("--out", metavar="FILE", default="masks.html", help="the plot")

    command("releases", "store:releases", "list a store's releases")
    sub = command("rollback", "store:rollback", "make an earlier release current")
    sub.add_argument("--to", metavar="ID", help="instead of the one that the current one replaced")

    sub.add_argument(
        "--model", action="store_true", help="go back past refreshes, to another model"
    )
    sub = command("prune", "store:prune", "delete old releases")
    sub.add_argument("--keep", type=int, required=True, help="how many of the newest to keep")

    _add_deployment(command("deploy", "cluster:deploy", "upload and schedule on Kubeflow", False))
    sub = _add_deployment(
        command("submit", "cluster:submit", "start a run on Kubeflow and follow it", False)
    )
    sub.add_argument("job", choices=["rebuild", "retrain", "refresh"], nargs="?", default="rebuild")
    sub = _add_deployment(
        command("compile", "cluster:compile_", "write a deployment's pipelines", False)
    )
    sub.add_argument("--out", metavar="DIR", required=True)
    sub.add_argument(
        "--resources", action="store_true", help="as Kubernetes resources, with servers"
    )

    sub = command("demo", "demo:demo", "try sidpath on a small synthetic shop", store=False)
    sub.add_argument("--out", metavar="DIR", default="demo", help="for its tables and stores")

    sub = command("stage", "stage:stage", "run one stage, as its container does", store=False)
    sub.add_argument("name")
    sub.add_argument("executor_input", help="Kubeflow's executor input, as JSON")
    command("worker", "stage:worker", "run one rank, as torchrun does", False).add_argument("job")
    return parser


def _add_numbers(parser: ArgumentParser, flags: dict[str, str]) -> None:
    for flag, about in flags.items():
        parser.add_argument(flag, metavar="N", help=about)


def _add_comparing(parser: ArgumentParser) -> ArgumentParser:
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--items", metavar="TABLE", help="the catalogue")
    source.add_argument("--embeddings", metavar="FILE", help="or your own vectors")
    parser.add_argument("--interactions", metavar="TABLE", default="", help="for mass and recall")
    parser.add_argument("--out", metavar="FILE", default="comparison.html", help="the plots")
    parser.add_argument("--cache", metavar="DIR", default="", help="where reusable work is kept")
    _add_columns(parser)
    _add_options(parser)
    return parser


def _add_deployment(parser: ArgumentParser) -> ArgumentParser:
    parser.add_argument("file", help="the deployment, in YAML")
    return parser


def _add_store(parser: ArgumentParser) -> None:
    parser.add_argument("--store", required=True, help="the release store: a folder or gs://")


def _add_columns(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--column", metavar="OURS=YOURS", action="append", default=[], help="map a column's name"
    )


def _add_options(parser: ArgumentParser) -> None:
    parser.add_argument("--preset", default="default", help="default or paper")
    parser.add_argument("--config", metavar="FILE", help="options by stage, in YAML")
    parser.add_argument(
        "--set", metavar="STAGE.OPTION=VALUE", action="append", default=[], help="set one option"
    )


def _add_pipeline(parser: ArgumentParser) -> ArgumentParser:
    parser.add_argument("--items", metavar="TABLE", required=True, help=f"the catalogue. {TABLE}")
    _add_store(parser)
    _add_columns(parser)
    _add_options(parser)
    parser.add_argument("--cache", metavar="DIR", default="", help="where reusable work is kept")
    parser.add_argument(
        "--timings", metavar="FILE", help="write each stage's time and memory as JSON"
    )
    return parser


def _add_answering(parser: ArgumentParser) -> None:
    parser.add_argument("--k", type=int, default=10, help="results for each (default: 10)")
    for flag, about in (("--category", "only items within"), ("--exclude", "no items within")):
        parser.add_argument(
            flag, metavar="PATH", action="append", default=[], help=f"{about} A > B"
        )
    parser.add_argument("--beam", type=int, help="beam width, instead of the model's own")
    parser.add_argument("--release", metavar="ID", help="instead of the current one")
    parser.add_argument("--device", choices=["auto", "cpu", "cuda"], default="auto")
    parser.add_argument("--out", metavar="FILE", help=OUT)
    _add_columns(parser)
