"""A digest laid out for reading: the values that templates get."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import islice, starmap

from digest.model.digest import Digest, FailingFeed, Report, Story
from digest.render import taste_wording
from digest.render.escaping import web_link
from digest.render.items import TITLE_LENGTH, WHOLE, Allowance, Item, Link, has_no_page, item, name
from digest.render.render_options import RenderOptions
from digest.render.subject import highlights, preview, subject
from digest.render.wording import Wording
from digest.text.clean import one_line, shorten
from digest.text.length import minutes, word_count
from digest.text.translation import direction

_GLANCE = 5


@dataclass(frozen=True, slots=True)
class ItemList:
    """Stories under one heading."""

    name: str
    items: tuple[Item, ...]

    @property
    def direction(self) -> str:
        leftward = sum(direction(item.lead.language, item.lead.title) == "rtl" for item in self.items)
        return "rtl" if 2 * leftward > len(self.items) else "ltr"


@dataclass(frozen=True, slots=True)
class PageSection(ItemList):
    """A section's `items` in the mail, its `further` headlines, and a count of the articles in neither."""

    anchor: str
    further: tuple[Item, ...]
    left_out: int
    rest_anchor: str

    @property
    def told(self) -> tuple[Item, ...]:
        return self.placed("top", "section")

    @property
    def briefs(self) -> tuple[Item, ...]:
        return self.placed("brief")

    @property
    def headlines(self) -> tuple[Item, ...]:
        return self.placed("headline")

    def placed(self, *places: str) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.place in places)


@dataclass(frozen=True, slots=True)
class Page:
    masthead: str
    date: str
    number: int
    subject: str
    preview: str
    minutes: int
    link: str | None
    stem: str
    notice: str
    contents: tuple[PageSection, ...]
    glance: tuple[Item, ...]
    top: ItemList | None
    as_mailed: bool
    failing: tuple[str, ...]
    more_failing: int
    issue: str
    muted: Link | None
    steering: str
    is_machine_written: bool
    say: Wording

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(each for section in self.contents for each in section.items + section.further)

    @property
    def colophon(self) -> str:
        return f"{self.issue} · {self.muted.text}" if self.muted else self.issue

    @property
    def tally(self) -> str:
        if self.notice:
            return self.say.failing_tally(len(self.failing) + self.more_failing)
        places = Counter(item.place for section in self.contents for item in section.items)
        return self.say.tally(
            places["top"] + places["section"], places["brief"], places["headline"], self.minutes
        )

    @property
    def left_out(self) -> int:
        return sum(section.left_out for section in self.contents)

    @property
    def needs_attachment(self) -> bool:
        return self.as_mailed and not self.link and (self.left_out > 0 or bool(self.letters))

    @property
    def letters(self) -> tuple[Report, ...]:
        """The newsletters that have no page."""
        return tuple(
            report for each in self.items for report in (each.lead, *each.others) if has_no_page(report)
        )

    @property
    def rest(self) -> str:
        """How much found no room, and where it is."""
        if not (count := self.left_out):
            return ""
        if self.link:
            return self.say.rest_on_the_web(count)
        return self.say.rest_attached(count) if self.as_mailed else self.say.rest_in_files(count, self.stem)

    @property
    def sections(self) -> tuple[ItemList, ...]:
        """The summaries that are no top stories."""
        unnamed = self.say.gettext("More stories") if self.top else self.say.gettext("Stories")
        return tuple(
            ItemList(each.name or unnamed, items)
            for each in self.contents
            if (items := each.placed("section"))
        )

    @property
    def told(self) -> tuple[ItemList, ...]:
        """Every summary, with the top stories first."""
        return (self.top, *self.sections) if self.top else self.sections

    @property
    def headlines(self) -> tuple[ItemList, ...]:
        """Every story without a summary."""
        return tuple(
            ItemList(each.name, items)
            for each in self.contents
            if (items := each.placed("brief", "headline") + each.further)
        )


