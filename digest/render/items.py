"""One story as the templates get it, with all text clean and on one line."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, groupby
from sys import maxsize
from typing import Literal

from digest.model.digest import Place, Report, Story
from digest.render import taste_wording
from digest.render.escaping import web_link
from digest.render.render_options import RenderOptions
from digest.render.wording import Wording
from digest.text.addresses import addresses_in, host
from digest.text.clean import one_line, shorten

TITLE_LENGTH = 300
_NAME_LENGTH = 60
_WRITING = ("article", "newsletter")
_PLAYED = ("episode", "video")


@dataclass(frozen=True, slots=True)
class Allowance:
    """The most that a page may hold: `reports` and `summary` characters a story, `address` bytes a link.

    A page `as_mailed` has only what was chosen for the mail. `texts` tells where the reader finds
    the text of a newsletter that has no page.
    """

    stories: int = maxsize
    reports: int = maxsize
    summary: int = maxsize
    address: int = maxsize
    failing: int = maxsize
    as_mailed: bool = False
    texts: Literal["below", "attached", "stored"] | None = "stored"

    def reports_of(self, story: Story) -> int:
        chosen = story.mailed if self.as_mailed and story.mailed is not None else maxsize
        return min(len(story.articles), self.reports, chosen)

    def link(self, address: str | None) -> str | None:
        link = web_link(address)
        return link if link and len(link.encode()) <= self.address else None


WHOLE = Allowance()


@dataclass(frozen=True, slots=True)
class Link:
    text: str
    url: str | None


@dataclass(frozen=True, slots=True)
class Passage:
    """Sentences of a summary from one report. `outlet` names it where it is not the leading one."""

    text: str
    outlet: str | None = None
    moment: Link | None = None
    url: str | None = None


@dataclass(frozen=True, slots=True)
class Item:
    """A story as a page shows it. `more` counts its reports that found no room, and `rest` says so.

    `is_whole` marks a post, whose passages stand in place of a headline. `taps` are a mail's links to
    like the story, and so on. `facts` are the small type under its headline.
    """

    lead: Report
    others: tuple[Report, ...]
    more: int
    rest: str
    passages: tuple[Passage, ...]
    facts: tuple[str, ...]
    marks: tuple[str, ...]
    place: Place
    links: tuple[Link, ...]
    is_whole: bool
    is_list: bool
    more_items: int
    taps: tuple[Link, ...]

    @property
    def anchor(self) -> str:
        return f"story-{self.lead.id}"

    @property
    def reports(self) -> tuple[Report, ...]:
        """The others that stand under it, each with its headline."""
        return () if self.lead.kind == "release" else self.others

    @property
    def versions(self) -> tuple[Link, ...]:
        """A project's other releases, without the words that they share with the first."""
        if self.lead.kind != "release":
            return ()
        project = self.lead.title.rpartition(" ")[0] + " "
        return tuple(Link(each.title.removeprefix(project), each.url) for each in self.others)


def item(story: Story, options: RenderOptions, allowance: Allowance) -> Item:
    if story.rewording:
        story = replace(story, summary=(story.rewording.text,), sources=(), more_items=None)
    shown = story.articles[: allowance.reports_of(story)]
    lead, *others = (_tidy(report, options, allowance) for report in shown)
    passages = _passages(story, allowance)
    is_steered = bool(story.summary) and options.signer is not None
    opening = lead.title.rstrip("….")[:20] if story.title else ""
    say, more = options.say, len(story.articles) - len(shown)
    rest = say.more_releases if lead.kind == "release" else say.more_reports
    facts = [lead.outlet]
    if story.is_told and lead.kind in _WRITING and lead.text_source in ("page", "feed"):
        facts.append(say.reading_time(max(1, lead.minutes)))
    if is_steered and not options.has_taps:
        facts.append(f"#{lead.id}")
    return Item(
        lead=lead,
        others=tuple(others),
        more=more,
        rest=rest(more) if more else "",
        passages=passages,
        facts=tuple(facts),
        marks=_marks(story, say),
        place=story.place,
        links=(*_links(story, lead, allowance, say), *_to_texts([lead, *others], allowance, say)),
        is_whole=lead.kind == "post"
        and bool(passages)
        and bool(story.rewording or opening in " ".join(each.text for each in passages)),
        is_list=story.more_items is not None,
        more_items=(story.more_items or 0) + (len(story.summary) - len(passages) if story.more_items else 0),
        taps=tuple(
            Link(say.gettext(label), options.tap_link(lead.id, reaction))
            for reaction, label in taste_wording.ACTIONS.items()
            if is_steered and options.has_taps and (story.is_told or reaction == "like")
        ),
    )


