"""Filling the mail: which stories are in it, and in which form."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from math import inf

from digest.model.digest import Story
from digest.stories.clusters import SURE, Cluster
from digest.stories.forms import Forms, hindrance, line_sureness, sureness

Places = Mapping[str | None, int]

TOP_STORIES = 3
# Of the room that is still unspent when their turn comes.
_ON_VOICES, _ON_SUMMARIES, _ON_BRIEFS = 1 / 3, 0.55, 0.5
_EACH_SECTION = 2
"""So many turns come before any section's share counts."""
_HOPELESS = 0.1
_UNDER_A_SUBJECT = 3
_MISSES = 3


def fill(
    ranking: Sequence[Cluster],
    forms: Forms,
    cost: Callable[[Story], float],
    room: float,
    *,
    places: Places,
    exactly: int | None,
) -> dict[Cluster, Story]:
    """The mail's stories, whose `cost` stays within the `room` but for those that the reader insists on.

    `places` are the summaries that sections have set, and `exactly` those that the edition has.
    """
    mail: dict[Cluster, Story] = {}

    def give(form: Callable[[Cluster], Story | None], queue: Iterable[Cluster], share: float = 1) -> bool:
        """Spend a share of the room that is left, in order, and tell whether all had their turn."""
        left, misses = inf if share == inf else share * (room - sum(map(cost, mail.values()))), 0
        for story in queue:
            if not (new := form(story)):
                continue
            if (price := cost(new) - (cost(mail[story]) if story in mail else 0)) <= left:
                mail[story], left = new, left - price
            elif (misses := misses + 1) == _MISSES:
                break
        return not misses

    def untold(
        queue: Iterable[Cluster], chance: Callable[[Cluster], float], least: float
    ) -> Iterator[Cluster]:
        sure = (story for story in queue if chance(story) >= least and not story.under)
        return (story for story in sure if not (story in mail and mail[story].is_told))

    followed = [story for story in ranking if story.followed]
    tellable = [story for story in ranking if not (hindrance(story) or story.followed)]
    briefs = [] if exactly == 0 else _in_turns(tellable, line_sureness)
    promised, summaries, taken = [], [], Counter(story.section for story in followed)
    for story in _in_turns([each for each in tellable if each.lead.kind != "release"], sureness):
        taken[story.section] += 1
        if story.section not in places:
            summaries.append(story)
        elif taken[story.section] <= places[story.section]:
            promised.append(story)

    voices = (story for story in ranking if any(member.is_voice for member in story.members))
    give(forms.headline, sorted(voices, key=lambda each: each.lead.kind != "newsletter"), _ON_VOICES)
    give(forms.summary, followed, inf)
    if exactly is not None:
        give(forms.summary, (promised + summaries)[: max(0, exactly - len(followed))], inf)
        promised = summaries = []
    give(forms.summary, promised or untold(summaries[:1], sureness, _HOPELESS))
    give(forms.summary, untold(summaries, sureness, SURE), _ON_SUMMARIES)
    give(forms.brief, untold(briefs, line_sureness, SURE), _ON_BRIEFS)
    if give(forms.headline, (story for story in _by_subject(ranking) if story not in mail)):
        # Every story is in, so what is left goes to telling them better.
        give(forms.brief, untold(briefs, line_sureness, SURE))
        give(forms.summary, untold(summaries, sureness, _HOPELESS))
        give(forms.brief, untold(briefs, line_sureness, _HOPELESS))
        give(lambda story: replace(mail[story], mailed=None), list(mail))
    return mail


def _by_subject(ranking: Sequence[Cluster]) -> Iterable[Cluster]:
    """Each with the first few that stand under it, and the others last. Junk only where it is all."""
    subjects = defaultdict(list)
    for story in ranking:
        if hindrance(story) != "junk":
            subjects[story.under].append(story)
    first = [each for story in subjects[None] for each in (story, *subjects[story][:_UNDER_A_SUBJECT])]
    return dict.fromkeys(chain(first, *subjects.values())) or ranking


def _in_turns(stories: Sequence[Cluster], chance: Callable[[Cluster], float]) -> list[Cluster]:
    """What ranks high and can be told well: the best few, and then from each section in turn."""
    merit = {story: (not story.under, chance(story) ** 4 / n) for n, story in enumerate(stories, 1)}
    best, sections = sorted(stories, key=merit.__getitem__, reverse=True), defaultdict(list)
    for story in best:
        # Feeds without a section take their turns as the quiet, the middling and the busy.
        sections[story.section or min(story.members[0].awaiting // 4, 2)].append(story)
    turns: dict[Cluster, tuple[bool, bool, float]] = {}
    for own in sections.values():
        share = sum(story.score for story in own) ** (1 / 3) or 1
        turns |= {story: (bool(story.under), n >= _EACH_SECTION, n / share) for n, story in enumerate(own)}
    return best[:TOP_STORIES] + sorted(best[TOP_STORIES:], key=turns.__getitem__)
