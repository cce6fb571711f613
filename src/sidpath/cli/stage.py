"""`sidpath stage`."""

from argparse import Namespace

from sidpath.kubeflow.executor import execute


def stage(arguments: Namespace) -> None:
    execute(arguments.name, arguments.executor_input)
