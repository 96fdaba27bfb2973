"""The command, the page and the API name each trouble and its remedy, until it is mended."""

import signal

import pytest
from playwright.sync_api import expect

from digest.archive.remedies import for_feed
from digest.pipeline import compose
from digest.store.database import Database
from tests.browsing import aside, chromium, phone
from tests.visitor import visiting
from tests.world import READER, kill, wait_until


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def told(world, browser):
    """Yields a function that gives what the command, the page and the API say now."""
    world.configure()
    with visiting(world) as visitor, phone(browser, visitor) as page:

        def ask():
            page.goto("/status")
            texts = world.command("status").stdout, page.inner_text("main"), visitor.get("/api/status").text
            return [" ".join(text.replace("`", "").split()) for text in texts]

        yield ask


def test_a_failing_feed_and_a_refused_mail_have_cause_and_remedy_until_they_are_mended(world, told):
    site = world.site()
    world.configure(site.feed(world.news(site, 1)), site.serve("/private", status=401))
    world.mail.refuse[READER] = "550 No such user"
    aside(world.run)
    words = ("(401)", "username and password", "No such user", "Check the address", "not sent again")
    assert all(each in text for text in told() for each in words)

    site.feed(world.news(site, 1), "/private")
    world.mail.refuse.clear()
    aside(world.run)
    assert not any(each in text for text in told() for each in words)


def test_an_edition_that_fails_has_cause_and_remedy_until_its_digest_is_made(world, told, monkeypatch):
    site = world.site()
    world.configure(site.feed(world.news(site, 1)))
    with monkeypatch.context() as patch, pytest.raises(Exception, match="ZeroDivisionError"):
        patch.setattr(compose, "draft", lambda *_: 1 / 0)
        aside(world.run)
    assert all("ZeroDivisionError" in text and "run digest publish" in text for text in told())
    aside(world.publish)
    assert not any("ZeroDivisionError" in text for text in told())


def test_trouble_clears_when_the_config_drops_the_recipient_or_pauses_the_feed(world):
    site = world.site()
    good, bad = site.feed(world.news(site, 1)), f"{site.base}/missing"
    world.configure(good, bad)
    world.mail.refuse[READER] = "550 No such user"
    aside(world.run)
    world.configure(good, {"url": bad, "paused": True}, edition={"to": ["right@example.org"]})
    with world.archive() as archive:
        found = archive.status()
    assert (found.deliveries, [feed.cause for feed in found.feeds]) == ((), [None, None])


@pytest.mark.parametrize(
    ("cause", "words"),
    [
        ("the proxy wants a login (407)", "proxy"),
        ("there is nothing at this address (404)", "present address"),
        ("this is a web page, not a feed", "present address"),
        ("the site has a fault of its own (503)", "often passes"),
        ("the site's certificate is not valid (expired)", "date"),
        ("something new", "address and settings"),
    ],
)
def test_a_feeds_remedy_suits_its_cause(cause, words):
    assert words in for_feed("failing", cause)


def test_a_wrong_edit_to_the_config_is_shown_until_it_is_mended(world, browser):
    world.configure()
    good = world.config.read_text()
    with visiting(world) as visitor, phone(browser, visitor) as page:
        world.config.write_text(f"timzone = 1\n{good}")
        page.goto("/status")
        expect(page.get_by_role("alert").first).to_contain_text('Did you mean "timezone"?')
        assert "timzone" in visitor.get("/api/status").json()["status"]["config_error"]
        assert "timzone" in world.command("status", status=2).stderr
        world.config.write_text(good)
        page.reload()
        expect(page.locator("main")).not_to_contain_text("timzone")


def test_no_next_digest_is_announced_while_no_daemon_runs(world, told):
    command, page, api = told()
    assert "No daemon is running" in command and "Next digest" not in command
    assert "No daemon is running" in page and "not scheduled" in page
    assert '"daemon_running":false' in api
    with Database(world.database) as database, database.as_daemon():
        command, page, api = told()
    assert "Next digest" in command and "No daemon" not in command + page
    assert '"daemon_running":true' in api


def test_a_daemon_counts_as_running_until_the_last_one_is_gone(each_world):
    each_world.configure()
    with each_world.archive() as archive, Database(each_world.database) as database:
        daemon = each_world.start("daemon")
        wait_until(lambda: archive.status().daemon_running)
        with database.as_daemon():
            daemon.send_signal(signal.SIGKILL)
            daemon.wait()
            assert archive.status().daemon_running
        kill(daemon)
        wait_until(lambda: not archive.status().daemon_running)


def test_a_daemon_counts_again_after_a_restart_of_the_database_server(cluster):
    with Database(cluster.new_database()) as database, database.as_daemon() as renew:
        cluster.control("stop", "--mode=fast")
        renew()
        cluster.control("start")
        assert not database.is_daemon_running()
        renew()
        assert database.is_daemon_running()


def test_a_feed_that_no_edition_takes_is_not_called_ok(world, told):
    site = world.site()
    taken, other = (site.feed(world.news(site, 1), path) for path in ("/taken", "/other"))
    world.configure(taken, other, edition={"feeds": taken})
    aside(world.poll)
    assert [feed.health for feed in world.health()] == ["ok", "unused"]
    assert all("No edition takes it" in text for text in told())


def test_a_poll_that_keeps_to_a_retry_after_does_not_count_as_one(world):
    site, asked = world.site(), world.now
    world.configure(site.serve("/feed", status=429, Retry_After="7200"))
    aside(world.poll)
    world.later(minutes=30)
    aside(world.poll)
    (feed,) = world.health()
    assert (feed.last_poll, len(site.hits("/feed"))) == (asked, 1)
    assert feed.next_poll > world.now
