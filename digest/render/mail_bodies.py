"""A digest as a mail: its length in words, and its two bodies within the size at which they are clipped."""

from binascii import b2a_qp
from dataclasses import dataclass, replace
from email.message import EmailMessage
from email.policy import SMTP
from functools import cache

from selectolax.lexbor import LexborHTMLParser

from digest.model.digest import Digest, Story
from digest.model.errors import UsageError
from digest.render.fitting import fullest, uncut_like
from digest.render.items import Allowance, Link, item
from digest.render.render_options import RenderOptions
from digest.render.templating import fill_page
from digest.render.view import Page, arrange
from digest.text.clean import one_line
from digest.text.length import MAIL_BYTES, Size, minutes, word_count

IN_MAIL = Allowance(reports=6, summary=1500, address=2000, failing=10, as_mailed=True, texts="attached")
_BYTES_OF_MARKUP = 95


@dataclass(frozen=True, slots=True)
class MailBodies:
    """Both hold the same stories. With `needs_attachment` they point to the whole digest, as a file."""

    plain: str
    html: str
    needs_attachment: bool


def story_size(story: Story, options: RenderOptions) -> Size:
    """About what a story adds to a mail in our own templates."""
    shown = item(story, options, uncut_like(IN_MAIL))
    links = (*(Link(each.title, each.url) for each in (shown.lead, *shown.others)), *shown.links, *shown.taps)
    parts = [*shown.marks, *shown.facts, shown.rest, *(each.text for each in links)]
    parts += [passage.text for passage in shown.passages]
    text = " ".join(filter(None, parts))
    written = b2a_qp((text + "".join(link.url or "" for link in links)).encode())
    return Size(word_count(text), len(written) + _BYTES_OF_MARKUP * (len(parts) + len(links)))


def mail_size(digest: Digest, options: RenderOptions) -> Size:
    """A broken template counts as ours, and is reported on delivery."""
    try:
        html = _html(arrange(digest, options, uncut_like(IN_MAIL)), options)
    except UsageError:
        if not options.templates:
            raise
        return mail_size(digest, replace(options, templates=None))
    return Size(_words(html), _bytes(html))


def mail_bodies(digest: Digest, options: RenderOptions) -> MailBodies:
    """A digest is made to fit, so it is cut only if the templates have grown since."""
    html = cache(lambda page: _html(page, options))
    page = fullest(digest, options, IN_MAIL, lambda page: _bytes(html(page)) <= MAIL_BYTES)
    if _bytes(html(page)) > MAIL_BYTES:
        raise UsageError(
            f"The templates in {options.templates} make a mail of over {MAIL_BYTES:,} bytes "
            "even without stories. Make them smaller."
        )
    page = replace(page, minutes=minutes(_words(html(page))))
    return MailBodies(fill_page("digest.txt", page, options), html(page), page.needs_attachment)


def _words(html: str) -> int:
    document = LexborHTMLParser(html)
    document.strip_tags(["head", "style"])
    pieces = filter(None, map(one_line, document.text(separator="\0").split("\0")))
    return sum(map(word_count, pieces))


def _html(page: Page, options: RenderOptions) -> str:
    import css_inline

    html = fill_page("mail.html", page, options)
    try:
        return css_inline.inline(
            html, keep_uninlined_css="at_rules", minify_css=True, resolve_css_variables=True
        )
    except css_inline.InlineError as error:
        raise UsageError(f"The styles in {options.templates} cannot be used in a mail: {error}.") from error


def _bytes(html: str) -> int:
    part = EmailMessage(SMTP)
    part.set_content(html, subtype="html", cte="quoted-printable")
    return len(part.as_bytes())
