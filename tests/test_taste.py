"""Likes and dislikes, from the commands and Python to the next digest."""

import pytest

from digest import DigestError, Reader
from tests.taste_samples import SUBJECTS, ids, pieces, subjects


def stock(world, *readers, **edition):
    """Eight of each subject are news, and six are backlog. Returns the ids of those, by subject."""
    site = world.site()
    past = {subject: pieces(world, site, subject, 6, hours_old=100) for subject in SUBJECTS}
    news = [each for _ in range(8) for subject in SUBJECTS for each in pieces(world, site, subject, 1)]
    editions = [{"name": name, "reader": name, "max_stories": 4} | edition for name in readers or ["me"]]
    world.configure(site.feed(news + [each for some in past.values() for each in some]), editions=editions)
    world.poll()
    return {subject: ids(world, items) for subject, items in past.items()}


def test_five_taps_move_a_subject_for_that_reader_alone_and_can_be_undone(each_world):
    past = stock(each_world, "fan", "foe", "sorry", "other")
    with each_world.archive() as archive:
        before = archive.preview("other").stories
        Reader(archive, "fan").like(*past["chess"][:5])
        Reader(archive, "foe").dislike(*past["chess"][:5])
        Reader(archive, "sorry").like(*past["chess"][:5])
        Reader(archive, "sorry").like(*past["chess"][:5], undo=True)
        assert subjects(archive.preview("fan").stories)[:4] == ["chess"] * 4
        disliked = subjects(archive.preview("foe").stories)
        assert len(disliked) == 24 and "chess" not in disliked[:12]
        assert archive.preview("sorry").stories == archive.preview("other").stories == before


def test_a_like_takes_the_place_of_a_dislike_and_a_dislike_outweighs_saving(each_world):
    (one, two, *_) = stock(each_world)["chess"]
    with each_world.archive() as archive:
        me = Reader(archive)
        me.dislike(one, two, two)
        me.like(one)
        me.like(one)
        me.save(two)
        assert archive.reactions([one, two]) == {one: {"like"}, two: {"dislike", "save"}}
        me.like(one, undo=True)
        assert not any(each.wanted for each in archive.taste().preferences)


def test_old_likes_fade(world):
    past = stock(world)
    with world.archive() as archive:
        world.later(days=-700)
        Reader(archive).like(*past["baking"])
        world.later(days=700)
        Reader(archive).like(*past["chess"][:2])
        assert subjects(archive.preview().stories)[:3] == ["chess"] * 3


def test_explain_names_the_likes_behind_a_place_until_they_are_forgotten(each_world):
    past = stock(each_world)
    with each_world.archive() as archive:
        liked = Reader(archive).like(*past["chess"])
        disliked = Reader(archive).dislike(*past["baking"])
        each_world.publish()
        first, *_, last = (story.articles[0].id for story in archive.digest().stories)
        for id_, examples, verb in ((first, liked, "liked or saved"), (last, disliked, "disliked")):
            (verdict,) = archive.explain(id_).verdicts
            assert f"It resembles what you {verb}" in verdict.reason and " taste " in verdict.reason
            assert any(f'"{each.title}" (article {each.id})' in verdict.reason for each in examples)
        Reader(archive).forget()
        assert not any(each.title in archive.explain(first).verdicts[0].reason for each in liked)


def test_subjects_are_shown_with_their_likes_and_forgetting_one_removes_its_pull(each_world):
    past = stock(each_world)
    with each_world.archive() as archive:
        me, before = Reader(archive), archive.preview().stories
        me.like(*past["chess"])
        me.dislike(*past["baking"])
        taste = archive.taste()
        assert (taste.liked, taste.disliked, taste.saved) == (6, 6, 0)
        wanted = [each for each in taste.preferences if each.wanted]
        assert sorted(id_ for each in wanted for id_ in each.articles) == sorted(past["chess"])

        for _ in taste.preferences:
            if left := archive.taste().preferences:
                assert archive.preview().stories != before or len(left[0].articles) == 1
                assert me.forget(left[0].name.upper()) >= len(left[0].articles)
        assert archive.taste().preferences == () and archive.preview().stories == before
        assert archive.reactions(past["chess"][:1]) == {past["chess"][0]: {"like"}}
        with pytest.raises(DigestError, match="Nothing has been learned about"):
            me.forget("curling")

        me.save(*past["sailing"][:1])
        assert me.forget("Outlet 1", "outlet") == 1 and archive.taste().preferences
        assert me.forget() == 13
        assert archive.taste().preferences == ()
        assert [hit.id for hit in archive.search(saved=True)] == past["sailing"][:1]


def test_the_commands_react_undo_show_and_forget(world):
    past = stock(world, "anna", "Ben")
    assert world.command("like", *past["chess"]).stdout.startswith(f"Liked (anna): #{past['chess'][0]} ")
    world.command("dislike", "--reader", "BEN", *past["chess"])
    assert "No longer liked" in world.command("like", "--undo", past["chess"][0]).stdout
    shown = world.command("taste").stdout
    assert "from 5 liked, 0 disliked" in shown and "More of" in shown and "Less of" not in shown
    assert "add --forget" in world.command("taste", "chess", status=2).stderr
    world.command("taste", "--forget")
    assert "Nothing has been learned" in world.command("taste").stdout
    assert world.records("taste", "--json", "--reader", "ben")[0]["disliked"] == 6


def test_a_wrong_reader_or_id_is_refused_and_changes_nothing(world):
    (one, *_) = stock(world, "anna", "me")["chess"]
    assert 'Did you mean "anna"?' in world.command("like", one, "--reader", "ana", status=2).stderr
    for wrong in (9999, 0, 10**30):
        assert f"no article {wrong}" in world.command("save", one, wrong, status=2).stderr
    with world.archive() as archive:
        assert Reader(archive).name == "me"
        assert archive.reactions([one]) == {one: set()}


def test_saved_articles_are_found_and_exported_and_keep_their_text(each_world):
    world, site = each_world, each_world.site()
    kept, other = items = pieces(world, site, "chess", 2)
    editions = [{"name": "daily"}, {"name": "hers", "reader": "anna"}]
    world.configure(site.feed(items), keep="30d", editions=editions)
    world.poll()
    world.command("save", "--reader", "anna", *ids(world, [kept]))
    world.later(days=31)
    world.poll()
    assert (world.article(kept).text, world.article(other).text) == (kept.text, "")
    for command in (("export",), ("search", "--json")):
        assert [each["url"] for each in world.records(*command, "--saved", "--reader", "anna")] == [kept.link]
    assert world.records("export", "--saved") == []

    world.command("save", "--undo", "--reader", "anna", *ids(world, [kept]))
    world.poll()
    assert world.article(kept).text == ""
