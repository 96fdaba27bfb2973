"""What `explain` says of an article that no digest has told."""


def reason(world, item):
    with world.archive() as archive:
        (verdict,) = archive.explain(world.article(item).id).verdicts
    return verdict.reason


def test_a_muted_article_does_not_wait(world):
    site = world.site()
    muted, other = world.news(site, 2)
    world.configure(site.feed([muted, other]), mute=[muted.link])
    world.poll()
    assert reason(world, muted) == f'Muted by the rule "{muted.link}". The next digest will leave it out.'
    assert reason(world, other) == "It waits for the next digest."
    world.publish()
    assert reason(world, muted) == f'Muted by the rule "{muted.link}".'
    assert [hit["url"] for hit in world.records("search", "--muted", "--json")] == [muted.link]


def test_an_article_that_an_earlier_search_passed_over_is_said_to_be_so(each_world):
    world, site = each_world, each_world.site()
    passed, taken = world.news(site, 2)
    world.configure(feed := site.feed([passed, taken]), edition={"search": f'"{taken.title}"'})
    world.run()
    assert "does not match the edition's search" in reason(world, passed)
    assert "number 1 of 1. Score" in reason(world, taken)
    world.configure(feed)
    assert reason(world, passed) == "It did not match the search that this edition had at the time."
