"""How hits, articles, topics, a taste and the status look in a terminal."""

from collections.abc import Iterator, Sequence
from datetime import datetime, tzinfo
from itertools import groupby, islice
from shlex import quote

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Span, Text

from digest.archive.highlight import highlights
from digest.archive.results import ArticleInContext, Findings, Hit, Status, Topic, Trends
from digest.cli.output import table
from digest.model.article import Article
from digest.model.taste import Taste
from digest.render import taste_wording as say
from digest.text.clean import counted

_MOST_FOLDED = 3
_BARS = "▁▂▃▄▅▆▇█"
_NEGLECT = {
    "failing": "seems dead: it is gone, or has failed for two weeks",
    "silent": "seems dead: it has had nothing new for three months",
    "unmailed": "has not reached the mail for a month",
}
_HEALTH_STYLES = {"ok": "green", "failing": "red", "gone": "red", "offline": "yellow", "unused": "yellow"}

_LISTED = 5


def _in_a_row(article: Article) -> str:
    if article.more_items is None:
        return " ".join(article.summary)
    return " • ".join(article.summary) + f" … and {article.more_items} more" * (article.more_items > 0)


def hits(found: Findings, query: str, zone: tzinfo) -> Iterator[Text]:
    for partial, run in groupby(found.hits, lambda hit: hit.partial):
        if partial:
            yield Text("With only some of your words:\n", "bold underline")
        yield from (_hit(each, query, zone) for each in run)


def learned(taste: Taste) -> Iterator[RenderableType]:
    if not taste.preferences:
        yield say.nothing_learned(taste.reader)
        return
    yield say.basis(taste.reader, taste.liked, taste.disliked, taste.saved)
    for wanted, side in groupby(taste.preferences, lambda each: each.wanted):
        yield Text(f"\n{say.SIDES[wanted]}", "bold")
        for subject in side:
            if is_named := len(subject.articles) > 1:
                yield Text(f"  {subject.name} ({len(subject.articles)})")
            for id_, title in islice(subject.articles.items(), _LISTED):
                yield Text(f"    #{id_} {title}", "dim") if is_named else Text(f"  #{id_} {title}")
    yield Text("\n`digest taste --forget NAME` unlearns a subject, by its name or one of its words.", "dim")


def _hit(found: Hit, query: str, zone: tzinfo) -> Text:
    def marked(text: str, style: str = "") -> Text:
        spans = [Span(*each, "bold yellow") for each in highlights(text, query, found.language)]
        return Text(text, style, spans=spans)

    lines = [marked(found.title, "bold"), Text(_byline(found, zone), "dim")]
    lines += [marked(_in_a_row(found))] if found.summary else []
    lines += [marked(found.excerpt, "italic")] if found.excerpt else []
    for other in found.others[:_MOST_FOLDED]:
        lines.append(Text.assemble("  + ", marked(other.title), (f"  {_byline(other, zone)}", "dim")))
    if rest := len(found.others[_MOST_FOLDED:]):
        lines.append(Text(f"  + {counted(rest, 'more report')}: `digest show {found.id}`", "dim"))
    return Text("\n").join([*lines, Text()])


def tally(found: Findings, page: int) -> str:
    said = f"Found {counted(found.total, 'article')}"
    if any(hit.partial for hit in found.hits):
        said += " with every word, and others with some"
    elif not found.total:
        said = "Nothing found" + ". Try other words, fewer filters, or a prefix*" * (not found.suggestion)
    if found.suggestion:
        return f"{said}. Did you mean: {found.suggestion}"
    return f"{said}." + f" There are more: add --page {page + 1}" * found.more


def article(shown: ArticleInContext, zone: tzinfo) -> Iterator[RenderableType]:
    this = shown.article
    yield Text(this.title, "bold")
    yield Text(
        _byline(this, zone) + (f" · {this.author}" if this.author and this.author != this.outlet else ""),
        "dim",
    )
    if this.url:
        yield Text(this.url, "blue", no_wrap=True, overflow="ignore")
    if this.topics:
        yield Text(f"Topics: {', '.join(this.topics[:8])}", "dim")
    for heading, body in (("Summary", _in_a_row(this)), ("Text", this.text.replace("\n", "\n\n"))):
        if body:
            yield Text.assemble((f"\n{heading}\n", "bold"), body)
    for heading, others in (("The same story", shown.story), ("Related", shown.related)):
        if others:
            yield Text(f"\n{heading}", "bold")
            yield from (Text.assemble(other.title, (f"  {_byline(other, zone)}", "dim")) for other in others)


