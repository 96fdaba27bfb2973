"""What every request passes on its way in, and every response on its way out."""

from collections.abc import Callable

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from digest.pipeline.listen import TOO_LARGE
from digest.web import failures, recordings, summarizer_page
from digest.web.access import Access
from digest.web.uploads import MOST_REQUEST_BYTES
from digest.web.visit import Visit

_HEADERS = {
    "Cache-Control": "private, no-cache",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_POLICY = "default-src 'none'; style-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"


def guarded(app: ASGIApp, refresh: Callable[[], Access]) -> ASGIApp:
    """`refresh` takes up edits to the config, and gives the rules that now hold."""

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        request = Request(scope, receive)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                remote = " https: http:" if getattr(request.state, "remote_images", False) else ""
                policy = {"Content-Security-Policy": f"{_POLICY}; img-src 'self'{remote}"}
                MutableHeaders(scope=message).update(_HEADERS | policy)
            await send(message)

        answer = await _answer_at_once(request, await run_in_threadpool(refresh)) or app
        return await answer(scope, receive, send_with_headers)

    return guard


async def _answer_at_once(request: Request, access: Access) -> Response | None:
    if refusal := access.refusal(request.method, request.scope["path"], request.headers):
        return refusal
    # The app also counts the bytes as they stream in, but refuses a declared length without naming the limit.
    length = int(request.headers.get("content-length", 0))
    if request.scope["path"] == recordings.PATH:
        if length > recordings.MOST_BYTES:
            return failures.response(request, 413, f"The upload is refused: {TOO_LARGE}")
    elif length > MOST_REQUEST_BYTES:
        if request.scope["path"] == "/summarize":
            return await summarizer_page.refuse(Visit(request), failures.TOO_LARGE)
        return failures.response(request, 413, failures.TOO_LARGE)
    if (path := request.scope["raw_path"].decode("latin-1")) != "/" and path.endswith("/"):
        # The app's own redirect would lose the scheme and the path that a proxy serves us under.
        query = request.scope["query_string"].decode("latin-1")
        return RedirectResponse(f"{Visit(request).root}{path.strip('/')}{'?' * bool(query)}{query}", 308)
    return None
