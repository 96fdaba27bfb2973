"""The pages that show the archive."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from digest.archive.archive import Archive
from digest.model.digest import Digest
from digest.model.errors import NotFound, UsageError
from digest.render import formats
from digest.render.render_options import RenderOptions
from digest.render.wording import Wording
from digest.web.queries import Feeds, Issues, Line, Number, Period, Search, TheArchive
from digest.web.reader_pages import buttons
from digest.web.rendering import FOLDER, page, root

router = APIRouter()


@router.get("/")
def latest(request: Request, archive: TheArchive, reader: Line = "") -> Response:
    """Of the reader's first edition that has a digest."""
    names = [
        each.name
        for each in archive.settings.editions
        if not reader or each.reader == archive.settings.reader(reader)
    ]
    return _latest_page(request, archive, names or [None])


@router.get("/digests")
def back_issues(request: Request, archive: TheArchive, query: Annotated[Issues, Query()]) -> Response:
    return page(request, "digests.html", query=query, found=query.issues(archive))


@router.get("/digests/{edition}.atom")
def atom(archive: TheArchive, edition: str) -> Response:
    feed = formats.atom(archive.history(edition), RenderOptions.of(archive.settings, edition))
    return Response(feed, media_type="application/atom+xml")


@router.get("/digests/{edition}")
def latest_of(request: Request, archive: TheArchive, edition: str) -> Response:
    if edition not in (each.name for each in archive.settings.editions):
        archive.digest(edition)  # one that the config has dropped may still have some
    return _latest_page(request, archive, [edition])


@router.get("/digests/{edition}/{number}")
def one_digest(request: Request, archive: TheArchive, edition: str, number: Number) -> Response:
    return _digest_page(request, archive, archive.digest(edition, number), "digests")


@router.get("/search")
def search(request: Request, archive: TheArchive, query: Annotated[Search, Query()]) -> Response:
    try:
        return page(request, "search.html", query=query, found=query.findings(archive, fold=True))
    except UsageError as error:
        return page(request, "search.html", status=400, query=query, problem=str(error))


@router.get("/articles/{id}")
def article(
    request: Request,
    archive: TheArchive,
    id: Number,
    q: Line = "",
    edition: Line = "",
    number: int = 0,
    reader: Line = "",
) -> Response:
    """`edition` and `number` name the digest that the reader comes from."""
    story = None
    with suppress(NotFound):
        stories = archive.digest(edition, number).stories if edition and number else ()
        story = next((s for s in stories if any(report.id == id for report in s.articles)), None)
    shown, reader = archive.show(id), archive.settings.reader(reader or _reader_of(archive, edition))
    taps = buttons(request, reader, [id])
    # A letter's pictures tell its sender who reads it, and when.
    pictures = request.state.remote_images = archive.settings.images and shown.article.kind != "newsletter"
    return page(
        request, "article.html", pictures=pictures, shown=shown, q=q, story=story, reader=reader, taps=taps
    )


@router.get("/articles/{id}/explain")
def explain(request: Request, archive: TheArchive, id: Number) -> Response:
    return page(request, "explain.html", found=archive.explain(id))


@router.get("/topics")
def topics(request: Request, archive: TheArchive, query: Annotated[Period, Query()]) -> Response:
    try:
        return page(request, "topics.html", query=query, trends=query.trends(archive))
    except UsageError as error:
        return page(request, "topics.html", status=400, query=query, problem=str(error))


@router.get("/status")
def status(request: Request, archive: TheArchive, query: Annotated[Feeds, Query()]) -> Response:
    found = archive.status()
    activity = [sum(day) for day in zip(*(feed.activity for feed in found.feeds), strict=True)]
    today = datetime.now(archive.settings.timezone)
    return page(
        request,
        "status.html",
        query=query,
        found=found,
        feeds=query.among(found.feeds),
        healths=Counter(feed.health for feed in found.feeds),
        activity=activity,
        days=[today - timedelta(days=ago) for ago in reversed(range(len(activity)))],
    )


@router.get("/api")
def api_guide(request: Request) -> Response:
    request.state.language = "en"
    return page(request, "api.html", description=request.app.openapi())


@router.get("/style.css")
def stylesheet(archive: TheArchive) -> Response:
    shared = formats.stylesheet(RenderOptions(archive.settings.templates))
    return Response(shared.encode() + (FOLDER / "web.css").read_bytes(), media_type="text/css")


@router.get("/icon.svg")
def icon() -> Response:
    return Response((FOLDER / "icon.svg").read_bytes(), media_type="image/svg+xml")


def _latest_page(request: Request, archive: Archive, editions: Sequence[str | None]) -> Response:
    for edition in editions:
        with suppress(NotFound):
            return _digest_page(request, archive, archive.digest(edition), "latest")
    return page(request, "welcome.html", edition=editions[0], reader=_reader_of(archive, editions[0]))


def _digest_page(request: Request, archive: Archive, digest: Digest, tab: str) -> Response:
    request.state.language = archive.settings.language(digest.edition)
    request.state.remote_images = archive.settings.images
    reader, articles = _reader_of(archive, digest.edition), f"{root(request)}articles"
    taps = buttons(request, reader, (s.articles[0].id for s in digest.stories if s.is_told))
    say = Wording(request.state.language)
    look = RenderOptions(archive.settings.templates, buttons=taps, say=say)
    source = urlencode({"edition": digest.edition, "number": digest.number})
    body = formats.fragment(digest, look, article_link=lambda id_: f"{articles}/{id_}?{source}")
    (newest,) = archive.digests(digest.edition, limit=1)
    around = archive.digests(digest.edition, limit=3, offset=newest.number - digest.number - 1)
    beside = {issue.number - digest.number: issue for issue in around}
    return page(request, "digest.html", digest=digest, body=body, beside=beside, tab=tab, reader=reader)


def _reader_of(archive: Archive, edition: str | None) -> str:
    own = (each.reader for each in archive.settings.editions if each.name == edition)
    return next(own, archive.settings.reader())