def trends(found: Trends) -> Iterator[RenderableType]:
    def listed(heading: str, topics: Sequence[Topic]) -> RenderableType:
        rows = [
            (t.name, f"{t.count:8,}", f"{t.before:6,}", Text(_sparkline(t.series), "cyan")) for t in topics
        ]
        return table((heading, "Articles", "Before", "Over time"), rows)

    yield f"{counted(found.articles, 'article')} from {found.since:%d %b %Y} to {found.last:%d %b %Y}\n"
    yield (
        listed("Top topics", found.top)
        if found.top
        else "No topics yet. Try a longer period, such as --since 4w."
    )
    if found.rising:
        yield from ("", listed("Rising topics", found.rising))


def status(found: Status, zone: tzinfo) -> Iterator[RenderableType]:
    def when(time: datetime | None, otherwise: str = "") -> str:
        return f"{time.astimezone(zone):%a %d %b %H:%M}" if time else otherwise

    unread = f", {found.unread:,} still to be read" if found.unread else ""
    yield f"{counted(found.articles, 'article')} from {counted(len(found.feeds), 'feed')}{unread}."
    scheduled = found.daemon_running
    if scheduled:
        yield f"The daemon is running. Its next poll is due {when(found.next_poll, 'at once')}.\n"
    else:
        yield Text(
            "No daemon is running, so nothing is scheduled. Start `digest daemon`, or use `digest run`.\n",
            "yellow",
        )
    editions = [
        (e.name, str(e.feeds), when(e.last_digest, "none yet"), when(e.next_digest, "at a match") * scheduled)
        for e in found.editions
    ]
    yield from (table(("Edition", "Feeds", "Last digest", "Next digest"), editions), "")
    feeds = [
        (
            f.outlet,
            Text(f.health, _HEALTH_STYLES.get(f.health, "")),
            _sparkline(f.activity),
            when(f.next_poll) * scheduled,
        )
        for f in found.feeds
    ]
    yield (
        table(("Feed", "Health", "Last 14 days", "Next poll"), feeds)
        if feeds
        else "Add a feed with `digest feeds add`."
    )

    for feed in found.feeds:
        if feed.cause:
            since = f" since {when(feed.failing_since)}" if feed.failing_since else ""
            yield _note(f"{feed.url} is {feed.health}{since}", feed.cause, feed.remedy)
        elif feed.moved_to:
            yield _note(f"{feed.url} has moved", f"It is now polled at {feed.moved_to}")
        if feed.neglect:
            removal = f"To take it out: digest feeds remove {quote(feed.url)}"
            yield _note(f"{feed.outlet} {_NEGLECT[feed.neglect]}", removal)
    for edition in found.editions:
        if edition.cause:
            yield _note(f"The {edition.name} digest could not be made", edition.cause, edition.remedy)
        if wanted := edition.reworded + sum(edition.not_reworded.values()):
            stories = counted(wanted, "story", "stories")
            yield _note(
                f"The language model wrote {edition.reworded} of {stories} in the last {edition.name} digest",
                *(f"{count} not, as {cause}." for cause, count in edition.not_reworded.items()),
            )
    for each in found.deliveries:
        yield _note(
            f"The {each.edition} digest of {when(each.made)} to {each.target}: {each.state}",
            each.error or "Not tried yet",
            each.remedy,
        )
    if found.stalled:
        advice = (
            "The daemon's log has the cause." if scheduled else "`digest daemon` catches up when it starts."
        )
        yield _note(f"The schedule has stalled: {found.stalled}", advice)


def _sparkline(counts: Sequence[int]) -> str:
    most = max(counts, default=0)
    return "".join(_BARS[1 + (count * (len(_BARS) - 1) - 1) // most if count else 0] for count in counts)


def _note(what: str, *lines: str | None) -> RenderableType:
    return Group(Text(f"\n{what}", "bold"), *(Padding.indent(Text(line), 2) for line in lines if line))


def _byline(of: Article, zone: tzinfo) -> str:
    teaser = " · teaser only" if of.text_source == "teaser" else ""
    return f"#{of.id} · {of.date.astimezone(zone):%Y-%m-%d} · {of.outlet}{teaser}"
