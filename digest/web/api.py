"""The JSON API."""

from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, File, Query, Response
from fastapi.responses import JSONResponse

from digest.archive import short_records
from digest.archive.archive import Archive
from digest.archive.export import record, shown_record
from digest.archive.results import Trends
from digest.manage.reader import Reader
from digest.model.digest import Digest
from digest.model.taste import Reaction, Taste
from digest.render import formats
from digest.web import shapes, uploads
from digest.web.queries import ApiSearch, Feeds, Issues, Line, Number, Period, Short, TheArchive, Who
from digest.web.upload_jobs import Summarized, of_text
from digest.web.visit import TheVisit

router = APIRouter(
    prefix="/api",
    responses={"4XX": {"model": shapes.Failure}, 503: {"model": shapes.Failure}},
    generate_unique_id_function=lambda route: route.name,
)


@router.get("/search", response_model=shapes.HitsJson | shapes.ShortJson)
def search(archive: TheArchive, query: Annotated[ApiSearch, Query()]) -> Response:
    """Find articles. Filters alone list the newest."""
    found = query.findings(archive, fold=query.fold)
    if query.short:
        return JSONResponse(short_records.findings(found))
    hits = [
        record(hit)
        | {"excerpt": hit.excerpt, "partial": hit.partial, "others": [each.id for each in hit.others]}
        for hit in found.hits
    ]
    return JSONResponse(
        {"hits": hits, "more": found.more, "total": found.total, "suggestion": found.suggestion}
    )


@router.get("/articles/{id}", response_model=shapes.ArticleJson | shapes.ShortJson)
def article(archive: TheArchive, id: Number, short: Short = False) -> Response:
    """One article, with the ids of its story's other reports and of related ones."""
    return JSONResponse((short_records.article if short else shown_record)(archive.show(id)))


@router.get("/articles/{id}/timeline")
def timeline(archive: TheArchive, id: Number) -> shapes.ShortJson:
    """How the digests told an article's story and its updates, the oldest first."""
    return short_records.timeline(archive.timeline(id))


@router.get("/articles/{id}/explain")
def explain(archive: TheArchive, id: Number) -> shapes.ExplanationJson:
    """Where an article's text came from, and what each edition did with it."""
    found = archive.explain(id)
    return shapes.ExplanationJson(id=id, title=found.article.title, text=found.text, editions=found.verdicts)


@router.get("/topics")
def topics(archive: TheArchive, query: Annotated[Period, Query()]) -> Trends:
    """The top and the rising topics of a period, by default the last week."""
    return query.trends(archive)


@router.get("/digests")
def back_issues(archive: TheArchive, query: Annotated[Issues, Query()]) -> shapes.BackIssues:
    """The digests, newest first."""
    found = query.issues(archive)
    return shapes.BackIssues(digests=list(found.items), more=found.more)


@router.get("/digests/latest", response_model=dict[str, Any])
def latest_digest(archive: TheArchive, edition: Line = "", short: Short = False) -> Response:
    """The latest digest of one edition or of any, as in its JSON file."""
    return _digest(archive.digest(edition or None), short)


@router.get("/digests/{edition}/{number}", response_model=dict[str, Any])
def one_digest(archive: TheArchive, edition: str, number: Number, short: Short = False) -> Response:
    """One digest, as in its JSON file."""
    return _digest(archive.digest(edition, number), short)


@router.get("/status")
def status(archive: TheArchive, query: Annotated[Feeds, Query()]) -> shapes.PagedStatus:
    """Editions, deliveries and a page of feeds, those in trouble first."""
    found = archive.status()
    feeds = query.among(found.feeds)
    shown = replace(found, feeds=tuple(feeds.items))
    return shapes.PagedStatus(status=shown, feed_count=len(found.feeds), more=feeds.more)


@router.post("/summarize")
async def summarize(visit: TheVisit, given: shapes.TextJson) -> Summarized:
    """Summarize a text."""
    recipe = uploads.recipe(visit.settings, given.method, given.sentences, given.ratio)
    return await visit.worker.run(of_text, given.text, given.title, recipe, given.language)


@router.post("/summarize/file")
async def summarize_file(visit: TheVisit, given: Annotated[shapes.Upload, File()]) -> list[Summarized]:
    """Summarize each document in a file, in order."""
    recipe = uploads.recipe(visit.settings, given.method, given.sentences, given.ratio)
    return await uploads.summaries(visit.worker, given.file, recipe)


@router.get("/articles/{id}/reactions")
def reactions(archive: TheArchive, id: Number, reader: Who = "") -> shapes.ReactionsJson:
    """Whether the reader has liked, disliked or saved an article, or follows its story."""
    return _state(archive, archive.article(id).id, reader)


@router.post("/articles/{id}/{reaction}")
def react(archive: TheArchive, id: Number, reaction: Reaction, reader: Who = "") -> shapes.ReactionsJson:
    """Like, dislike or save an article, or follow its story."""
    Reader(archive, reader).react(reaction, [id])
    return _state(archive, id, reader)


@router.delete("/articles/{id}/{reaction}")
def undo(archive: TheArchive, id: Number, reaction: Reaction, reader: Who = "") -> shapes.ReactionsJson:
    """Take that back."""
    Reader(archive, reader).react(reaction, [id], undo=True)
    return _state(archive, id, reader)


@router.get("/following")
def following(archive: TheArchive, reader: Who = "") -> list[shapes.FollowedJson]:
    """The followed stories, with the ids of the article that was followed and of the latest report."""
    return [
        shapes.FollowedJson(
            id=each.first.id, title=each.first.title, latest=each.latest.id, reports=each.reports
        )
        for each in archive.followed(reader)
    ]


@router.get("/taste")
def taste(archive: TheArchive, reader: Who = "") -> Taste:
    """What has been learned from the reader's likes, dislikes and saves."""
    return archive.taste(reader)


@router.delete("/taste")
def forget(archive: TheArchive, query: Annotated[shapes.Forgetting, Query()]) -> shapes.ForgottenJson:
    """Unlearn one subject, category, outlet, author or word, or everything. What is saved stays."""
    return shapes.ForgottenJson(taught_by=Reader(archive, query.reader).forget(query.name, query.kind))


def _state(archive: Archive, id_: int, reader: str) -> shapes.ReactionsJson:
    done = sorted(archive.reactions([id_], reader)[id_])
    return shapes.ReactionsJson(id=id_, reader=archive.settings.reader(reader), reactions=done)


def _digest(digest: Digest, short: bool) -> Response:
    if short:
        return JSONResponse(short_records.digest(digest))
    return Response(formats.json(digest), media_type="application/json")
