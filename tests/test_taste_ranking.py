"""What taste may do to a digest's order, and what it may not."""

from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digest.model.taste import Example, Leaning
from digest.render import formats
from digest.render.render_options import RenderOptions
from digest.stories.inputs import EarlierStory
from digest.taste.leanings import leanings
from digest.taste.subjects import subjects
from digest.taste.traits import traits
from tests.story_samples import FIRE, NOW, gibberish, laid_out, leads, report, unrelated

FOR, AGAINST = Leaning(10, (900,)), Leaning(0.1, (900,))


def leaning(toward, candidates):
    return [replace(each, leaning=toward) for each in candidates]


def told(layout):
    return [story for story in layout.stories if story.is_told]


def examples(articles, wanted=True, days=0):
    return [Example(each.id, wanted, NOW - timedelta(days=days), tuple(traits(each))) for each in articles]


def articles(numbers, **fields):
    return [replace(unrelated(number, f"o{number}").article, **fields) for number in numbers]


def test_taste_moves_stories_and_hides_none():
    plain = [unrelated(n, f"o{n}") for n in range(1, 9)]
    order = leads(laid_out(leaning(AGAINST, plain[:2]) + plain[2:-2] + leaning(FOR, plain[-2:])))
    assert (order[:2], order[-2:]) == ([7, 8], [1, 2])


def test_a_word_in_common_moves_nothing_and_a_subject_in_common_does():
    def about(number, shared):
        text = " ".join([*gibberish("cricket", 12)[:shared], *gibberish(number, 80)])
        return report(number, f"o{number}", (gibberish(-number, 1)[0], text)).article

    day = [about(1, 1), about(2, 12), *articles(range(3, 200))]
    faint, clear, *rest = leanings(day, examples([about(n, 12) for n in (301, 302, 303)]), NOW)
    assert clear.factor > 3 and set(clear.examples) == {301, 302, 303}
    assert all(each.factor == 1 for each in (faint, *rest))


def test_likes_are_gathered_into_subjects_that_are_named_by_what_they_share():
    def about(number, subject):
        text = " ".join(["The game begins", subject, *gibberish(subject, 8), *gibberish(number, 20)])
        return report(number, "o", (f"Report {number}", text), topics=("game", subject)).article

    liked = [*(about(n, "cricket") for n in range(1, 6)), about(6, "sourdough"), about(7, "sourdough")]
    usual = [about(n, gibberish(-n, 1)[0]) for n in range(10, 60)]
    found = subjects(examples(liked), {each.id: each for each in liked}, usual)
    assert [(each.name.split(", ")[0], list(each.articles)) for each in found] == [
        ("cricket", [1, 2, 3, 4, 5]),
        ("sourdough", [6, 7]),
    ]


def test_a_wanted_story_without_text_is_told_by_its_headline():
    bare = [unrelated(n, "wall", text="", summary=(), text_source="none") for n in (1, 2)]
    layout = laid_out([*leaning(FOR, bare[:1]), bare[1], unrelated(3, "open")])
    assert [(story.articles[0].id, story.is_told) for story in layout.stories] == [
        (1, True),
        (3, True),
        (2, False),
    ]


def test_a_headline_that_stands_for_a_summary_is_shown_once():
    (bare,) = leaning(FOR, [unrelated(1, "wall", text="", summary=(), text_source="none")])
    for write in (formats.text, formats.markdown, formats.fragment):
        assert write(laid_out([bare]).digest, RenderOptions()).count(bare.article.title) == 1


def test_following_a_release_follows_its_project():
    def release(number, project):
        return report(number, "forge", (f"{project} 1.{number}", "It starts faster."), kind="release")

    earlier = EarlierStory((release(1, "Quill").article,), (), followed=1)
    layout = laid_out([release(2, "Lathe"), release(3, "Quill")], earlier=[earlier])
    assert [(story.title, story.followed) for story in told(layout)] == [("Quill 1.3", True)]


def test_author_outlet_category_and_topic_each_teach():
    for fields in ({"author": "Ada"}, {"outlet": "Shed"}, {"categories": ("Bees",)}, {"topics": ("comb",)}):
        day = articles([1], **fields) + articles(range(2, 30))
        first, *rest = leanings(day, examples(articles(range(50, 55), **fields)), NOW)
        assert first.factor > 2 and all(each.factor == 1 for each in rest), fields


def test_five_taps_are_felt_after_a_thousand():
    old = examples(articles(range(100, 1095), categories=("Chess",)), days=3)
    new = examples(articles(range(50, 55), categories=("Bees",)))
    day = articles([1], categories=("Bees",)) + articles([2], categories=("Chess",)) + articles(range(3, 40))
    assert leanings(day, old, NOW)[0].factor == 1
    assert leanings(day, new + old, NOW)[0].factor > 2


TRAITS = st.lists(st.sampled_from(["mill", "fire", "#news", "@o1", "~ada", "*mill"]), unique=True).map(tuple)
EXAMPLES = st.builds(Example, st.integers(1, 9), st.booleans(), st.just(NOW), TRAITS)


@given(st.lists(EXAMPLES, min_size=1, max_size=6), st.integers(-10, 100_000))
def test_a_dislike_mirrors_a_like_and_both_stay_in_bounds(taught, days):
    day, now = [report(1, "o1", FIRE).article, *articles([2, 3])], NOW + timedelta(days=days)
    opposite = [replace(each, wanted=not each.wanted) for each in taught]
    for one, other in zip(leanings(day, taught, now), leanings(day, opposite, now), strict=True):
        assert 1 / 20 <= one.factor <= 20 and one.factor * other.factor == pytest.approx(1)
