"""A digest in each format that is written or sent."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from functools import partial
from json import dumps
from urllib.parse import quote

from markupsafe import Markup

from digest.markup.writing import as_html
from digest.model.delivery import ChatRules
from digest.model.digest import BackIssue, Digest, History, Report, Story
from digest.model.document import Document, Span
from digest.render.chat_text import inert
from digest.render.epub import Pictures, book, urn
from digest.render.escaping import web_link
from digest.render.fitting import CUT, fullest
from digest.render.items import Allowance, has_no_page
from digest.render.mail_bodies import mail_bodies
from digest.render.render_options import RenderOptions
from digest.render.subject import subject
from digest.render.templating import fill
from digest.render.view import Page, arrange
from digest.render.wording import ENGLISH, Wording
from digest.settings import Edition
from digest.text.clean import one_line, shorten

MEDIA_TYPES = {
    "html": "text/html",
    "md": "text/markdown",
    "txt": "text/plain",
    "json": "application/json",
    "epub": "application/epub+zip",
}
Documents = Callable[[Sequence[int]], Mapping[int, Document]]
"""Gives the texts of the articles with these ids."""

_OF_A_STORY = "title place section update followed under summary sources more_items moments topics"
_OF_A_REPORT = "id title feed outlet language text_source minutes kind discussions duration"
ENTRY_BYTES = 60_000
_IN_CHAT = Allowance(reports=1, summary=300, address=500, failing=1)


def file(
    name: str, digest: Digest, options: RenderOptions, documents: Documents, pictures: Pictures | None = None
) -> bytes:
    """The digest as a file in the format of this name. A book or page asks for the `documents` it holds."""
    if name == "epub":
        told = [each.lead.id for each in digest.stories if each.is_told or has_no_page(each.lead)]
        return book(digest, options, documents(told), pictures)
    if name == "json":
        return json(digest, options.say).encode()
    if name == "html":
        return html(digest, options, documents).encode()
    return {"md": markdown, "txt": text}[name](digest, options).encode()


def try_templates(digest: Digest, edition: Edition, options: RenderOptions) -> None:
    """Fill every template that the edition uses, so that a mistake in one is reported now."""
    for name in {*edition.formats, *edition.attach}:
        if name == "atom":
            atom(History(digest.uid, (digest,)), options)
        else:
            file(name, digest, options, lambda _: {})
            index([digest.as_issue(subject(digest, options.say))], [name], options)
    mail_bodies(digest, options)
    chat(digest, options, ChatRules(lambda title, body: True, 250, "none"))


def html(digest: Digest, options: RenderOptions, documents: Documents | None = None) -> str:
    """A page that stands alone and lists every article. It ends with the newsletters that have no page."""
    page = arrange(digest, options, Allowance(texts="below" if documents else "stored"))
    texts = documents([report.id for report in page.letters]) if documents and page.letters else {}
    letters = [
        (report, partial(as_html, texts[report.id], _link_only))
        for report in page.letters
        if report.id in texts
    ]
    return fill("page.html", options, page=page, letters=letters)


def _link_only(span: Span) -> str | None:
    return web_link(span.address) if span.kind == "link" else None


def fragment(
    digest: Digest, options: RenderOptions, *, article_link: Callable[[int], str] | None = None
) -> Markup:
    """The digest's body, styled by classes alone, for a page that loads `stylesheet`."""
    page = arrange(digest, options, Allowance(texts=None))
    return Markup(fill("body.html", options, page=page, article_link=article_link, buttons=options.buttons))


def stylesheet(options: RenderOptions) -> str:
    return fill("digest.css", options)


def markdown(digest: Digest, options: RenderOptions) -> str:
    return fill("digest.md", options, page=arrange(digest, options))


def text(digest: Digest, options: RenderOptions) -> str:
    return fill("digest.txt", options, page=arrange(digest, options))


def json(digest: Digest, say: Wording = ENGLISH) -> str:
    fields = {
        "edition": digest.edition,
        "number": digest.number,
        "uid": digest.uid,
        "made": digest.made,
        "subject": subject(digest, say),
        "muted": digest.muted,
        "failing": [asdict(feed) for feed in digest.failing],
        "stories": [_story_fields(story) for story in digest.stories],
    }
    return dumps(fields, ensure_ascii=False, indent=2, default=datetime.isoformat) + "\n"


def chat(digest: Digest, options: RenderOptions, rules: ChatRules) -> tuple[str, str]:
    """A title and a plain text that suit the service. The text ends between stories and counts the rest."""
    title = shorten(inert(subject(digest, options.say), rules.markup), rules.title_length)

    def message(page: Page) -> str:
        links = {page.link, *(each.url for item in page.items for each in (item.lead, *item.others))}
        links |= {link.url for item in page.items for link in item.links}
        return inert(fill("chat.txt", options, page=page).strip(), rules.markup, set(filter(None, links)))

    _, body = fullest(digest, options, message, partial(rules.fits, title), _IN_CHAT)
    while len(body) > 1 and not rules.fits(title, body):
        body = shorten(body, len(body) * 9 // 10)
    return title, body


def index(issues: Sequence[BackIssue], formats: Sequence[str], options: RenderOptions) -> str:
    """A folder's list of digests, newest first."""
    newest = sorted(issues, key=lambda issue: (issue.made.timestamp(), issue.number), reverse=True)
    editions = sorted({issue.edition for issue in issues})
    # The Atom feed is one file for all digests.
    dated = [name for name in formats if name != "atom"]
    return fill("index.html", options, issues=newest, editions=editions, formats=dated)


def atom(history: History, options: RenderOptions) -> str:
    """An Atom feed of one edition's digests."""
    newest = history.latest[0]
    link = web_link(options.link(f"digests/{quote(newest.edition)}"))
    return fill(
        "atom.xml",
        options,
        id=urn(f"edition/{history.first_uid}"),
        title=options.say.masthead(one_line(newest.edition)),
        link=link,
        self_link=link and f"{link}.atom",
        updated=newest.made,
        entries=[_entry(digest, options) for digest in history.latest],
    )


def _story_fields(story: Story) -> dict[str, object]:
    return {name: getattr(story, name) for name in _OF_A_STORY.split()} | {
        "rewording": story.rewording and asdict(story.rewording),
        "in_mail": story.in_mail,
        "articles": [_report_fields(report) for report in story.articles],
    }


def _report_fields(report: Report) -> dict[str, object]:
    return {name: getattr(report, name) for name in _OF_A_REPORT.split()} | {
        "original_title": report.original and report.original[0],
        "url": report.url if web_link(report.url) else None,
        "image": web_link(report.image),
        "media": web_link(report.media),
    }


def _entry(digest: Digest, options: RenderOptions) -> dict[str, object]:
    def write(page: Page) -> str:
        return fill("body.html", options, page=page)

    page, content = fullest(digest, options, write, lambda content: len(content.encode()) <= ENTRY_BYTES, CUT)
    return {"id": urn(digest.uid), "updated": digest.made, "page": page, "content": content}
