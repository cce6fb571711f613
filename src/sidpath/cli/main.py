"""The entry point: run a command, and turn a user's mistake into one message."""

import io
import os
import re
import sys
from importlib import import_module

from sidpath.cli.parser import build_parser
from sidpath.environment import apply_defaults
from sidpath.errors import SidpathError, StageError

DISK_FULL = "No space left on device|Disk quota exceeded|File too large"


def main(argv: list[str] | None = None) -> int:
    arguments = build_parser().parse_args(argv)
    module, function = arguments.handler.split(":")
    apply_defaults()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # titles that the terminal cannot show
    try:
        _show_progress()
        getattr(import_module(f"sidpath.cli.{module}"), function)(arguments)
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (SidpathError, OSError) as error:
        named = (
            isinstance(error, OSError) and error.filename and f"{error.filename}: {error.strerror}."
        )
        print(f"error: {named or error}", file=sys.stderr)
        return 1
    except StageError:
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:  # libraries that write files each wrap this in a type of their own
        if not (full := re.search(DISK_FULL, str(error))):
            raise
        print(f"error: {full[0]}. Make room, and run again to resume.", file=sys.stderr)
        return 1
    return 0


def _show_progress() -> None:
    import logging

    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("    %(message)s"))
    log = logging.getLogger("sidpath")
    log.handlers, log.propagate = [handler], False
    log.setLevel(logging.INFO)
