"""What programs ask about the server itself: `/healthz`, `/openapi.json` and `/metrics`."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from digest.archive.archive import Archive
from digest.model.errors import DigestError
from digest.web.queries import TheArchive

log = logging.getLogger(__name__)

router = APIRouter()


@router.api_route("/healthz", methods=["GET", "HEAD"])
def health(archive: TheArchive) -> Response:
    """Open to all, so it names no edition, path or server."""
    try:
        return PlainTextResponse("stalled\n", 503) if archive.stalled() else PlainTextResponse("ok\n")
    except DigestError as error:
        log.error("%s", error)
        return PlainTextResponse("database failed\n", 503)


@router.get("/openapi.json")
def description(request: Request, archive: TheArchive) -> Response:
    """Without a `public_url`, the server is wherever this was fetched from."""
    web, schema = archive.settings.web, request.app.openapi()
    login = {"type": "http", "scheme": "basic", "description": "Any user name, and the [web] password."}
    return JSONResponse(
        schema
        | {
            "servers": [{"url": (web.public_url or ".").rstrip("/")}],
            "components": schema["components"] | {"securitySchemes": {"login": login}},
            "security": [{"login": []}] if web.secret else [],
        }
    )


@router.get("/metrics")
def metrics(archive: TheArchive) -> Response:
    return Response(generate_latest(_Figures(archive)), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@dataclass
class _Figures:
    archive: Archive

    def collect(self) -> Iterator[Metric]:
        of = self.archive.counters()
        made = {edition: time.timestamp() for edition, time in of.last_digests.items()}
        yield GaugeMetricFamily("digest_articles", "Stored articles.", of.articles)
        yield GaugeMetricFamily("digest_unread_articles", "Articles that wait to be read.", of.unread)
        yield GaugeMetricFamily("digest_due_hosts", "Hosts with work that is due.", of.due_hosts)
        for kind, name, meaning, label, values in (
            (CounterMetricFamily, "digest_polls", "Polls of feeds.", "outcome", of.polls),
            (GaugeMetricFamily, "digest_deliveries", "Stored deliveries.", "state", of.deliveries),
            (
                GaugeMetricFamily,
                "digest_last_digest_timestamp_seconds",
                "When the last digest was made.",
                "edition",
                made,
            ),
        ):
            family = kind(name, meaning, labels=[label])
            for key, value in values.items():
                family.add_metric([key], value)
            yield family
