"""The pages that change the config's feeds and rules."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Annotated, Literal

from fastapi import APIRouter, File, Form, Query, Response, UploadFile
from pydantic import BaseModel

from digest.manage import config_file, rule_lists, subscribing
from digest.manage.rule_lists import RuleList
from digest.model.errors import DigestError, UsageError
from digest.model.hashing import fingerprint
from digest.settings import Feed
from digest.settings.loading import load, read
from digest.text.clean import one_line
from digest.web.queries import Line, Paged
from digest.web.visit import TheVisit, Visit

router = APIRouter()

LIST_MEGABYTES = 5


@dataclass(slots=True)
class Removals:
    """What the pages removed last. The config before and after may hold secrets, so no page gets it."""

    handle: int | None = None
    name: str = ""
    texts: tuple[str, str] = field(default=("", ""), repr=False)
    _turn: Lock = field(default_factory=Lock)

    def remove(self, config: Path, handle: int, name: str, removal: Callable[[], object]) -> None:
        """The second request of a double tap does nothing."""
        with self._turn:
            if (handle, before := read(config)) != (self.handle, self.texts[1]):
                removal()
                self.name, self.handle, self.texts = name, handle, (before, read(config))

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


@router.get("/feeds")
def feeds(visit: TheVisit, query: Annotated[_FeedsQuery, Query()]) -> Response:
    return _feeds_page(visit, query)


@router.post("/feeds")
def change_feeds(visit: TheVisit, form: Annotated[_FeedForm, File()]) -> Response:
    try:
        return _subscribe(visit, form) if form.action in ("add", "import") else _change_feed(visit, form)
    except DigestError as error:
        return _feeds_page(visit, _FeedsQuery(), address=form.address, problem=str(error))


@router.get("/rules")
def rules(visit: TheVisit, rule: Line = "", removed: int | None = None) -> Response:
    try:
        caught = rule.strip() and visit.archive.catch(rule_lists.typed_rule(rule))
    except UsageError as error:
        return visit.page("rules.html", rule=rule, problem=str(error))
    return visit.page("rules.html", rule=rule, caught=caught, removed=_removed(visit, removed))


@router.post("/rules")
def change_rules(visit: TheVisit, form: Annotated[_RuleForm, Form()]) -> Response:
    config, handle = visit.settings.file, fingerprint(f"{form.out_of} {form.rule}")
    try:
        if form.into:
            rule_lists.add_rule(config, form.into, rule_lists.typed_rule(form.rule))
        elif form.out_of:
            removal = partial(rule_lists.remove_rule, config, form.out_of, form.rule)
            visit.state.removals.remove(config, handle, form.rule, removal)
    except UsageError as error:
        return visit.page("rules.html", rule=form.rule, problem=str(error))
    return visit.redirect(f"rules?removed={handle}" if form.out_of else "rules")


@router.post("/undo")
def undo(visit: TheVisit, removed: Annotated[int, Form()], back: Annotated[Line, Form()]) -> Response:
    visit.state.removals.undo(visit.settings.file, removed)
    return visit.redirect(back)


def _removed(visit: Visit, handle: int | None) -> object:
    return handle is not None and handle == visit.state.removals.handle and visit.state.removals


def _feeds_page(visit: Visit, query: _FeedsQuery, **outcome: object) -> Response:
    known = zip(visit.archive.settings.feeds, visit.archive.status().feeds, strict=False)
    found = [
        (each, _handle(feed)) for feed, each in known if each.url == feed.shown and each.is_like(query.find)
    ]
    found.sort(key=lambda pair: (not pair[0].neglect, pair[0].outlet.casefold()))
    feeds = query.batch(found[query.offset :])
    return visit.page(
        "feeds.html", query=query, feeds=feeds, removed=_removed(visit, query.removed), **outcome
    )


def _subscribe(visit: Visit, form: _FeedForm) -> Response:
    """What a site or a visitor sends is parsed in the worker, which can be stopped."""
    config = visit.settings.file
    if form.action == "add":
        section = one_line(form.section) or None
        return visit.redirect(f"feeds?added={visit.worker.wait_for(_add, config, form.address, section)}")
    if form.file and (form.file.size or 0) > LIST_MEGABYTES * 1_000_000:
        raise UsageError(f"The list is over the limit of {LIST_MEGABYTES} MB. Split it into smaller files.")
    body = form.file.file.read() if form.file else b""
    done = visit.worker.wait_for(partial(subscribing.import_list, public_only=True), config, body)
    if not done.skipped:
        return visit.redirect(f"feeds?added={done.added}")
    visit.archive.settings = visit.settings = load(config)
    return _feeds_page(visit, _FeedsQuery(added=done.added), skipped=done.skipped)


def _add(config: Path, address: str, section: str | None) -> int:
    return int(subscribing.add(load(config), address, section=section, public_only=True).parsed is not None)


def _change_feed(visit: Visit, form: _FeedForm) -> Response:
    config, url = visit.settings.file, visit.request.url
    feed = next((each for each in visit.settings.feeds if _handle(each) == form.feed), None)
    if feed and form.action == "remove":
        removal = partial(config_file.remove_feed, config, feed)
        visit.state.removals.remove(config, form.feed, feed.name or feed.shown, removal)
    elif feed:
        change = (
            ("section", one_line(form.section))
            if form.action == "section"
            else ("paused", form.action == "pause")
        )
        config_file.change_feed(config, feed, *change)
        return visit.redirect(f"feeds?{url.query}#feed{form.feed}")
    elif not _removed(visit, form.feed):
        raise UsageError("That feed is no longer in the config.")
    return visit.redirect(f"feeds?{url.include_query_params(removed=form.feed).query}")


def _handle(feed: Feed) -> int:
    return fingerprint(feed.key) & 0xFFFF_FFFF_FFFF
