"""The pages that change the config's feeds and rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Annotated, Any, Literal

from fastapi import APIRouter, File, Form, Query, Request, Response, UploadFile
from fastapi.responses import RedirectResponse
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from digest.archive.archive import Archive
from digest.manage import config_file, rule_lists, subscribing
from digest.manage.rule_lists import RuleList
from digest.model.errors import DigestError, UsageError
from digest.model.hashing import fingerprint
from digest.settings import Feed
from digest.settings.loading import load, read
from digest.text.clean import one_line
from digest.web.queries import Line, Paged, TheArchive
from digest.web.rendering import page
from digest.web.worker import Worker

router = APIRouter()

LIST_MEGABYTES = 5


@dataclass(slots=True)
class Removals:
    """What the pages removed last. The config before and after may hold secrets, so no page gets it."""

    handle: int | None = None
    name: str = ""
    texts: tuple[str, str] = field(default=("", ""), repr=False)
    _turn: Lock = field(default_factory=Lock)

    def remove(self, config: Path, handle: int, removal: Callable[[], str]) -> None:
        """`removal` returns the name of what went. The second request of a double tap does nothing."""
        with self._turn:
            if (handle, before := read(config)) != (self.handle, self.texts[1]):
                self.name, self.handle, self.texts = removal(), handle, (before, read(config))

    def undo(self, config: Path, handle: int) -> None:
        with self._turn:
            if handle != self.handle:
                raise UsageError("Only the last removal can be undone. Add it again.")
            config_file.restore(config, *self.texts)


class _FeedsQuery(Paged):
    find: Line = ""
    added: int | None = None
    removed: int | None = None


class _FeedForm(BaseModel):
    """`feed` is a fingerprint, because the address may hold a token."""

    action: Literal["add", "import", "section", "pause", "resume", "remove"]
    feed: int = 0
    address: Line = ""
    section: Line = ""
    file: UploadFile | None = None


class _RuleForm(BaseModel):
    rule: Line
    into: RuleList | None = None
    out_of: RuleList | None = None


class _UndoForm(BaseModel):
    removed: int
    back: Literal["feeds", "rules"]


@router.get("/feeds")
def feeds(request: Request, archive: TheArchive, query: Annotated[_FeedsQuery, Query()]) -> Response:
    return _feeds_page(request, archive, query)


@router.post("/feeds")
async def change_feeds(request: Request, archive: TheArchive, form: Annotated[_FeedForm, File()]) -> Response:
    try:
        if form.action in ("add", "import"):
            done = await _subscribe(request.state.worker, archive.settings.file, form)
            if not done.skipped:
                return RedirectResponse(f"feeds?added={done.added}", 303)
            archive.settings, query = load(archive.settings.file), _FeedsQuery(added=done.added)
            return await run_in_threadpool(_feeds_page, request, archive, query, skipped=done.skipped)
        if form.action == "remove":
            removal = partial(_change_feed, archive, form)
            await run_in_threadpool(request.state.removals.remove, archive.settings.file, form.feed, removal)
            return RedirectResponse(f"feeds?{request.url.include_query_params(removed=form.feed).query}", 303)
        await run_in_threadpool(_change_feed, archive, form)
    except DigestError as error:
        return await run_in_threadpool(
            _feeds_page, request, archive, _FeedsQuery(), status=400, address=form.address, problem=str(error)
        )
    return RedirectResponse(f"feeds?{request.url.query}#feed{form.feed}", 303)


@router.get("/rules")
def rules(request: Request, archive: TheArchive, rule: Line = "", removed: int | None = None) -> Response:
    try:
        caught = archive.catch(rule_lists.typed_rule(rule)) if rule.strip() else None
    except UsageError as error:
        return page(request, "rules.html", status=400, rule=rule, caught=None, problem=str(error))
    return page(request, "rules.html", rule=rule, caught=caught, removed=_removed(request, removed))


@router.post("/rules")
def change_rules(request: Request, archive: TheArchive, form: Annotated[_RuleForm, Form()]) -> Response:
    config, handle = archive.settings.file, fingerprint(f"{form.out_of} {form.rule}")
    try:
        if form.into:
            rule_lists.add_rule(config, form.into, rule_lists.typed_rule(form.rule))
        elif form.out_of:
            request.state.removals.remove(
                config, handle, partial(_remove_rule, config, form.out_of, form.rule)
            )
            return RedirectResponse(f"rules?removed={handle}", 303)
    except UsageError as error:
        return page(request, "rules.html", status=400, rule=form.rule, caught=None, problem=str(error))
    return RedirectResponse("rules", 303)


@router.post("/undo")
def undo(request: Request, archive: TheArchive, form: Annotated[_UndoForm, Form()]) -> Response:
    request.state.removals.undo(archive.settings.file, form.removed)
    return RedirectResponse(form.back, 303)


def _removed(request: Request, handle: int | None) -> Removals | None:
    removals: Removals = request.state.removals
    return removals if handle is not None and handle == removals.handle else None


def _remove_rule(config: Path, name: RuleList, rule: str) -> str:
    rule_lists.remove_rule(config, name, rule)
    return rule


def _feeds_page(request: Request, archive: Archive, query: _FeedsQuery, **outcome: Any) -> Response:
    known = zip(archive.settings.feeds, archive.status().feeds, strict=False)
    found = sorted(
        (
            (each, _handle(feed))
            for feed, each in known
            if each.url == feed.shown and each.is_like(query.find)
        ),
        key=lambda pair: (not pair[0].neglect, pair[0].outlet.casefold()),
    )
    feeds, removed = query.batch(found[query.offset :]), _removed(request, query.removed)
    return page(request, "feeds.html", query=query, feeds=feeds, removed=removed, **outcome)


async def _subscribe(worker: Worker, config: Path, form: _FeedForm) -> subscribing.Imported:
    """What a site or a visitor sends is parsed in the worker, which can be stopped."""
    body = await form.file.read(LIST_MEGABYTES * 1_000_000 + 1) if form.file else b""
    if len(body) > LIST_MEGABYTES * 1_000_000:
        raise UsageError(f"The list is over the limit of {LIST_MEGABYTES} MB. Split it into smaller files.")
    if form.action == "import":
        return await worker.run(subscribing.import_list, config, body, public_only=True)
    return await worker.run(_add, config, form.address, one_line(form.section) or None)


def _add(config: Path, address: str, section: str | None) -> subscribing.Imported:
    added = subscribing.add(config, load(config), address, section=section, public_only=True)
    return subscribing.Imported(int(added.parsed is not None))


def _change_feed(archive: Archive, form: _FeedForm) -> str:
    """Returns the feed's name."""
    config = archive.settings.file
    if not (feed := next((each for each in archive.settings.feeds if _handle(each) == form.feed), None)):
        raise UsageError("That feed is no longer in the config.")
    if form.action == "remove":
        config_file.remove_feed(config, feed)
    elif form.action == "section":
        config_file.change_feed(config, feed, "section", one_line(form.section))
    else:
        config_file.change_feed(config, feed, "paused", form.action == "pause")
    return feed.name or feed.shown


def _handle(feed: Feed) -> int:
    return fingerprint(feed.key) & 0xFFFF_FFFF_FFFF
