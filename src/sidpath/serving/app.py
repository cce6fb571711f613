"""The HTTP calls."""

import asyncio
import os
import secrets
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import Annotated, Any

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect
from starlette.types import Receive, Scope, Send

from sidpath import __version__
from sidpath.errors import InputError
from sidpath.release.store import Store
from sidpath.serving import schemas
from sidpath.serving.batcher import Batcher
from sidpath.serving.browsing import Browser
from sidpath.serving.follower import Follower
from sidpath.serving.metrics import Metrics
from sidpath.serving.options import MOST_BYTES, MOST_LETTERS, TOKEN, ServeOptions

PROBLEMS: dict[int | str, dict[str, Any]] = {
    status: {"model": schemas.Problem, "description": about}
    for status, about in {
        400: "The release cannot answer this, as with an unknown category.",
        401: "The bearer token is missing or wrong.",
        413: f"The body is over {MOST_BYTES:,} bytes.",
        422: "The request is malformed, or past a limit.",
        429: "Too many requests are waiting.",
        503: "The request waited too long.",
    }.items()
}
PAGE = {
    "/": ("page.html", "text/html"),
    "/page.js": ("page.js", "text/javascript"),
    "/page.css": ("page.css", "text/css"),
}
POLICY = {"Content-Security-Policy": "default-src 'self'; img-src data:; frame-ancestors 'none'"}


class App(FastAPI):
    """The two busy calls skip the framework's layers, which cost a tenth of a request."""

    direct: dict[str, Callable[[Request], Awaitable[Response]]]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "POST" and (handle := self.direct.get(scope["path"])):
            await (await handle(Request(scope, receive)))(scope, receive, send)
        else:
            await super().__call__(scope, receive, send)


def build_app(store: Store, options: ServeOptions) -> App:
    """Returns once a release is loaded and warm."""
    metrics = Metrics()
    follower = Follower(store, options, metrics)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        following = asyncio.create_task(follower.run())
        yield
        following.cancel()

    app = App(title="sidpath", version=__version__, lifespan=lifespan, redoc_url=None)
    app.state.follower = follower
    app.include_router(calls := _calls(follower, Batcher(follower, options, metrics), metrics))
    posts = [it for it in calls.routes if isinstance(it, APIRoute) and it.methods == {"POST"}]
    app.direct = {route.path: route.get_route_handler() for route in posts}

    @app.get("/healthz")
    @app.get("/readyz")
    async def health() -> dict[str, str]:
        """The server listens only while it has a release to answer from."""
        return {"status": "ok", "release": follower.served.release.id}

    @app.get("/metrics", response_class=Response)
    async def scrape() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    async def page(request: Request) -> Response:
        name, kind = PAGE[request.scope["route"].path]
        content = (files("sidpath.serving") / "templates" / name).read_bytes()
        return Response(content, media_type=kind, headers=POLICY)

    for path in PAGE:
        app.add_api_route(path, page, include_in_schema=False)
    return app


def _calls(follower: Follower, batcher: Batcher, metrics: Metrics) -> APIRouter:
    token = os.environ.get(TOKEN, "").strip()
    router = APIRouter(
        prefix="/v1",
        responses=PROBLEMS,
        route_class=_route_class(token, metrics),
        dependencies=[Depends(HTTPBearer(auto_error=False))] if token else [],
    )

    @router.post("/recommend", response_model=schemas.Results)
    async def recommend(body: schemas.RecommendRequest) -> Any:
        """The best items after a history."""
        return await batcher.ask(body)

    @router.post("/search", response_model=schemas.Results)
    async def search(body: schemas.SearchRequest) -> Any:
        """The best items for a query."""
        return await batcher.ask(body)

    @router.get("/release", response_model=schemas.About)
    async def release() -> Any:
        """What is being served."""
        served = follower.served.release
        about = {"release": served.id, "task": served.task, "metrics": served.metrics}
        return about | {"items": served.items, "patches": len(follower.served.patches)}

    @router.get("/tree", response_model=schemas.Branch)
    async def tree(
        prefix: Annotated[str, Query(pattern=r"^([0-9]{1,6}(-[0-9]{1,6}){0,15})?$")] = "",
        offset: Annotated[int, Query(ge=0, le=2**31)] = 0,
    ) -> Any:
        """A node of the trie, such as `3-17`, with its children and some of its items."""
        return Browser(follower.served.release).branch(prefix, offset)

    @router.get("/items", response_model=list[schemas.Item])
    async def items(text: Annotated[str, Query(max_length=MOST_LETTERS // 10)] = "") -> Any:
        """Some items whose title holds the text, or whose id it is."""
        return Browser(follower.served.release).find(text)

    return router


def _route_class(token: str, metrics: Metrics) -> type[APIRoute]:
    class Guarded(APIRoute):
        """Checks the token before reading a body, bounds that, and counts every answer."""

        def get_route_handler(self) -> Callable[[Request], Any]:
            usual: Callable[[Request], Awaitable[Response]] = super().get_route_handler()
            model, latency = (
                self.endpoint.__annotations__.get("body"),
                metrics.latency.labels(self.name),
            )

            async def answer(request: Request) -> Response:
                if token:
                    _check_token(request, token)
                if not model:
                    return await usual(request)
                # Faster than FastAPI's own way: pydantic reads the JSON, the endpoint writes it.
                results = await self.endpoint(model.model_validate_json(await _body(request)))
                return Response(results, media_type="application/json")

            async def handle(request: Request) -> Response:
                started, status = time.perf_counter(), 500
                try:
                    response = await answer(request)
                    status = response.status_code
                except (
                    HTTPException,
                    ValidationError,
                    RequestValidationError,
                    InputError,
                    ClientDisconnect,
                ) as error:
                    response = _problem(error)
                    status = response.status_code
                finally:
                    latency.observe(time.perf_counter() - started)
                    metrics.requests.labels(self.name, status).inc()
                return response

            return handle

    return Guarded


def _check_token(request: Request, token: str) -> None:
    scheme, _, given = request.headers.get("authorization", "").partition(" ")
    if not (secrets.compare_digest(given.encode(), token.encode()) and scheme.lower() == "bearer"):
        raise HTTPException(401, "Give the bearer token.", {"WWW-Authenticate": "Bearer"})


async def _body(request: Request) -> bytes:
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > MOST_BYTES:
            raise HTTPException(413, f"The body is over {MOST_BYTES:,} bytes.")
    return body


def _problem(error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"detail": error.detail}, error.status_code, error.headers)
    if isinstance(error, ValidationError | RequestValidationError):
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))[:200] or "body"
        return _json({"detail": f"{place}: {fault['msg']}."}, 422)
    return _json({"detail": str(error)}, 400)


def _json(content: Any, status: int = 200, headers: Any = None) -> Response:
    return Response(to_json(content), status, headers, "application/json")
