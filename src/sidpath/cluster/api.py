"""Uploading pipelines, scheduling them and running them, through the Kubeflow Pipelines API."""

import io
import json
import logging
import os
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from kfp.client import Client, ServiceAccountTokenVolumeCredentials
from kfp_server_api import ApiException
from urllib3.exceptions import HTTPError

from sidpath.cluster.deployment import Compiled, Job
from sidpath.cluster.options import Deployment
from sidpath.errors import InputError, SidpathError
from sidpath.files import digest

log = logging.getLogger(__name__)
POLL_SECONDS = 10.0
PATIENCE = 30  # polls in a row that may fail
ENDED = ("SUCCEEDED", "SKIPPED", "FAILED", "CANCELED")


@contextmanager
def connect(deployment: Deployment) -> Iterator["Pipelines"]:
    if deployment.cluster.platform == "vertex":
        raise InputError("This talks to Kubeflow. For Vertex AI, use `sidpath compile`.")
    projected = "KF_PIPELINES_SA_TOKEN_PATH" in os.environ
    try:
        # The client prints a link for everything it touches.
        with warnings.catch_warnings(action="ignore"), redirect_stdout(io.StringIO()):
            client = Client(
                deployment.host,
                namespace=deployment.namespace or "kubeflow",
                existing_token=os.environ.get("SIDPATH_KFP_TOKEN"),
                credentials=ServiceAccountTokenVolumeCredentials() if projected else None,
            )
            yield Pipelines(client, deployment)
    except ApiException as error:
        raise SidpathError(f"The Pipelines API answered {error.status}: {error.body}") from None
    except HTTPError as error:
        raise SidpathError(f"Cannot reach the Pipelines API: {error}") from None


class Pipelines:
    def __init__(self, client: Client, deployment: Deployment) -> None:
        self.client, self.namespace = client, deployment.namespace
        self.experiment = client.create_experiment(
            deployment.name, namespace=self.namespace
        ).experiment_id
        self.common = {
            "experiment_id": self.experiment,
            "service_account": deployment.cluster.service_account,
        }

    def schedule(self, job: Job) -> str:
        """Make the job's recurring run what it should be, and say what that took."""
        reference = self._upload(job.pipeline)
        mark = f"sidpath deploy {digest([reference, job.arguments, job.cron, self.common])[:12]}"
        listed = self.client.list_recurring_runs(
            experiment_id=self.experiment, page_size=100, filter=_where("display_name", job.name)
        )
        existing = listed.recurring_runs or []
        kept = (
            next((run for run in existing if run.description == mark), None) if job.cron else None
        )
        # The API cannot edit a recurring run. Its successor starts disabled, so only one fires.
        fresh = None
        if job.cron and not kept:
            fresh = self.client.create_recurring_run(
                job_name=job.name,
                description=mark,
                cron_expression=f"0 {job.cron}",  # Kubeflow's first field is the second
                max_concurrency=1,
                no_catchup=True,
                enabled=False,
                params=job.arguments,
                **reference,
                **self.common,
            )
        for run in existing:
            if run is not kept:
                self.client.delete_recurring_run(run.recurring_run_id)
        if (current := kept or fresh) is None:
            return "removed" if existing else "off"
        self.client.enable_recurring_run(current.recurring_run_id)
        return "unchanged" if kept else "updated" if existing else "created"

    def running(self, job: Job) -> str | None:
        """The id of an unfinished run of the job's pipeline."""
        pipeline = self.client.get_pipeline_id(job.pipeline.name, self.namespace)
        listed = self.client.list_runs(
            experiment_id=self.experiment, page_size=200, sort_by="created_at desc"
        )
        for run in listed.runs or []:
            ours = getattr(run.pipeline_version_reference, "pipeline_id", "") == pipeline
            if ours and run.state not in ENDED:
                return run.run_id
        return None

    def start(self, job: Job) -> str:
        reference = self._upload(job.pipeline)
        return self.client.run_pipeline(
            job_name=job.name, params=job.arguments, **reference, **self.common
        ).run_id

    def follow(self, run_id: str) -> tuple[str, str]:
        """Log each change of state until the run ends; return the last, and any error."""
        seen: dict[str, str] = {}
        failures = 0
        while True:
            try:
                run, failures = self.client.get_run(run_id), 0
            except (ApiException, HTTPError):
                if (failures := failures + 1) > PATIENCE:
                    raise
            else:
                tasks = getattr(run.run_details, "task_details", None) or []
                for name, state in [
                    *((t.display_name, t.state) for t in tasks),
                    ("run", run.state),
                ]:
                    if state and seen.get(name) != state:
                        seen[name] = state
                        log.info("%s: %s", name, state.lower())
                if run.state in ENDED:
                    return run.state, getattr(run.error, "message", "")
            time.sleep(POLL_SECONDS)

    def _upload(self, pipeline: Compiled) -> dict[str, Any]:
        """The ids of the pipeline and of this version of it, uploaded unless they are there."""
        client = self.client
        with TemporaryDirectory() as scratch:
            Path(file := f"{scratch}/{pipeline.name}.yaml").write_text(pipeline.yaml, "utf-8")
            found = client.get_pipeline_id(pipeline.name, self.namespace)
            found = (
                found
                or client.upload_pipeline(file, pipeline.name, namespace=self.namespace).pipeline_id
            )
            listed = client.list_pipeline_versions(
                found, filter=_where("display_name", pipeline.version)
            )
            (version, *_) = listed.pipeline_versions or [
                client.upload_pipeline_version(file, pipeline.version, found)
            ]
        return {"pipeline_id": found, "version_id": version.pipeline_version_id}


def _where(key: str, value: str) -> str:
    return json.dumps({"predicates": [{"operation": "EQUALS", "key": key, "stringValue": value}]})
