"""`sidpath serve`."""

import gc
import logging
import os
import signal
import socket
from argparse import Namespace

import uvicorn

from sidpath.cli.config import read_flags
from sidpath.errors import InputError
from sidpath.release.store import Store
from sidpath.serving.options import TOKEN, ServeOptions

log = logging.getLogger(__name__)
DRAIN_SECONDS = 20


def serve(arguments: Namespace) -> None:
    options, store = read_flags(arguments, ServeOptions, "serve"), Store(arguments.store)
    store.require_current()
    if not 0 <= arguments.port < 2**16:
        raise InputError(f"--port takes a number up to 65535; got {arguments.port}.")
    # uvicorn drains on SIGTERM and then raises it again, which should be a clean exit.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with socket.socket(
            socket.AF_INET6 if ":" in arguments.host else socket.AF_INET
        ) as listener:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            listener.bind((arguments.host, arguments.port))  # fails now, and not after loading
            from sidpath.serving.app import build_app

            gc.freeze()  # so that no collection walks the libraries' objects while requests wait
            gc.set_threshold(20_000)  # a batch's requests all live at once, and die uncollected
            app = build_app(store, options)
            host, port = listener.getsockname()[:2]
            if not (os.environ.get(TOKEN) or host.startswith("127.") or host == "::1"):
                log.warning("anyone who can reach this port may call it; set %s", TOKEN)
            log.info(
                "serving release %s at http://%s:%d",
                app.state.follower.served.release.id,
                host,
                port,
            )
            config = uvicorn.Config(
                app,
                log_level="warning",
                access_log=False,
                server_header=False,
                proxy_headers=False,
                timeout_graceful_shutdown=DRAIN_SECONDS,
            )
            uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        log.info("stopped")
