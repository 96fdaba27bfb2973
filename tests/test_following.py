"""Following a story. The texts are fiction."""

from digest import Reader
from tests.sites import Item
from tests.story_samples import FIRE, FIRE_AGAIN
from tests.taste_samples import ids, pieces

ARSON = (
    "Varnholm grain mill fire was arson, police say",
    "The fire that destroyed the Varnholm grain mill on the river Oste was arson, police said. "
    "Investigators found petrol cans beside the silo where the mill fire began. "
    "A former foreman of the Varnholm mill has been arrested.",
)


def report(world, site, piece):
    return Item(piece[0], f"{site.base}/fire/{len(piece[1])}", piece[1], date=world.now, inline=True)


def next_day(world, busy, quiet, *items):
    """A day whose other stories all outrank those of the quiet site."""
    world.later(days=1)
    busy.feed(pieces(world, busy, "chess", 6))
    quiet.feed(items)
    world.run()
    return [story for story in world.digests()[-1]["stories"] if story["followed"]]


def begin(world, **edition):
    busy, quiet = world.site(), world.site()
    first = report(world, quiet, FIRE)
    feeds = busy.feed([]), {"url": quiet.feed([first]), "weight": 0.01}
    editions = [{"name": "daily", "max_stories": 1, "to": ["reader@example.org"]} | edition]
    world.configure(*feeds, editions=[*editions, {"name": "hers", "reader": "anna", "folder": "hers"}])
    return busy, quiet, first


def test_a_report_weeks_later_is_told_and_marked_and_joins_the_timeline(each_world):
    world = each_world
    busy, quiet, first = begin(world)
    world.run()
    with world.archive() as archive:
        Reader(archive).follow(*ids(world, [first]))
        for _ in range(4):
            assert next_day(world, busy, quiet) == []
        world.later(weeks=3)
        (story,) = next_day(world, busy, quiet, later := report(world, quiet, ARSON))
        assert (story["title"], story["place"], bool(story["summary"])) == (ARSON[0], "top", True)
        assert "[Following] " in world.mail.to()[-1].get_body(["plain"]).get_content()
        assert not any(story["followed"] for story in world.digests("hers")[-1]["stories"])
        assert "You follow its story" in archive.explain(*ids(world, [later])).verdicts[0].reason

        (followed,) = archive.followed()
        assert (followed.first.url, followed.latest.url, followed.reports) == (first.link, later.link, 2)
        assert [each.url for each in archive.reports(followed.first.id)] == [first.link, later.link]

        Reader(archive).follow(followed.latest.id, undo=True)
        assert archive.followed() == []
        assert next_day(world, busy, quiet, report(world, quiet, FIRE_AGAIN)) == []


def test_a_followed_story_is_told_beyond_max_stories_and_with_little_that_is_new(world):
    busy, quiet, first = begin(world, max_stories=0)
    world.run()
    world.command("follow", *ids(world, [first]))
    (story,) = next_day(world, busy, quiet, report(world, quiet, FIRE_AGAIN))
    assert story["summary"] and story["in_mail"]
    assert sum(bool(each["summary"]) for each in world.digests()[-1]["stories"]) == 1


def test_an_article_that_is_followed_before_its_digest_is_told_as_new(world):
    busy, quiet, first = begin(world)
    world.poll()
    world.command("follow", *ids(world, [first]))
    (story,) = next_day(world, busy, quiet, first)
    assert (story["title"], story["update"], story["place"]) == (FIRE[0], False, "top")


def test_a_story_that_is_followed_again_is_one_entry_with_all_its_reports(each_world):
    world = each_world
    busy, quiet, first = begin(world)
    world.run()
    with world.archive() as archive:
        reader, (start,) = Reader(archive), ids(world, [first])
        reader.follow(start)
        next_day(world, busy, quiet, again := report(world, quiet, FIRE_AGAIN))
        world.later(weeks=3)
        next_day(world, busy, quiet, later := report(world, quiet, ARSON))
        for id_ in (start, *ids(world, [again, later])):
            reader.follow(start, undo=True)
            assert archive.followed() == []
            reader.follow(id_)
            reader.follow(start)
            assert [story.reports for story in archive.followed()] == [len(archive.reports(start))] == [3]
