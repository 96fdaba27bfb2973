"""Why a request failed, in plain words."""

import aiohttp

from digest.fetch.guard import PrivateAddress
from digest.model.errors import FetchFailed

TIMED_OUT = "there was no whole answer within"
SITE_SILENT = "the site has stopped answering"
"""The cause for a request that was not made, because too many before it had hung."""

_MEANINGS = {
    401: "the site wants a login",
    403: "the site refuses us",
    404: "there is nothing at this address",
    407: "the proxy wants a login",
    410: "the site says that it is gone for good",
    429: "the site asks for fewer requests",
}


def of_status(status: int, *, detour: bool) -> FetchFailed:
    """A 410 says nothing of the address that we asked for if a temporary `detour` led to it."""
    gone = status == 410 and not detour
    passing = status >= 500 or status in (407, 408, 425, 429)
    usual = "the site has a fault of its own" if status >= 500 else "the site gave an unexpected answer"
    cause = f"{_MEANINGS.get(status, usual)} ({status})"
    return FetchFailed(cause, "gone" if gone else "passing" if passing else "lasting")


def of_error(error: Exception) -> FetchFailed:
    match error:
        case PrivateAddress() | aiohttp.ClientConnectorError(os_error=PrivateAddress()):
            return FetchFailed("it leads to a private address that the config does not name", "lasting")
        case aiohttp.ClientConnectorCertificateError():
            reason = getattr(error.certificate_error, "verify_message", "unknown reason")
            return FetchFailed(f"the site's certificate is not valid ({reason})", "passing")
        case aiohttp.ClientSSLError():
            return FetchFailed("no secure connection could be made", "passing")
        case aiohttp.ClientProxyConnectionError() | aiohttp.ClientHttpProxyError():
            return FetchFailed("the proxy cannot be reached, or cannot reach the site", "unreachable")
        case aiohttp.ClientConnectorDNSError():
            return FetchFailed("the site's name cannot be looked up", "unreachable")
        case aiohttp.ClientConnectorError(os_error=ConnectionRefusedError()):
            return FetchFailed("the site refuses connections", "unreachable")
        case aiohttp.ClientConnectorError():
            return FetchFailed("the site cannot be reached", "unreachable")
        case ValueError():
            return FetchFailed("it leads to an address that is not valid", "lasting")
    return FetchFailed("the site's answer broke off or was garbled", "passing")
