"""Real servers on loopback, for the length of a test."""

import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import urllib3
from prometheus_client.parser import text_string_to_metric_families


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(check, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def running(command, port):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(list(map(str, command)), **quiet) as process:
        try:
            eventually(lambda: process.poll() is not None or listening(port))
            assert process.poll() is None, f"{command[0]} did not start"
            yield process
        finally:
            process.kill()


class Client:
    def __init__(self, port, process):
        self.url, self.process = f"http://127.0.0.1:{port}", process
        self.http = urllib3.PoolManager(maxsize=64, retries=False)

    def get(self, path, **settings):
        return self.http.request("GET", self.url + path, **settings)

    def post(self, call, headers=None, **body):
        return self.http.request("POST", f"{self.url}/v1/{call}", json=body, headers=headers)

    def ids(self, call, **body):
        return [item["item_id"] for item in self.post(call, **body).json()["items"]]

    def metric(self, name):
        families = text_string_to_metric_families(self.get("/metrics").data.decode())
        return sum(
            s.value for f in families for s in f.samples if s.name == f"sidpath_serve_{name}"
        )


@contextmanager
def serving(store, *flags):
    port = free_port()
    command = ["serve", f"--store={store}", f"--port={port}", "--poll-seconds=0.05", *flags]
    with running([sys.executable, "-m", "sidpath", *command], port) as process:
        yield Client(port, process)
