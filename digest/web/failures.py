"""Errors as a page for people, or as JSON for programs."""

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from digest.model.errors import DigestError, NotFound, Unreadable, UsageError
from digest.text.clean import one_line
from digest.web.uploads import MEGABYTES
from digest.web.visit import Visit

TOO_LARGE = f"The upload is over the limit of {MEGABYTES} MB. Split it into smaller files."
_MESSAGES = {
    404: "There is nothing at this address. Check its spelling.",
    405: "This address does not take that kind of request.",
    413: TOO_LARGE,
}


async def handle(request: Request, error: Exception) -> Response:
    answer = response(request, *_explained(error))
    if isinstance(error, HTTPException):
        answer.headers.update(error.headers or {})
    return answer


def response(request: Request, status: int, message: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return JSONResponse({"error": one_line(message)}, status)
    return Visit(request).page("failure.html", status=status, problem=one_line(message))


def _explained(error: Exception) -> tuple[int, str]:
    match error:
        case NotFound():
            return 404, str(error)
        case UsageError() | Unreadable():
            return 400, str(error)
        case DigestError():
            return 503, str(error)
        case RequestValidationError():
            return 400, " ".join(f"{each['loc'][-1]}: {each['msg']}." for each in error.errors())
        case HTTPException():
            return error.status_code, _MESSAGES.get(error.status_code, error.detail)
    return 500, "This is a fault in Digest. The server's log has the cause; please report it."