def has_no_page(report: Report) -> bool:
    """Whether it is a newsletter whose text no link leads to."""
    return report.kind == "newsletter" and not report.url and report.text_source != "none"


def name(text: str) -> str:
    return shorten(one_line(text), _NAME_LENGTH)


def _passages(story: Story, allowance: Allowance) -> tuple[Passage, ...]:
    """The summary's whole sentences that have room. Prose is joined where it comes from the same report."""
    if story.summary == (story.title,) and story.lead.kind != "post":
        return ()
    sentences = [one_line(sentence) for sentence in story.summary]
    whole = sum(length <= allowance.summary for length in accumulate(map(len, sentences)))
    kept = [shorten(sentence, allowance.summary) for sentence in sentences[: whole or 1]]
    if story.more_items is not None or story.lead.kind == "post":
        return tuple(Passage(text, url=allowance.link(story.links.get(text))) for text in kept)
    others = {report.id: report.outlet for report in story.articles[1:]}
    outlets = {place: name(others[source]) for place, source in enumerate(story.sources) if source in others}
    moments = {place: _moment(story.lead, second, allowance) for place, second in enumerate(story.moments)}
    runs = groupby(range(len(kept)), key=lambda place: (outlets.get(place), moments.get(place)))
    return tuple(Passage(" ".join(kept[place] for place in places), *origin) for origin, places in runs)


def _moment(report: Report, second: int | None, allowance: Allowance) -> Link | None:
    """A browser starts a recording at the second in its address, and so does YouTube."""
    if second is None or not (address := report.media or report.url):
        return None
    clock = f"{second // 3600}:{second // 60 % 60:02}" if second >= 3600 else second // 60
    url = allowance.link(f"{address.partition('#')[0]}#t={second}")
    return Link(f"{clock}:{second % 60:02}", url) if url else None


def _marks(story: Story, say: Wording) -> tuple[str, ...]:
    lead = story.lead
    marks = {
        say.gettext("Following"): story.followed,
        say.gettext("Update"): story.update,
        say.gettext("Teaser only"): story.is_told and lead.text_source == "teaser" and lead.kind in _WRITING,
        say.gettext("Machine-written"): story.rewording is not None,
        say.gettext("Release"): lead.kind == "release",
    }
    return tuple(mark for mark, applies in marks.items() if applies)


def _links(story: Story, lead: Report, allowance: Allowance, say: Wording) -> Iterator[Link]:
    """The small links of a story: to play it, to what a post recommends, and to each discussion."""
    if lead.kind in _PLAYED:
        yield Link(say.play(lead.kind, lead.duration), allowance.link(lead.media or lead.url))
    if lead.kind == "post":
        yield from (
            Link(name(site), allowance.link(url)) for url, site in addresses_in(" ".join(story.summary))[:1]
        )
    threads = {thread.url or thread.outlet: thread for report in story.articles for thread in report.threads}
    for thread in list(threads.values())[: allowance.reports]:
        url = allowance.link(thread.url)
        # A blog's link to the comments under its own post leads nowhere new.
        is_own = not url or url.partition("#")[0] == (lead.url or "").partition("#")[0]
        if thread.points or not is_own:
            outlet = name(thread.outlet)
            yield Link(say.thread(thread, None if outlet == lead.outlet else outlet), url)


def _to_texts(reports: list[Report], allowance: Allowance, say: Wording) -> Iterator[Link]:
    for report in filter(has_no_page, reports):
        if where := allowance.texts:
            text = say.full_text(where, report.id) + ("" if report is reports[0] else f" ({report.outlet})")
            yield Link(text, f"#text-{report.id}" if where == "below" else None)


def _tidy(report: Report, options: RenderOptions, allowance: Allowance) -> Report:
    return replace(
        report,
        url=allowance.link(report.url or options.article_link(report.id)),
        image=allowance.link(report.image),
        media=allowance.link(report.media),
        title=shorten(one_line(report.title), TITLE_LENGTH) or options.say.gettext("Untitled"),
        outlet=name(_publisher(report)),
    )


def _publisher(report: Report) -> str:
    """For an aggregator's link, the site that it leads to."""
    site = host(report.url or "")
    threads = (each.url for each in report.threads if each.url and each.outlet == report.outlet)
    is_linked = site and site != host(report.feed) and any(host(thread) != site for thread in threads)
    return site.removeprefix("www.") if is_linked else report.outlet