def arrange(digest: Digest, options: RenderOptions, allowance: Allowance = WHOLE) -> Page:
    """Put a digest's stories into their sections, as many as there is room for."""
    say, digest = options.say, replace(digest, stories=_gathered(digest.stories))
    wanted = (number for number, story in enumerate(digest.stories) if allowance.reports_of(story))
    items = {n: item(digest.stories[n], options, allowance) for n in islice(wanted, allowance.stories)}
    top = tuple(each for each in items.values() if each.place == "top")
    failing = tuple(_failure(feed, digest.made, say) for feed in digest.failing[: allowance.failing])
    first = {story.lead.id for story in highlights(digest)[:_GLANCE] if len(items) > 2 * _GLANCE}
    return Page(
        masthead=say.masthead(digest.edition),
        date=say.date(digest.made),
        number=digest.number,
        subject=subject(digest, say),
        preview=preview(digest, say),
        minutes=minutes(digest.words or sum(map(_words, digest.stories))),
        link=web_link(options.digest_link(digest)),
        stem=digest.as_issue("").stem,
        notice="" if digest.stories else say.outage(),
        contents=_contents(digest, items, say),
        glance=tuple(each for each in items.values() if each.lead.id in first),
        top=ItemList(say.gettext("Top stories"), top) if top else None,
        as_mailed=allowance.as_mailed,
        failing=failing,
        more_failing=len(digest.failing) - len(failing),
        issue=say.issue(digest.edition, digest.number),
        muted=Link(say.muted(digest.muted), options.open_link("search?muted=true")) if digest.muted else None,
        is_machine_written=digest.is_machine_written,
        steering=taste_wording.by_command(top[0].lead.id, options.further_reader, say)
        if top and options.signer and not options.has_taps
        else "",
        say=say,
    )


def _gathered(stories: Sequence[Story]) -> tuple[Story, ...]:
    """A subject's stories as one, with what the mail has of them first."""
    blocks, places = dict(enumerate(stories)), {story.lead.id: n for n, story in enumerate(stories)}
    for number, story in enumerate(stories):
        if story.under and ((first := blocks[places[story.under]]).in_mail or not story.in_mail):
            mailed = first.articles[: first.mailed] + story.articles[: story.mailed]
            articles = tuple(dict.fromkeys(mailed + first.articles + story.articles))
            blocks[places[story.under]] = replace(first, articles=articles, mailed=len(mailed))
            del blocks[number]
    return tuple(blocks.values())


def _contents(digest: Digest, items: Mapping[int, Item], say: Wording) -> tuple[PageSection, ...]:
    """The sections in the config's order, then the stories that have none, then letters and podcasts."""
    by_section = defaultdict(list)
    for number, story in enumerate(digest.stories):
        by_section[story.section].append((story, items.get(number)))
    names = [each for each in dict.fromkeys((*digest.sections, *by_section)) if each and each in by_section]
    ours = {"Newsletters": say.gettext("Newsletters"), "Podcasts": say.gettext("Podcasts")}
    ours = {each: title for each, title in ours.items() if each in names and each not in digest.sections}

    def section(key: str | None, title: str) -> PageSection:
        own, anchor = by_section[key], f"section-{names.index(key) + 1 if key else 0}"
        shown = [(story.in_mail or story.is_told, each) for story, each in own if each]
        articles = sum(len(story.articles) for story, _ in own)
        return PageSection(
            name=title,
            items=tuple(each for is_mailed, each in shown if is_mailed),
            anchor=anchor,
            further=tuple(each for is_mailed, each in shown if not is_mailed),
            left_out=articles - sum(1 + len(each.others) for _, each in shown),
            rest_anchor=anchor if all(story.in_mail for story, _ in own) else f"{anchor}-rest",
        )

    titles: dict[str | None, str] = {each: name(each) for each in names if each not in ours}
    if None in by_section:
        titles[None] = say.gettext("Other") if titles else say.gettext("Stories") if ours else ""
    titles.update(ours.items())
    return tuple(starmap(section, titles.items()))


def _words(story: Story) -> int:
    """An estimate, for the digests that were stored without their length."""
    return word_count(" ".join((story.title, *story.summary)))


def _failure(feed: FailingFeed, now: datetime, say: Wording) -> str:
    cause = shorten(one_line(feed.cause), TITLE_LENGTH)
    return say.failure(name(feed.outlet), feed.since.astimezone(now.tzinfo), cause)
