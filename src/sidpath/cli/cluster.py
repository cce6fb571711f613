"""`sidpath compile`, `deploy` and `submit`."""

import sys
from argparse import Namespace
from pathlib import Path

from sidpath.cli.config import read_deployment
from sidpath.cluster.api import connect
from sidpath.cluster.deployment import jobs
from sidpath.cluster.resources import resource_files
from sidpath.errors import InputError, SidpathError
from sidpath.files import write_json


def compile_(arguments: Namespace) -> None:
    deployment, out = read_deployment(arguments.file), Path(arguments.out)
    out.mkdir(parents=True, exist_ok=True)
    if arguments.resources:
        if deployment.cluster.platform == "vertex":
            raise InputError("Vertex AI takes pipelines, not resources. Leave out --resources.")
        for name, text in resource_files(deployment).items():
            (out / name).write_text(text, "utf-8")
    else:
        for job in jobs(deployment).values():
            (out / f"{job.pipeline.name}.yaml").write_text(job.pipeline.yaml, "utf-8")
            write_json(out / f"{job.name}.arguments.json", job.arguments)
    print(f"Wrote {out}")


def deploy(arguments: Namespace) -> None:
    deployment = read_deployment(arguments.file)
    planned = jobs(deployment).values()
    with connect(deployment) as pipelines:
        lines = [
            f"{job.name}: {pipelines.schedule(job)} ({job.cron or 'no schedule'})"
            for job in planned
        ]
    print(*lines, sep="\n")


def submit(arguments: Namespace) -> None:
    deployment = read_deployment(arguments.file)
    job = jobs(deployment)[arguments.job]
    with connect(deployment) as pipelines:
        while earlier := pipelines.running(job):
            print(f"Waiting for run {earlier}, so that the two do not overlap.", file=sys.stderr)
            pipelines.follow(earlier)
        run = pipelines.start(job)
        print(f"Started run {run}.", file=sys.stderr)
        state, message = pipelines.follow(run)
    if state != "SUCCEEDED":
        raise SidpathError(f"Run {run} ended as {state}. {message}")
