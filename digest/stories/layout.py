"""Laying out a digest: mute, group, score, and fill the mail."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import inf

from digest.model.digest import Digest, Story
from digest.model.placement import Merger, Placement, Standing
from digest.settings import Edition, Settings
from digest.stories.clusters import Cluster, cluster
from digest.stories.filling import TOP_STORIES, Places, fill
from digest.stories.forms import Forms, hindrance, sureness
from digest.stories.inputs import Candidate, EarlierStory
from digest.stories.ranking import rank
from digest.stories.rules import muted_by
from digest.text.length import MAIL_BYTES, WORDS_A_MINUTE, Size

_TRIES = 4
_AIM, _FULL_ENOUGH = 0.98, 0.94
_LARGEST_FRAME = 0.8


def lay_out(
    blank: Digest,
    candidates: Sequence[Candidate],
    *,
    edition: Edition,
    settings: Settings,
    earlier: Sequence[EarlierStory],
    forms: Forms,
    guess: Callable[[Story], Size],
    weigh: Callable[[Digest], Size],
) -> tuple[Digest, list[Placement]]:
    """The digest with its stories, and a placement for each candidate, by the articles' ids.

    `guess` tells quickly what a story adds to the mail, and `weigh` renders it all.
    """
    muted, wanted = [], []
    for candidate in sorted(candidates, key=lambda candidate: candidate.article.id):
        if muting := muted_by(candidate.article, candidate.feeds, edition, settings):
            muted.append(Placement(candidate.article.id, None, muting))
        else:
            wanted.append(candidate)
    output = Counter(candidate.article.feed for candidate in wanted)
    # Articles that have waited longer than four weeks are part of their feed's pace too.
    paced = [
        replace(each, pace=max(each.pace, own := output[each.article.feed]), awaiting=own) for each in wanted
    ]
    ranking = rank(cluster(paced, earlier), edition, settings, blank.made)
    places: Places = {each.name: each.stories for each in settings.sections if each.stories is not None}
    limit = Size(edition.minutes * WORDS_A_MINUTE, MAIL_BYTES if edition.to else inf)
    cost, weigh = cache(lambda story: guess(story).share_of(limit)), cache(weigh)

    # Guesses know nothing of a user's templates, so the room is corrected by what was rendered.
    digest = replace(blank, muted=len(muted), sections=settings.section_names)
    frame = min(weigh(digest).share_of(limit), _LARGEST_FRAME)
    room = _FULL_ENOUGH - frame
    for attempt in range(_TRIES):
        mail = fill(ranking, forms, cost, room, places=places, exactly=edition.max_stories)
        digest = replace(digest, stories=tuple(_stories(ranking, mail, forms)))
        spent, used = sum(map(cost, mail.values())), (size := weigh(digest)).share_of(limit)
        if spent > room or (used <= 1 and (attempt or used >= _FULL_ENOUGH or spent < room / 2)):
            break
        room = spent * (_AIM - frame) / max(used - frame, 1 - _AIM)
    bound = "bytes" if size.bytes / limit.bytes > min(size.words / limit.words, 1) else "minutes"
    # What the reader insists on may take more minutes, but not more bytes.
    while size.bytes > limit.bytes and (
        mailed := [each for each in ranking if each in mail and mail[each].in_mail]
    ):
        for each in mailed[int(len(mailed) * _AIM * limit.bytes / size.bytes) :]:
            mail[each] = replace(mail[each], mailed=0)
        size = weigh(digest := replace(digest, stories=tuple(_stories(ranking, mail, forms))))

    placed = _placements(ranking, digest.stories, edition, places, bound)
    return replace(digest, words=int(size.words)), sorted([*muted, *placed], key=lambda each: each.article)


def _stories(ranking: Sequence[Cluster], mail: Mapping[Cluster, Story], forms: Forms) -> Iterator[Story]:
    top = [each for each in ranking if each in mail and mail[each].is_told][:TOP_STORIES]
    for each in ranking:
        story = mail.get(each) or forms.left_out(each)
        yield replace(story, place="top") if each in top else story


def _placements(
    ranking: Sequence[Cluster], stories: Sequence[Story], edition: Edition, places: Places, bound: str
) -> Iterator[Placement]:
    """`bound` is the limit that the mail came nearer to."""
    volumes = Counter(story.section for story in stories if not story.under)
    last_told = {story.section: each for each, story in zip(ranking, stories, strict=True) if story.is_told}
    for index, (each, story) in enumerate(zip(ranking, stories, strict=True)):
        rival = last_told.get(story.section, each)
        # The first that applies decided its form. Each has the figure that its phrase names.
        causes = [
            ("followed" if story.followed else "earned", story.is_told and story.in_mail, None),
            (hindrance(each), True, None),
            ("subject", story.under, story.under),
            (bound, not story.in_mail, edition.minutes),
            ("release", each.lead.kind == "release", None),
            ("unsure", rival.number > each.number and sureness(rival) > sureness(each), sureness(each)),
            ("places", story.section in places, places.get(story.section)),
            ("max_stories", edition.max_stories is not None, edition.max_stories),
            (bound, True, edition.minutes),
        ]
        cause, figure = next((cause, figure) for cause, applies, figure in causes if cause and applies)
        standing = Standing(
            place=story.place,
            cause=cause,
            factors=tuple(replace(factor, value=round(factor.value, 3)) for factor in each.factors.values()),
            facts={
                "figure": figure,
                "number": each.number,
                "of": volumes[story.section],
                "section": story.section,
            },
            update=story.update,
            articles=len(story.articles),
        )
        mailed = {report.id for report in story.articles[: story.mailed]}
        for member in each.members:
            own = replace(
                standing, in_mail=member.article.id in mailed, merger=_merger(member, each.members[0])
            )
            yield Placement(member.article.id, index, own, each.followed)


def _merger(member: Candidate, leader: Candidate) -> Merger | None:
    if member is leader:
        return None
    if leader.article.kind == "release":
        return Merger(leader.article.id, 1, "project")
    return Merger(
        leader.article.id, round(member.similarity, 2), "copy" if member.text == leader.text else "event"
    )
