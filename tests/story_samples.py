"""Articles for the tests of stories. Every text is fiction."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from random import Random
from typing import NamedTuple

from digest.model.article import Article
from digest.model.digest import Digest
from digest.render.mail_bodies import mail_size, story_size
from digest.render.reasons import in_words
from digest.render.render_options import RenderOptions
from digest.settings import Edition, Feed, Settings
from digest.stories.forms import Forms
from digest.stories.inputs import Candidate
from digest.stories.layout import lay_out
from digest.text.sentences import fragments, sentences

NOW = datetime(2030, 5, 6, 7, tzinfo=UTC)
LOOK = RenderOptions()

FIRE = (
    "Fire destroys Varnholm grain mill",
    "A fire destroyed the Varnholm grain mill on the river Oste overnight. "
    "Sixty firefighters fought the flames until dawn, and nobody was hurt. "
    "The mill had stood on the quay since the age of sail. "
    "Investigators suspect that flour dust ignited in a silo.",
)
FIRE_AGAIN = (
    "Varnholm grain mill burns down in overnight fire",
    "The grain mill in Varnholm burned down in an overnight fire beside the river Oste. "
    "Investigators believe that flour dust in a silo ignited and started the mill fire. "
    "Firefighters fought the flames until dawn.",
)
CHESS = (
    "Teenager wins national chess title",
    "Ilka Dorn won the national chess championship in Pelworth at the age of fifteen. "
    "She beat the defending champion in a rook ending. Her school gave everyone the afternoon off.",
)
BEES = (
    "Why my bees swarmed twice",
    "My oldest hive swarmed twice this spring, which the books call rare. "
    "The queen had run out of comb. Next year the boxes go on earlier.",
)


def feed(outlet, **keys):
    return Feed(url=f"https://{outlet}.example/feed", **keys)


def report(number, outlet, piece, *, feeds=None, words=600, pace=30, votes=(), **fields):
    title, text = piece
    article = Article(
        id=number,
        url=f"https://{outlet}.example/{number}",
        title=title,
        feed=f"https://{outlet}.example/feed",
        outlet=outlet,
        section=None,
        author=None,
        categories=(),
        image=None,
        published=NOW,
        first_seen=NOW,
        language="en",
        text=text,
        text_source="page",
        summary=tuple(sentences(text, fields.get("language", "en"))[:3]),
        topics=(),
    )
    return Candidate(replace(article, **fields), feeds or (feed(outlet),), words, pace, votes)


def gibberish(seed, count):
    """Words that no other seed gives."""
    chance = Random(seed)
    return ["".join(chance.choices("bcdfgklmnprtvz", k=8)) for _ in range(count)]


def unrelated(number, outlet, length=30, **fields):
    words = gibberish(number, length)
    return report(number, outlet, (" ".join(words[:5]), " ".join(words) + "."), **fields)


def first_three_without(article, avoid):
    return tuple(s for s in sentences(article.text, article.language) if not fragments(s) & avoid)[:3]


class Layout(NamedTuple):
    digest: Digest
    placements: list

    @property
    def stories(self):
        return self.digest.stories

    @property
    def reasons(self):
        return [in_words(placement.reason, placement.story) for placement in self.placements]


def laid_out(
    candidates,
    *,
    earlier=(),
    edition=None,
    resummarize=first_three_without,
    look=LOOK,
    weigh=mail_size,
    **settings,
):
    return Layout(
        *lay_out(
            Digest("daily", 1, "uid", NOW, ()),
            candidates,
            edition=Edition(**edition or {}),
            settings=Settings(
                timezone="UTC", feeds=[f for each in candidates for f in each.feeds], **settings
            ),
            earlier=earlier,
            forms=Forms(settings.get("images", False), resummarize, lambda story: story),
            guess=partial(story_size, options=look),
            weigh=partial(weigh, options=look),
        )
    )


def groups(layout):
    return sorted(sorted(article.id for article in story.articles) for story in layout.stories)


def leads(layout):
    return [story.articles[0].id for story in layout.stories]
