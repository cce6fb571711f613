"""A loopback chat-completions endpoint whose faults a test can script."""

import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, finish="stop"):
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish}
    return 200, {}, {"choices": [choice], "usage": {"prompt_tokens": 7, "completion_tokens": 3}}


def echo(prompt):
    """A label made of the text that the prompt ends with."""
    text = prompt.strip().splitlines()[-1].split(":", 1)[-1].strip(' "')
    fields = {"reasoning": "So it says.", "category": text, "keywords": text.split()[:2]}
    return completion(json.dumps({**fields, "description": f"A {text}"}))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(
            {"path": self.path, "at": time.monotonic(), **self.headers, **body}
        )
        status, headers, reply = self.server.answer(body["messages"][0]["content"])
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64


@contextmanager
def serving_llm(answer=echo):
    with Server(("127.0.0.1", 0), Handler) as server:
        server.answer, server.requests = answer, []
        server.url = f"http://127.0.0.1:{server.server_port}/v1"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
