"""Who may see the pages."""

import logging
from base64 import b64decode
from collections.abc import Mapping
from hmac import compare_digest
from ipaddress import ip_address

from starlette.responses import PlainTextResponse

from digest.model.errors import UsageError
from digest.settings import Web
from digest.text.addresses import origin

log = logging.getLogger(__name__)

_SET_PASSWORD = "Set `password` under [web] in the config, or DIGEST_WEB__PASSWORD."
_LOGIN = {"WWW-Authenticate": 'Basic realm="Digest", charset="UTF-8"'}
_PROXY_HEADERS = ("forwarded", "x-forwarded-for", "x-real-ip")


class Access:
    """The rules for a server that listens on `host`. They follow the config, but never into the open."""

    def __init__(self, host: str, web: Web) -> None:
        if danger := _danger(host, web):
            raise UsageError(f"{danger} {_SET_PASSWORD}")
        self._host, self._web, self._seen = host, web, web

    def follow(self, web: Web) -> None:
        if web is self._seen:
            return
        self._seen = web
        if danger := _danger(self._host, web):
            log.error("%s Going on with the earlier [web] settings.", danger)
        else:
            self._web = web

    def refusal(self, method: str, path: str, headers: Mapping[str, str]) -> PlainTextResponse | None:
        """Why a request gets no answer, if it gets none. As text, for the stylesheet gets none either."""
        password, name = self._web.secret, headers.get("host", "")
        if not name.endswith("]"):
            name = name.rsplit(":", 1)[0]
        if not self._answers_to(name.strip("[]").lower()):
            return PlainTextResponse("Digest does not go by this host name. Set it as [web] public_url.", 400)
        if path == "/healthz":
            return None
        offered = _offered(headers.get("authorization", ""))
        # The routes of a mail's links check the signature, which stands in for the password.
        is_signed = path.startswith("/tap/") and path.count("/") == 5
        if password and not is_signed and not compare_digest(offered, password.encode()):
            return PlainTextResponse("Log in with any user name and the [web] password.", 401, _LOGIN)
        if not password and any(name in headers for name in _PROXY_HEADERS):
            return PlainTextResponse(f"Behind a proxy, the pages need a password. {_SET_PASSWORD}", 403)
        if method not in ("GET", "HEAD") and self._is_cross_site(headers):
            return PlainTextResponse(
                "This form was sent from another site. Use the one on Digest's own page.", 403
            )
        return None

    def _answers_to(self, name: str) -> bool:
        # On a network the server has names that we cannot know, as in a container. A site that points its
        # own name at us gains nothing there, since browsers keep a login for one name alone.
        return not _is_loopback(self._host) or _is_loopback(name) or name == _public_name(self._web)

    def _is_cross_site(self, headers: Mapping[str, str]) -> bool:
        if site := headers.get("sec-fetch-site"):
            return site not in ("same-origin", "none")
        # Over plain HTTP browsers send only the origin, and programs send neither.
        if (sender := headers.get("origin")) is None:
            return False
        public = f"{self._web.public_url}/".lower()
        return sender.partition("://")[2] != headers.get("host") and not public.startswith(f"{sender}/")


def _danger(host: str, web: Web) -> str | None:
    """How others could read the archive, if they could."""
    if web.secret:
        return None
    if not _is_loopback(host):
        return f"On {host}, other machines could read the archive without a password."
    if (name := _public_name(web)) and not _is_loopback(name):
        return f"Through public_url, anyone who reaches {name} could read the archive without a password."
    return None


def _public_name(web: Web) -> str | None:
    return origin(web.public_url)[0] if web.public_url else None


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name.lower().removesuffix(".").rpartition(".")[2] == "localhost"


def _offered(authorization: str) -> bytes:
    """The password of a Basic login."""
    scheme, _, login = authorization.partition(" ")
    try:
        return b64decode(login).partition(b":")[2] if scheme.lower() == "basic" else b""
    except ValueError:
        return b""
