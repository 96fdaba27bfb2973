"""Asking a server that speaks OpenAI's chat API."""

import asyncio
import json
import logging
from contextlib import suppress
from typing import Any

import aiohttp

from digest.fetch import causes
from digest.fetch.headers import USER_AGENT, retry_after
from digest.model.clock import system_clock
from digest.model.document import LanguageModel
from digest.model.errors import FetchFailed
from digest.text.clean import one_line, shorten
from digest.tls import tls_context

log = logging.getLogger(__name__)

_MOST_BYTES = 1_000_000
_TOKENS_WITH_THOUGHTS = 4000
_NO_THOUGHTS = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}


class Chat:
    """The address is the user's own, so it may be private. Redirects are not followed."""

    def __init__(self, model: LanguageModel) -> None:
        self._model, self._form, self.has_answered = model, 0, False
        address, mark, query = model.url.partition("?")  # Azure's has a query
        self._url = f"{address.rstrip('/').removesuffix('/chat/completions')}/chat/completions{mark}{query}"
        login = {"Authorization": f"Bearer {model.key}", "api-key": model.key} if model.key else {}
        self._headers = {"User-Agent": USER_AGENT, **login}

    async def ask(self, instructions: str, text: str, most_tokens: int) -> str:
        """The answer, without the model's thoughts. It is empty if it was cut off.

        A `lasting` or `passing` failure is this text's alone, and any other the server's.
        """
        messages = [{"role": "system", "content": instructions}, {"role": "user", "content": text}]
        # Some models think all the same, and OpenAI's refuse these options. The form that works is kept.
        forms: list[dict[str, Any]] = [
            {"temperature": 0, "max_tokens": most_tokens, **_NO_THOUGHTS},
            {"temperature": 0, "max_tokens": _TOKENS_WITH_THOUGHTS},
            {},
        ]
        for form in range(self._form, len(forms)):
            status, body = await self._post({"model": self._model.name, "messages": messages, **forms[form]})
            if status == 200:
                if (answer := _content(body)) is not None:
                    self._form = form
                    return answer
                if form:
                    return ""
            elif status not in (400, 413, 422):
                raise FetchFailed(self._refusal(status, body), "passing" if status >= 500 else "unreachable")
        raise FetchFailed(self._refusal(status, body), "lasting")

    async def _post(self, request: dict[str, Any]) -> tuple[int, bytes]:
        """Waits while the server is busy or loading, so the caller must limit the time."""
        wait = 1.0
        while True:
            try:
                async with aiohttp.request(
                    "POST",
                    self._url,
                    json=request,
                    headers=self._headers,
                    allow_redirects=False,
                    ssl=tls_context(),
                    timeout=aiohttp.ClientTimeout(),
                ) as answer:
                    body = b""
                    while len(body) < _MOST_BYTES and (chunk := await answer.content.read(_MOST_BYTES)):
                        body += chunk
            except (aiohttp.ClientError, OSError, ValueError) as error:
                failure = causes.of_error(error)
                raise FetchFailed(str(failure).replace("site", "server"), failure.kind) from None
            if answer.status not in (429, 503):
                return answer.status, body
            log.info("Waiting for the language model: %s", self._refusal(answer.status, body))
            until = retry_after(answer.headers, now := system_clock())
            await asyncio.sleep((until - now).total_seconds() if until else (wait := min(2 * wait, 10)))

    def _refusal(self, status: int, body: bytes) -> str:
        words: Any = body.decode(errors="replace")
        with suppress(ValueError, LookupError, TypeError, RecursionError):
            words = json.loads(words)["error"]
            words = words["message"]
        said = one_line(str(words)).replace(self._model.key or "\0", "…")
        return f"the server answered {status}: {shorten(said, 300)}".rstrip(".: ")


def _content(body: bytes) -> str | None:
    """None if the model ran out of tokens while it thought."""
    try:
        choice = json.loads(body)["choices"][0]
        content = choice["message"].get("content") or ""
        answer: str = content.rpartition("</think>")[2].partition("<think>")[0].strip()
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise FetchFailed("its answer is not that of a chat API", "passing") from None
    if choice.get("finish_reason") != "length":
        return answer
    return "" if answer else None
