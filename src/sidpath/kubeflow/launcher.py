"""Starting container commands as forks of one process, so that a library is imported only once.

That process computes nothing itself, so it has no thread pool or device that a fork would break.
"""

import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import traceback
from contextlib import suppress
from functools import cache
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.reduction import recv_handle, send_handle
from pathlib import Path

from sidpath.errors import SidpathError, StageError

# A library may wake a GPU's driver, or macOS's frameworks, as it is imported.
SHARES_IMPORTS = sys.platform == "linux" and not any(Path("/dev").glob("nvidia*"))


def launch(name: str, arguments: list[str], variables: dict[str, str], libraries: list[str]) -> int:
    """Run `sidpath` with this process's output and folder; return its peak memory in bytes."""
    (server, line), child = _server(), None
    try:
        request = [arguments, variables, libraries, str(Path.cwd())]
        line.send_bytes(json.dumps(request).encode())
        for stream in (1, 2):
            send_handle(line, stream, server.pid)
        child = int(line.recv_bytes())
        status, peak = map(int, line.recv_bytes().split())
    except BaseException:
        _server.cache_clear()
        with suppress(ProcessLookupError):
            os.kill(child or server.pid, signal.SIGTERM)
        line.close()
        server.wait()
        raise
    if os.WIFSIGNALED(status):
        raise SidpathError(
            f"The {name} stage was killed by signal {os.WTERMSIG(status)}, perhaps for lack of "
            "memory. Run again to resume."
        )
    if status:
        raise StageError(name)
    return peak * (1 if sys.platform == "darwin" else 1024)


@cache
def _server() -> tuple[subprocess.Popen, Connection]:
    """It ends when this process does."""
    ours, theirs = socket.socketpair()
    with theirs:
        # -P: a user's own `random.py` in the working folder must not be imported.
        command = [sys.executable, "-P", "-m", __name__, str(theirs.fileno())]
        server = subprocess.Popen(command, pass_fds=[theirs.fileno()])
    return server, Connection(ours.detach())


def _serve(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.disable()  # imports make a million objects and no garbage
    while True:
        arguments, variables, libraries, folder = json.loads(line.recv_bytes())
        streams = [recv_handle(line) for _ in (1, 2)]
        for library in libraries if SHARES_IMPORTS else ():
            import_module(library)
        gc.freeze()
        if not (child := os.fork()):
            line.close()
            for number, stream in enumerate(streams, 1):
                os.dup2(stream, number)
            os.chdir(folder)
            os.environ.clear()
            os.environ.update(variables)
            _become(arguments)
        for stream in streams:
            os.close(stream)
        line.send_bytes(b"%d" % child)
        _, status, usage = os.wait4(child, 0)
        line.send_bytes(b"%d %d" % (status, usage.ru_maxrss))


def _become(arguments: list[str]) -> None:
    status, sys.argv[1:] = 1, arguments
    try:
        gc.enable()
        runpy.run_module("sidpath", run_name="__main__")
    except SystemExit as ending:
        sys.stdout.flush()
        status = int(ending.code or 0)
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(status)  # taking torch apart would take half a second


if __name__ == "__main__":
    with suppress(EOFError, ConnectionError):
        _serve(Connection(int(sys.argv[1])))
    os._exit(0)
