"""What a list of mails shows of a digest."""

from digest.model.digest import Digest, Story
from digest.render.wording import ENGLISH, Wording
from digest.text.clean import one_line, shorten

_SUBJECT_LENGTH = 110
_PREVIEW_LENGTH = 160


def subject(digest: Digest, say: Wording = ENGLISH) -> str:
    """One line made of the first headlines."""
    if not digest.stories:
        return say.outage_subject(digest.edition)
    # In a mail header, "=?" opens an encoded word, which could decode to a line break.
    return " · ".join(_in_subject(digest)).replace("=?", "= ?") or say.masthead(digest.edition)


def highlights(digest: Digest) -> list[Story]:
    """What matters most, with one story for each subject."""
    return [story for story in digest.stories if not story.under and story.in_mail]


def preview(digest: Digest, say: Wording) -> str:
    """What a mail program shows after the subject: the next headlines, or else the opening sentence."""
    if not digest.stories:
        return say.outage()
    first = digest.stories[0]
    following = _titles(digest)[len(_in_subject(digest)) :]
    joint = " " if first.more_items is None else "; "
    told = first.rewording.text if first.rewording else joint.join(first.summary)
    opening = "" if first.lead.kind == "post" else one_line(told)
    return shorten(" · ".join(following) or opening, _PREVIEW_LENGTH)


def _titles(digest: Digest) -> list[str]:
    return [title for story in highlights(digest)[:6] if (title := one_line(story.title))]


def _in_subject(digest: Digest) -> list[str]:
    """The first headline, and up to two more if they fit whole."""
    titles = _titles(digest)[:3]
    while len(titles) > 1 and len(" · ".join(titles)) > _SUBJECT_LENGTH:
        titles.pop()
    return [shorten(title, _SUBJECT_LENGTH) for title in titles]
