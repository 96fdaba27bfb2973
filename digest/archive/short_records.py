"""Answers cut short for programs that pay for every word: ids, links and a line, and no empty field."""

from collections.abc import Sequence
from typing import Any

from digest.archive.results import ArticleInContext, Findings, FollowedStory, Installment, Topic, Trends
from digest.model.article import Article
from digest.model.digest import Digest, Story
from digest.text.clean import shorten

Record = dict[str, Any]

_TITLE, _LINE, _SUMMARY = 150, 240, 1200
_MOST_IDS, _MOST_HEADLINES = 10, 15


def findings(found: Findings) -> Record:
    hits = [
        _filled(
            **_cited(hit),
            line=shorten(hit.excerpt or hit.line, _LINE),
            others=[other.id for other in hit.others[:_MOST_IDS]],
            partial=hit.partial,
        )
        for hit in found.hits
    ]
    return {"total": found.total, "hits": hits, "more": found.more} | _filled(suggestion=found.suggestion)


def saved(articles: Sequence[Article], more: bool) -> Record:
    return {
        "saved": [_filled(**_cited(each), line=shorten(each.line, _LINE)) for each in articles],
        "more": more,
    }


def following(stories: Sequence[FollowedStory]) -> Record:
    return {
        "following": [
            _cited(each.first) | {"reports": each.reports, "latest": _cited(each.latest)} for each in stories
        ]
    }


def article(shown: ArticleInContext) -> Record:
    this = shown.article
    return _filled(
        **_cited(this),
        author=this.author,
        kind=this.kind,
        summary=shorten(" ".join(this.summary), _SUMMARY),
        topics=this.topics[:5],
        text_source=this.text_source,
        characters=len(this.text),
        story=[each.id for each in shown.story[:_MOST_IDS]],
        related=[each.id for each in shown.related],
    )


def digest(issue: Digest) -> Record:
    """The stories with a summary, the first headlines, and a count of the others."""
    told = [story for story in issue.stories if story.summary]
    headlines = [story for story in issue.stories if not story.summary]
    stories = list(map(_story, told + headlines[:_MOST_HEADLINES]))
    return _issue(issue) | _filled(stories=stories, more_headlines=len(headlines[_MOST_HEADLINES:]))


def timeline(installments: Sequence[Installment]) -> Record:
    return {"timeline": [_issue(each) | _story(each.story) for each in installments]}


def trends(found: Trends) -> Record:
    def counted(topics: Sequence[Topic]) -> list[Record]:
        return [{"name": topic.name, "count": topic.count, "before": topic.before} for topic in topics]

    period = {"since": f"{found.since:%Y-%m-%d}", "until": f"{found.last:%Y-%m-%d}"}
    return period | {"articles": found.articles, "top": counted(found.top), "rising": counted(found.rising)}


def _cited(of: Article) -> Record:
    title, outlet = shorten(of.title, _TITLE), shorten(of.outlet, _TITLE)
    return {"id": of.id, "title": title, "outlet": outlet, "date": f"{of.date:%Y-%m-%d}", "url": of.url}


def _issue(of: Digest | Installment) -> Record:
    return {"edition": of.edition, "number": of.number, "date": f"{of.made:%Y-%m-%d}"}


def _story(story: Story) -> Record:
    lead, *others = story.articles
    return _filled(
        id=lead.id,
        title=shorten(lead.title, _TITLE),
        outlet=shorten(lead.outlet, _TITLE),
        url=lead.url,
        section=story.section,
        summary=shorten(" ".join(story.summary), _SUMMARY),
        update=story.update,
        others=[report.id for report in others[:_MOST_IDS]],
    )


def _filled(**fields: object) -> Record:
    return {name: value for name, value in fields.items() if value}
