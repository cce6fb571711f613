"""Labels from an OpenAI-compatible endpoint."""

import os
import random
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import urllib3

from sidpath.errors import InputError, SidpathError
from sidpath.labeling.label import Label
from sidpath.labeling.options import LabelOptions
from sidpath.labeling.usage import Usage

BACKOFF_SECONDS = 0.5
LONGEST_WAIT = 300
TEXT, TEXTS = {"type": "string"}, {"type": "array", "items": {"type": "string"}}
SCHEMA = {
    "type": "object",
    "properties": {name: TEXTS if name == "keywords" else TEXT for name in Label.model_fields},
    "required": list(Label.model_fields),
    "additionalProperties": False,
}


class Endpoint:
    def __init__(self, options: LabelOptions, usage: Usage) -> None:
        self.options, self.usage = options, usage
        self.url = f"{(options.endpoint or '').rstrip('/')}/chat/completions"
        self.key = os.environ.get(options.api_key_variable, "").strip()
        if not (self.key.isascii() and self.key.isprintable()):
            raise InputError(f"The variable {options.api_key_variable} does not hold a usable key.")
        self.http = urllib3.PoolManager(
            headers={"Authorization": f"Bearer {self.key}"} if self.key else {},
            maxsize=options.concurrency,
            timeout=options.timeout,
            retries=False,  # which also keeps the key from following a redirect
        )
        self.stopping = threading.Event()

    def label(self, prompts: list[str]) -> Iterator[dict[str, Label | None]]:
        """Pieces of prompts with their labels, in the order they finish; None for a failure."""
        pool = ThreadPoolExecutor(self.options.concurrency)
        try:
            jobs = {pool.submit(self._label, prompt): prompt for prompt in prompts}
            finished = as_completed(jobs)
            while piece := list(islice(finished, self.options.concurrency)):
                yield {jobs[job]: job.result() for job in piece if not job.exception()}
                for job in piece:
                    job.result()  # a refusal, once what was paid for is safe
        finally:
            self.stopping.set()
            pool.shutdown(wait=False, cancel_futures=True)

    def _label(self, prompt: str) -> Label | None:
        body = {
            "model": self.options.model,
            "messages": [{"role": "user", "content": prompt}],
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "label", "strict": True, "schema": SCHEMA},
            },
        }
        wait = 0.0
        for attempt in range(self.options.retries + 1):
            if self.stopping.wait(min(wait, LONGEST_WAIT)):
                break
            self.usage.add(retries=attempt > 0)
            wait = BACKOFF_SECONDS * 2**attempt * random.uniform(0.5, 1)
            try:
                reply = self.http.request("POST", self.url, json=body)
                if reply.status == 200:
                    return self._parse(reply.json())
                self._check(reply)
                wait = max(wait, urllib3.Retry().get_retry_after(reply) or 0)
                self.usage.last_fault = f"the endpoint answered {reply.status}"
            except urllib3.exceptions.HTTPError as error:
                self.usage.last_fault = f"the request failed ({type(error).__name__})"
            except (ValueError, LookupError, TypeError, AttributeError):
                self.usage.last_fault = "the reply was cut off, empty or not the JSON asked for"
        return None

    def _parse(self, reply: dict) -> Label:
        used = reply.get("usage") or {}
        self.usage.add(
            **{name: used.get(name, 0) for name in ("prompt_tokens", "completion_tokens")}
        )
        choice = reply["choices"][0]
        if choice.get("finish_reason") == "length":
            raise ValueError
        return Label.model_validate_json(choice["message"]["content"])

    def _check(self, reply: urllib3.BaseHTTPResponse) -> None:
        """Raise for an answer that every request would get. Its body may quote the key."""
        if reply.status in (401, 403):
            variable = self.options.api_key_variable
            raise SidpathError(f"{self.url} answered {reply.status}. Put its key in {variable}.")
        if reply.status in (404, 405) or reply.status // 100 == 3:
            raise SidpathError(
                f"{self.url} answered {reply.status}. Check label.endpoint and label.model."
            )
