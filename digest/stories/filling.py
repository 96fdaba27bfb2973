"""Filling the mail: which stories are in it, in which form, and why."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from digest.model.digest import Story
from digest.stories.forms import Forms, hindrance, line_sureness, sureness
from digest.stories.ranking import Ranked

TOP_STORIES = 3
# Of the room that is still unspent when their turn comes.
_ON_VOICES, _ON_SUMMARIES, _ON_BRIEFS = 1 / 3, 0.5, 0.4
_SURE, _HOPELESS = 0.4, 0.1
_UNDER_A_SUBJECT = 3
_MISSES = 3


@dataclass
class Mail:
    """The stories that have a place, and the share of the mail that they take by their `cost`."""

    cost: Callable[[Story], float]
    stories: dict[Ranked, Story] = field(default_factory=dict)
    spent: float = 0
    is_full: bool = False

    def give(self, form: Callable[[Ranked], Story | None], queue: Iterable[Ranked], room: float) -> None:
        """Put stories into a form, in order, while the room lasts. One that is too long is passed over."""
        limit, misses = self.spent + room, 0
        for story in queue:
            if not (new := form(story)):
                continue
            spent = (
                self.spent + self.cost(new) - (self.cost(self.stories[story]) if story in self.stories else 0)
            )
            if spent <= limit:
                self.stories[story], self.spent = new, spent
            elif (misses := misses + 1) == _MISSES:
                break
        self.is_full = misses > 0

    def tells(self, story: Ranked) -> bool:
        return story in self.stories and self.stories[story].is_told


class Queues:
    """Who is next for each form. `places` are sections' set summaries, and `exactly` the edition's."""

    def __init__(self, ranking: Sequence[Ranked], places: Mapping[str, int], exactly: int | None) -> None:
        self.places, self.exactly = places, exactly
        self.voices = sorted(
            (story for story in ranking if story.is_voice),
            key=lambda each: each.cluster.lead.kind != "newsletter",
        )
        self.followed = [story for story in ranking if story.cluster.followed]
        tellable = [story for story in ranking if not (hindrance(story) or story.cluster.followed)]
        self.briefs = [] if exactly == 0 else _in_turns(tellable, line_sureness)

        self.promised, self.summaries = list[Ranked](), list[Ranked]()
        taken = Counter(story.section for story in self.followed)
        for story in _in_turns([each for each in tellable if each.cluster.lead.kind != "release"], sureness):
            taken[story.section] += 1
            if (most := places.get(story.section or "")) is None:
                self.summaries.append(story)
            elif taken[story.section] <= most:
                self.promised.append(story)

        subjects: dict[Ranked | None, list[Ranked]] = defaultdict(list)
        for story in ranking:
            if hindrance(story) != "junk":
                subjects[story.under].append(story)
        first = (each for story in subjects[None] for each in (story, *subjects[story][:_UNDER_A_SUBJECT]))
        self.headlines = (
            list(dict.fromkeys([*first, *(each for own in subjects.values() for each in own)])) or ranking
        )


def fill(queues: Queues, forms: Forms, cost: Callable[[Story], float], room: float) -> Mail:
    """Spend the room on voices, summaries, briefs and headlines, and what is left on telling more."""
    mail = Mail(cost)

    def give_summaries(least: float, share: float) -> None:
        if queues.exactly is None:
            mail.give(forms.summary, _sure(queues.summaries, sureness, least), share * (room - mail.spent))

    def give_briefs(least: float, share: float) -> None:
        untold = (each for each in _sure(queues.briefs, line_sureness, least) if not mail.tells(each))
        mail.give(forms.brief, untold, share * (room - mail.spent))

    mail.give(forms.headline, queues.voices, _ON_VOICES * room)
    mail.give(forms.summary, queues.followed, inf)
    if queues.exactly is None:
        mail.give(
            forms.summary,
            queues.promised or _sure(queues.summaries[:1], sureness, _HOPELESS),
            room - mail.spent,
        )
    else:
        count = max(0, queues.exactly - len(queues.followed))
        mail.give(forms.summary, (queues.promised + queues.summaries)[:count], inf)
    give_summaries(_SURE, _ON_SUMMARIES)
    give_briefs(_SURE, _ON_BRIEFS)
    mail.give(
        forms.headline, (each for each in queues.headlines if each not in mail.stories), room - mail.spent
    )
    if not mail.is_full:
        give_briefs(_SURE, 1)
        give_summaries(_HOPELESS, 1)
        give_briefs(_HOPELESS, 1)
        mail.give(
            lambda each: replace(mail.stories[each], mailed=None), list(mail.stories), room - mail.spent
        )
    return mail


def _sure(queue: Iterable[Ranked], chance: Callable[[Ranked], float], least: float) -> Iterable[Ranked]:
    return (story for story in queue if chance(story) >= least and not story.under)


def _in_turns(stories: Sequence[Ranked], chance: Callable[[Ranked], float]) -> list[Ranked]:
    """What ranks high and can be told well: the best few, and then from each section in turn."""
    merit = {story: (not story.under, chance(story) ** 3 / n) for n, story in enumerate(stories, 1)}
    best, sections = sorted(stories, key=merit.__getitem__, reverse=True), defaultdict(list)
    for story in best:
        # Feeds without a section take their turns as the quiet, the middling and the busy.
        sections[story.section or min(story.cluster.members[0].candidate.awaiting // 4, 2)].append(story)
    turns: dict[Ranked, float] = {}
    for own in sections.values():
        share = sum(story.score for story in own) ** (1 / 3) or 1
        turns |= {story: inf if story.under else n / share for n, story in enumerate(own)}
    return best[:TOP_STORIES] + sorted(best[TOP_STORIES:], key=turns.__getitem__)
