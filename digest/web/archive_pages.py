"""The pages that show the archive."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response

from digest.model.digest import Digest
from digest.model.errors import NotFound, UsageError
from digest.render import formats
from digest.render.render_options import RenderOptions
from digest.render.wording import Wording
from digest.web.queries import Feeds, Issues, Line, Number, Period, Search
from digest.web.visit import FOLDER, TheVisit, Visit

router = APIRouter()


@router.get("/")
def latest(visit: TheVisit) -> Response:
    """Of the reader's first edition that has a digest."""
    return _latest_page(visit, [each.name for each in visit.editions] or [None])


@router.get("/digests")
def back_issues(visit: TheVisit, query: Annotated[Issues, Query()]) -> Response:
    return visit.page("digests.html", query=query, found=query.issues(visit.archive))


@router.get("/digests/{edition}.atom")
def atom(visit: TheVisit, edition: str) -> Response:
    feed = formats.atom(visit.archive.history(edition), RenderOptions.of(visit.settings, edition))
    return Response(feed, media_type="application/atom+xml")


@router.get("/digests/{edition}")
def latest_of(visit: TheVisit, edition: str) -> Response:
    if edition not in (each.name for each in visit.settings.editions):
        visit.archive.digest(edition)  # one that the config has dropped may still have some
    return _latest_page(visit, [edition])


@router.get("/digests/{edition}/{number}")
def one_digest(visit: TheVisit, edition: str, number: Number) -> Response:
    return _digest_page(visit, visit.archive.digest(edition, number), "digests")


@router.get("/search")
def search(visit: TheVisit, query: Annotated[Search, Query()]) -> Response:
    try:
        return visit.page("search.html", query=query, found=query.findings(visit.archive, fold=True))
    except UsageError as error:
        return visit.page("search.html", query=query, problem=str(error))


@router.get("/articles/{id}")
def article(visit: TheVisit, id: Number, q: Line = "", edition: Line = "", number: int = 0) -> Response:
    """`edition` and `number` name the digest that the reader comes from."""
    shown, story = visit.archive.show(id), None
    with suppress(NotFound):
        stories = visit.archive.digest(edition, number).stories if edition and number else ()
        story = next((s for s in stories if any(report.id == id for report in s.articles)), None)
    # A letter's pictures tell its sender who reads it, and when.
    pictures = visit.state.remote_images = visit.settings.images and shown.article.kind != "newsletter"
    return visit.page(
        "article.html", pictures=pictures, shown=shown, q=q, story=story, taps=visit.buttons([id])
    )


@router.get("/articles/{id}/explain")
def explain(visit: TheVisit, id: Number) -> Response:
    return visit.page("explain.html", found=visit.archive.explain(id))


@router.get("/topics")
def topics(visit: TheVisit, query: Annotated[Period, Query()]) -> Response:
    try:
        return visit.page("topics.html", query=query, trends=query.trends(visit.archive))
    except UsageError as error:
        return visit.page("topics.html", query=query, problem=str(error))


@router.get("/status")
def status(visit: TheVisit, query: Annotated[Feeds, Query()]) -> Response:
    found, today = visit.archive.status(), datetime.now(visit.settings.timezone)
    activity = list(map(sum, zip(*(feed.activity for feed in found.feeds), strict=True)))
    days = [today - timedelta(days=ago) for ago in reversed(range(len(activity)))]
    return visit.page(
        "status.html", query=query, found=found, feeds=query.among(found.feeds), activity=activity, days=days
    )


@router.get("/api")
def api_guide(visit: TheVisit) -> Response:
    visit.language = "en"
    return visit.page("api.html")


@router.get("/style.css")
def stylesheet(visit: TheVisit) -> Response:
    shared = formats.stylesheet(RenderOptions(visit.settings.templates))
    return Response(shared.encode() + (FOLDER / "web.css").read_bytes(), media_type="text/css")


@router.get("/icon.svg")
def icon() -> Response:
    return Response((FOLDER / "icon.svg").read_bytes(), media_type="image/svg+xml")


def _latest_page(visit: Visit, editions: Sequence[str | None]) -> Response:
    for edition in editions:
        with suppress(NotFound):
            return _digest_page(visit, visit.archive.digest(edition), "latest")
    visit.enter(editions[0])
    return visit.page("welcome.html", edition=editions[0])


def _digest_page(visit: Visit, digest: Digest, tab: str) -> Response:
    visit.enter(digest.edition)
    visit.state.remote_images = visit.settings.images
    taps = visit.buttons(story.lead.id for story in digest.stories if story.summary)
    look = RenderOptions(visit.settings.templates, visit.root, buttons=taps, say=Wording(visit.language))
    source = urlencode({"edition": digest.edition, "number": digest.number})
    body = formats.fragment(digest, look, article_link=lambda id_: f"{visit.root}articles/{id_}?{source}")
    (newest,) = visit.archive.digests(digest.edition, limit=1)
    around = visit.archive.digests(digest.edition, limit=3, offset=newest.number - digest.number - 1)
    beside = {issue.number - digest.number: issue for issue in around}
    return visit.page("digest.html", digest=digest, body=body, beside=beside, tab=tab)
