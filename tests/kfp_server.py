"""A loopback stand-in for the Pipelines API, which checks requests against its swagger file."""

import email
import json
import re
import threading
import uuid
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import jsonschema
import yaml
from google.protobuf.json_format import ParseDict
from kfp.pipeline_spec.pipeline_spec_pb2 import PipelineSpec, PlatformSpec

KINDS = {"recurringruns": "recurringRuns", "versions": "pipeline_versions"}
IDS = {"recurringRuns": "recurring_run_id"}


def strict(schema):
    """Unknown fields are refused. Protobuf's JSON takes an int64 as a number too."""
    if isinstance(schema, dict):
        schema = {key: strict(value) for key, value in schema.items()}
        if schema.get("format") == "int64":
            schema["type"] = ["string", "integer"]
        if "properties" in schema and "type" in schema:
            schema.setdefault("additionalProperties", False)
    return schema


class Handler(BaseHTTPRequestHandler):
    def handle_any(self):
        url = urlsplit(self.path)
        query = dict(parse_qsl(url.query))
        raw = self.rfile.read(int(self.headers["Content-Length"] or 0))
        body = json.loads(raw) if raw and "json" in self.headers["Content-Type"] else {}
        try:
            self.check(url.path, query, body)
            status, reply = 200, self.answer(url.path.split("/")[3:], query, body, raw)
        except Exception as error:
            status, reply = 400, {"message": repr(error)}
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(reply).encode())

    do_GET = do_POST = do_DELETE = handle_any

    def check(self, path, query, body):
        if swagger := self.server.swagger:
            operation = next(
                methods[self.command.lower()]
                for pattern, methods in swagger["paths"].items()
                if re.fullmatch(re.sub(r"\{\w+\}", "[^/:]+", pattern), path)
                and self.command.lower() in methods
            )
            parameters = operation.get("parameters", [])
            assert set(query) <= {parameter["name"] for parameter in parameters}, query
            for schema in (
                parameter["schema"] for parameter in parameters if parameter["in"] == "body"
            ):
                definitions = strict(swagger["definitions"])
                # The swagger file types protobuf's free-form Value as an object.
                definitions["v2beta1RuntimeConfig"]["properties"]["parameters"] = {"type": "object"}
                jsonschema.Draft4Validator({**schema, "definitions": definitions}).validate(body)

    def answer(self, path, query, body, raw):
        held, (name, _, verb) = self.server.held, path[-1].partition(":")
        if name == "healthz":
            return {"multi_user": False}
        if name in ("upload", "upload_version"):
            return self.upload(query, raw)
        if len(path) == 2:
            kind = KINDS.get(path[0], path[0])
            if self.command == "DELETE":
                return held[kind].pop(name) and {}
            if kind == "runs":
                held[kind][name]["state"] = next(self.server.states)
            return held[kind][name].update(mode=verb.upper()) or {} if verb else held[kind][name]
        kind = KINDS.get(name, name)
        if self.command == "POST":
            return self.create(kind, body)
        wanted = {
            p["key"]: p["stringValue"]
            for p in json.loads(query.get("filter", "{}")).get("predicates", [])
        }
        return {kind: [thing for thing in held[kind].values() if wanted.items() <= thing.items()]}

    def upload(self, query, raw):
        form = email.message_from_bytes(
            f"Content-Type: {self.headers['Content-Type']}\n\n".encode() + raw
        )
        spec, platform = yaml.safe_load_all(form.get_payload(0).get_payload(decode=True))
        ParseDict(spec, PipelineSpec())
        ParseDict(platform, PlatformSpec())
        named = {"display_name": query["name"]}
        if "pipelineid" in query:
            return self.create("pipeline_versions", {**named, "pipeline_id": query["pipelineid"]})
        return self.create("pipelines", named)

    def create(self, kind, thing):
        key = uuid.uuid4().hex
        self.server.held[kind][key] = {**thing, IDS.get(kind, f"{kind[:-1]}_id"): key}
        return self.server.held[kind][key]

    def log_message(self, *_):
        pass


@contextmanager
def serving_kfp(swagger):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.swagger, server.held = swagger, defaultdict(dict)
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
