"""A digest as a mail: its length in words, and its two bodies within the size at which they are clipped."""

from binascii import b2a_qp
from dataclasses import dataclass, replace
from email.message import EmailMessage
from email.policy import SMTP
from functools import cache, partial

from selectolax.lexbor import LexborHTMLParser

from digest.model.digest import Digest, Story
from digest.model.errors import UsageError
from digest.render.fitting import CUT, fullest
from digest.render.items import Allowance, Link, item
from digest.render.render_options import RenderOptions
from digest.render.templating import fill
from digest.render.view import Page, arrange
from digest.text.clean import one_line
from digest.text.length import MAIL_BYTES, Size, minutes, word_count

# A mail never names many failing feeds, since they would take the stories' minutes.
_UNCUT = Allowance(failing=CUT.failing, as_mailed=True, texts="attached")
_CUT = replace(CUT, as_mailed=True, texts="attached")
_BYTES_OF_MARKUP = 95


@dataclass(frozen=True, slots=True)
class MailBodies:
    """Both hold the same stories. With `needs_attachment` they point to the whole digest, as a file."""

    plain: str
    html: str
    needs_attachment: bool


def story_size(story: Story, options: RenderOptions) -> Size:
    """About what a story adds to a mail in our own templates."""
    shown = item(story, options, _UNCUT)
    links = (*(Link(each.title, each.url) for each in (shown.lead, *shown.others)), *shown.links, *shown.taps)
    parts = [*shown.marks, *shown.facts, shown.rest, *(each.text for each in links)]
    parts += [passage.text for passage in shown.passages]
    text = " ".join(filter(None, parts))
    written = b2a_qp((text + "".join(link.url or "" for link in links)).encode())
    return Size(word_count(text), len(written) + _BYTES_OF_MARKUP * (len(parts) + len(links)))


def mail_size(digest: Digest, options: RenderOptions) -> Size:
    """A broken template counts as ours, and is reported on delivery."""
    try:
        html = _html(arrange(digest, options, _UNCUT), options)
    except UsageError:
        if not options.templates:
            raise
        return mail_size(digest, replace(options, templates=None))
    return Size(_words(html), _bytes(html))


def mail_bodies(digest: Digest, options: RenderOptions) -> MailBodies:
    """A digest is made to fit, so it is cut only if the templates have grown since."""
    fits = cache(lambda html: _bytes(html) <= MAIL_BYTES)
    page, html = fullest(digest, options, partial(_html, options=options), fits, _CUT, _UNCUT)
    if not fits(html):
        raise UsageError(
            f"The templates in {options.templates} make a mail of over {MAIL_BYTES:,} bytes "
            "even without stories. Make them smaller."
        )
    if (taken := minutes(_words(html))) != page.minutes:
        html = _html(page := replace(page, minutes=taken), options)
    return MailBodies(fill("digest.txt", options, page=page), html, page.needs_attachment)


def _words(html: str) -> int:
    document = LexborHTMLParser(html)
    document.strip_tags(["head", "style"])
    pieces = filter(None, map(one_line, document.text(separator="\0").split("\0")))
    return sum(map(word_count, pieces))


def _html(page: Page, options: RenderOptions) -> str:
    import css_inline

    html = fill("mail.html", options, page=page)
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
