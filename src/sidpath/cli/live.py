"""`sidpath live`."""

import signal
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from prometheus_client import start_http_server

from sidpath.cli.config import pairs, read_flags
from sidpath.errors import InputError
from sidpath.live.options import LiveOptions
from sidpath.live.writer import Writer
from sidpath.release.store import Store


def live(arguments: Namespace) -> None:
    arguments.columns = pairs(arguments.column, "--column", "ours=yours")
    if "://" not in arguments.events and not Path(arguments.events).expanduser().is_dir():
        raise InputError(f"{arguments.events}: no such folder.")
    writer = Writer(
        Store(arguments.store), arguments.events, read_flags(arguments, LiveOptions, "live")
    )
    writer.follow()
    if arguments.once:
        writer.step(settle=0)
        if writer.faults:
            raise InputError("Not every event was taken in; see above.")
        return
    if arguments.metrics_port:
        start_http_server(arguments.metrics_port, arguments.host, writer.registry)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        writer.run()
