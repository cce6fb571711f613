"""`sidpath stage` and `sidpath worker`, which containers run."""

from argparse import Namespace

from sidpath.kubeflow.distributed import work
from sidpath.kubeflow.executor import execute


def stage(arguments: Namespace) -> None:
    execute(arguments.name, arguments.executor_input)


def worker(arguments: Namespace) -> None:
    work(arguments.job)
