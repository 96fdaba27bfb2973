"""A digest in each format that is written or sent."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from email.message import EmailMessage
from email.policy import SMTP
from json import dumps
from pathlib import Path
from uuid import NAMESPACE_URL, uuid5

from markupsafe import Markup

from digest.errors import UsageError
from digest.records import BackIssue, Digest, Report, Story
from digest.render import wording
from digest.render.escaping import web_link
from digest.render.fitting import fullest
from digest.render.layout import Page, Room, lay_out
from digest.render.templating import fill
from digest.text.clean import one_line, shorten

# Gmail clips a mail near 102 KB.
MAIL_BYTES = 80_000
ENTRY_BYTES = 60_000
_IN_MAIL = Room(reports=6, summary=1500, address=2000, failing=10)
_IN_CHAT = Room(reports=1, summary=300, address=500, failing=1)


@dataclass(frozen=True, slots=True)
class Look:
    """The user's folder of overriding templates, and the public address of this digest's web page."""

    templates: Path | None = None
    link: str | None = None


def html(digest: Digest, look: Look) -> str:
    """A page that stands alone and lists every article."""
    return _fill("page.html", lay_out(digest, look.link, Room()), look)


def fragment(digest: Digest, look: Look, *, article_link: Callable[[int], str] | None = None) -> Markup:
    """The digest's body, styled by classes alone, for a page that loads `stylesheet`."""
    return Markup(_fill("body.html", lay_out(digest, look.link, Room()), look, article_link))


def stylesheet(look: Look) -> str:
    return fill("digest.css", look.templates)


def markdown(digest: Digest, look: Look) -> str:
    return _fill("digest.md", lay_out(digest, look.link, Room()), look)


def text(digest: Digest, look: Look) -> str:
    return _fill("digest.txt", lay_out(digest, look.link, Room()), look)


def json(digest: Digest) -> str:
    fields = {
        "edition": digest.edition,
        "number": digest.number,
        "uid": digest.uid,
        "made": digest.made,
        "subject": wording.subject(digest),
        "muted": digest.muted,
        "failing": [asdict(feed) for feed in digest.failing],
        "stories": [_story_fields(story) for story in digest.stories],
    }
    return dumps(fields, ensure_ascii=False, indent=2, default=datetime.isoformat) + "\n"


def mail(digest: Digest, look: Look) -> tuple[str, str]:
    """The plain and HTML bodies, which hold the same stories: as many as keep the HTML within its limit."""
    page = fullest(digest, look.link, _IN_MAIL, lambda page: _fits_mail(_mail_html(page, look)))
    body = _mail_html(page, look)
    if not _fits_mail(body):
        raise UsageError(
            f"The templates in {look.templates} make a mail of over {MAIL_BYTES:,} bytes "
            "even without stories. Make them smaller."
        )
    return _fill("digest.txt", page, look), body


def chat(digest: Digest, look: Look, limit: int) -> str:
    """Plain text of at most `limit` characters, which ends between stories and counts the rest."""

    def message(page: Page) -> str:
        return _fill("chat.txt", page, look).strip()

    page = fullest(digest, look.link, _IN_CHAT, lambda page: len(message(page)) <= limit)
    return shorten(message(page), limit)


def index(issues: Sequence[BackIssue], formats: Sequence[str], look: Look) -> str:
    """A folder's list of digests, newest first."""
    newest = sorted(issues, key=lambda issue: (issue.made.timestamp(), issue.number), reverse=True)
    editions = sorted({issue.edition for issue in issues})
    # The Atom feed is one file for all digests.
    dated = [name for name in formats if name != "atom"]
    return fill("index.html", look.templates, issues=newest, editions=editions, formats=dated)


def atom(digests: Sequence[Digest], look: Look) -> str:
    """An Atom feed of one edition's digests, newest first."""
    newest = sorted(digests, key=lambda digest: (digest.made.timestamp(), digest.number), reverse=True)
    edition = newest[0].edition if newest else "digest"
    return fill(
        "atom.xml",
        look.templates,
        id=_urn(f"edition/{edition}"),
        title=wording.masthead(one_line(edition)),
        link=web_link(look.link),
        updated=newest[0].made if newest else datetime.fromtimestamp(0, UTC),
        entries=[_entry(digest, look) for digest in newest],
    )


def _fill(name: str, page: Page, look: Look, article_link: Callable[[int], str] | None = None) -> str:
    return fill(name, look.templates, page=page, article_link=article_link)


def _story_fields(story: Story) -> dict[str, object]:
    return {
        "title": story.title,
        "place": story.place,
        "section": story.section,
        "update": story.update,
        "summary": story.summary,
        "sources": story.sources,
        "topics": story.topics,
        "articles": [_report_fields(report) for report in story.articles],
    }


def _report_fields(report: Report) -> dict[str, object]:
    return {
        "id": report.id,
        "url": report.url if web_link(report.url) else None,
        "title": report.title,
        "feed": report.feed,
        "outlet": report.outlet,
        "language": report.language,
        "text_source": report.text_source,
        "minutes": report.minutes,
        "image": web_link(report.image),
    }


def _mail_html(page: Page, look: Look) -> str:
    import css_inline

    try:
        return css_inline.inline(
            _fill("mail.html", page, look),
            keep_uninlined_css="at_rules",
            minify_css=True,
            resolve_css_variables=True,
        )
    except css_inline.InlineError as error:
        raise UsageError(f"The styles in {look.templates} cannot be used in a mail: {error}.") from error


def _fits_mail(body: str) -> bool:
    if len(body) > MAIL_BYTES:
        return False
    part = EmailMessage(SMTP)
    part.set_content(body, subtype="html", cte="quoted-printable")
    return len(part.as_bytes()) <= MAIL_BYTES


def _entry(digest: Digest, look: Look) -> dict[str, object]:
    def content(page: Page) -> str:
        return _fill("body.html", page, look)

    page = fullest(digest, None, _IN_MAIL, lambda page: len(content(page).encode()) <= ENTRY_BYTES)
    return {"id": _urn(digest.uid), "updated": digest.made, "page": page, "content": content(page)}


def _urn(name: str) -> str:
    return uuid5(NAMESPACE_URL, f"digest:{name}").urn
