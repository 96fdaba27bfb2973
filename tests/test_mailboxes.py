"""Newsletters from a real IMAP server and from a Maildir."""

import os
import re
import time
from datetime import timedelta

import pytest

from digest.fetch.mailboxes import progress
from digest.fetch.mailboxes.imap import ImapFolder, ImapSession
from digest.fetch.mailboxes.maildir import Maildir
from digest.manage import subscribing
from digest.manage.config_file import add_feeds
from digest.model.errors import DigestError, FetchFailed, UsageError
from digest.runtime.pool import WorkerPool
from digest.settings.loading import load
from digest.settings.mailbox_address import ImapAccount
from tests.dovecot import PASSWORD, Dovecot
from tests.letter_samples import FOOTER, letter, mail, title
from tests.postgres import free_port
from tests.relay import Relay
from tests.sites import invent, page, paragraphs
from tests.world import READER

OLD = 24 * 30


@pytest.fixture(params=["imaps", "imap", "maildir"])
def feed(request, account):
    """The account's folder, by each way to it."""
    return (
        {"url": f"maildir:{account.maildir}"} if request.param == "maildir" else account.feed(request.param)
    )


@pytest.fixture(scope="module")
def bare_dovecot(dovecot):
    """One without TLS, so that a relay can see what is said."""
    with Dovecot(tls=False) as server:
        yield server


@pytest.fixture
def relayed(world, bare_dovecot):
    account = bare_dovecot.account()
    with Relay(bare_dovecot.port) as relay:
        world.configure(account.feed("imap", relay.port))
        yield account, relay


def titles(seeds):
    return sorted(map(title, seeds))


def test_each_letter_reaches_one_digest_and_old_ones_only_the_archive(world, account, feed):
    for seed in range(4):
        account.deliver(letter(seed, OLD if seed < 2 else 1, sender=f"Sender {seed} <s@tide.example>"))
    world.configure(feed)
    assert (world.run().new, world.run().new) == (2, 0)
    account.deliver(letter(4))
    world.run()
    assert world.published(field="title") == titles([2, 3, 4])
    first = world.stored()[0]
    assert (first.outlet, first.kind, first.text_source, first.url) == (
        "Sender 0",
        "newsletter",
        "feed",
        None,
    )
    assert first.summary and "Unsubscribe" not in first.text
    assert [(each.health, each.cause) for each in world.health()] == [("ok", None)]


def test_flags_are_left_untouched_and_only_reading_commands_are_sent(world, relayed):
    account, relay = relayed
    files = [account.deliver(letter(seed)) for seed in range(3)]
    assert world.poll().new == 3
    assert all(file.exists() for file in files)  # a folder that is opened for writing moves them to cur
    with account.client() as imap:
        assert imap.fetch("1:*", "FLAGS")[1] == [b"%d (FLAGS (\\Recent))" % n for n in (1, 2, 3)]
    said = set(re.findall(rb"(?m)^[A-P]+\d+ (?:UID )?(\w+)", relay.sent))
    assert said - {b"LOGOUT"} == {b"CAPABILITY", b"AUTHENTICATE", b"ID", b"EXAMINE", b"SEARCH", b"FETCH"}


def test_a_new_uidvalidity_repeats_nothing_and_loses_nothing(world, account):
    gone = account.deliver(letter(0))
    account.deliver(letter(1))
    account.deliver(mail(plain="No id and no date.", subject="Bare"))
    world.configure(account.feed())
    world.run()
    with account.client() as imap:
        before = imap.response("UIDVALIDITY")
    gone.unlink()
    account.deliver(letter(2))
    account.renumber()
    with account.client() as imap:
        assert imap.response("UIDVALIDITY") != before
    world.later(days=4)
    world.run()
    assert world.published(field="title") == sorted([*titles(range(3)), "Bare"])


def test_a_dropped_connection_keeps_what_was_read_and_the_next_poll_goes_on(world, relayed):
    account, relay = relayed
    size = sum(account.deliver(letter(seed, OLD if seed % 10 else 1)).stat().st_size for seed in range(80))
    relay.allowance = size * 0.9
    world.poll()
    assert len(world.stored()) == 50
    assert world.health()[0].health == "failing"
    relay.allowance, relay.received = float("inf"), 0
    world.later(days=3)
    world.run()
    assert relay.received < size / 2
    assert len(world.stored()) == 80
    assert world.published(field="title") == titles(range(0, 80, 10))


def test_a_connection_that_drops_once_is_made_anew(world, relayed):
    account, relay = relayed
    relay.allowance = sum(account.deliver(letter(seed)).stat().st_size for seed in range(6)) / 2
    relay.comes_back = True
    assert world.poll().new == 6


def test_a_mail_that_the_server_cannot_read_holds_up_no_other_and_comes_later(world, account, caplog):
    files = [account.deliver(letter(seed)) for seed in range(3)]
    files[1].chmod(0)
    world.configure(account.feed())
    assert world.poll().new == 2
    assert "UID 2 could not be fetched" in caplog.text
    files[1].chmod(0o600)
    assert (world.poll().new, world.poll().new) == (1, 0)


def test_of_20000_mails_few_are_held_at_once_and_a_later_poll_asks_only_for_the_new(world, relayed):
    account, relay = relayed
    for number in range(20_000):
        account.deliver(b"Subject: Note %d\n\nText.\n" % number)
    (source,) = load(world.config).feeds

    def read_on(bookmark):
        session = ImapSession(source.imap, timedelta(seconds=120))
        sizes = []
        for bundle in progress.bundles(ImapFolder(session), bookmark):
            sizes.append(len(bundle.mails))
        session.close()
        return sizes, bundle.bookmark

    sizes, bookmark = read_on(progress.Bookmark())
    assert (sum(sizes), max(sizes)) == (20_000, progress.MAILS_AT_ONCE)
    relay.received = 0
    account.deliver(b"Subject: One more\n\nText.\n")
    assert read_on(bookmark)[0] == [1]
    assert relay.received < 3000


def test_a_folder_is_handed_to_the_workers_in_bundles_and_not_mail_by_mail(world, account, monkeypatch):
    jobs, submit = [], WorkerPool.submit
    monkeypatch.setattr(WorkerPool, "submit", lambda *call: jobs.append(call[2].__name__) or submit(*call))
    for seed in range(5):
        account.deliver(letter(seed))
    world.configure(account.feed())
    assert world.poll().new == 5
    assert world.poll().new == 0
    assert jobs.count("read_letters") == 1


def test_a_huge_broken_or_textless_mail_costs_only_itself(each_world, account):
    parts = b'From: a@b.example\nSubject: %s\nContent-Type: multipart/mixed; boundary="b"\n\n--b\n%s--b--\n'
    attachment = (
        b"Content-Type: application/pdf\nContent-Transfer-Encoding: base64\n\n" + b"QUJD" * 19 + b"\n"
    )
    nested = b"".join(b"Content-Type: multipart/mixed; boundary=%d\n\n--%d\n" % (n, n) for n in range(1200))
    for raw in (
        parts % (b"Huge", b"\nThe ferry runs again.\n--b\n" + attachment + (b"QUJD" * 19 + b"\n") * 160_000),
        parts % (b"Only a file", attachment),
        b"Subject: Nested\n" + nested,
        bytes(range(256)),
        b"",
        letter(0),
    ):
        account.deliver(raw)
    each_world.configure(account.feed())
    assert each_world.poll().failures == {}
    texts = {article.title: article.text for article in each_world.stored()}
    assert texts.pop(title(0))
    assert texts == {"Huge": "The ferry runs again.", "Only a file": "", "Nested": ""}


def test_letters_that_share_a_subject_a_date_an_id_or_a_link_are_all_kept(world, account):
    same = {
        "subject": "Daily",
        "Message_ID": "<1@tide.example>",
        "List_Post": "<https://tide.example/p/daily>",
    }
    world.configure(f"maildir:{account.maildir}")
    for seed in range(4):
        account.deliver(raw := letter(seed, 5 - seed // 2, now=world.now, **same))
        account.deliver(raw)
        world.poll()
    assert len(world.stored()) == 4


def test_old_mail_that_is_moved_in_later_is_no_flood(world, account, feed):
    account.deliver(letter(0))
    world.configure(feed)
    world.poll()
    account.deliver(letter(1, OLD, Received="by mx.example.org; Mon, 03 Jan 2022 08:00:00 +0000"))
    account.deliver(letter(2, OLD))  # it has only just arrived, whatever its sender's clock says
    world.run()
    assert (len(world.stored()), world.published(field="title")) == (3, titles([0, 2]))


def test_a_copy_among_many_old_letters_lets_none_out_of_the_backlog(world, account):
    raws = [letter(seed, OLD) for seed in range(55)]
    for raw in (*raws, raws[0]):
        account.deliver(raw)
    world.configure(account.feed())
    totals = world.poll()
    assert (totals.new, totals.backlog) == (0, 55)


def test_a_mailbox_under_a_new_address_loses_and_repeats_nothing(world, account):
    account.deliver(letter(0))
    world.configure(account.feed("imaps"))
    world.run()
    account.deliver(letter(1))
    world.later(days=4)
    world.configure(account.feed("imap"))
    world.run()
    assert world.published(field="title") == titles([0, 1])


def test_nothing_in_a_letter_is_fetched_or_shown(world, account):
    site = world.site()
    top = (
        f'<a href="{site.base}/issues/42?u=7">View in browser</a><img src="{site.base}/open.gif" width="600">'
    )
    account.deliver(mail(f"{top}<p>A line too short to be all of it…</p>"))
    world.configure(account.feed(), site.feed([]), images=True)
    world.run()
    assert world.published() == [f"{site.base}/issues/42"]
    assert [request.path for request in site.requests] == ["/feed"]
    assert "open.gif" not in world.mail.to()[0].get_body(["html"]).get_content()


def test_the_text_of_a_letter_without_a_web_version_can_be_reached_from_the_digest(world, account):
    text = "Pilots &lt;script&gt; meet on Friday."
    account.deliver(letter(0, top=f"<p>{text}</p>"))
    world.configure(account.feed())
    world.run()
    (sent,), (article,) = world.mail.to(), world.stored()
    (attached,) = [part.get_content() for part in sent.iter_attachments()]
    assert "Full text attached" in sent.get_body(["html"]).get_content()
    for html in (attached, (world.folder / "out/latest.html").read_text()):
        summary, _, whole = html.partition(f'id="text-{article.id}"')
        assert f'href="#text-{article.id}"' in summary
        assert text in whole and article.text.splitlines()[-1] in whole
    assert f"digest show {article.id}" in (world.folder / "out/latest.md").read_text()

    account.deliver(letter(1))
    world.configure(account.feed(), web={"public_url": "https://news.example.org"})
    world.run()
    sent = world.mail.to()[-1]
    assert f'"https://news.example.org/articles/{article.id + 1}"' in sent.get_body(["html"]).get_content()
    assert not list(sent.iter_attachments())


def test_a_sender_can_be_muted_or_given_a_section_and_an_edition_can_take_that(world, account):
    for name, news in {
        "Half-Moon Ledger": "Rates fall",
        "Ropeworks Offers": "Buy",
        "Tide Tables": "Fog",
    }.items():
        account.deliver(mail(plain=f"{news} today.", subject=news, sender=f"{name} <hi@letters.example>"))
    keys = {"section": "Letters", "senders": {"half-moon LEDGER": "Money"}, "mute": ["author:Ropeworks"]}
    editions = [
        {"name": "all"},
        {"name": "money", "sections": "Money"},
        {"name": "rest", "sections": "Letters"},
    ]
    world.configure(account.feed(**keys), editions=editions, sections=[{"name": "Money"}])
    world.run()
    (digest,) = world.digests()
    sections = {story["articles"][0]["outlet"]: story["section"] for story in digest["stories"]}
    assert (sections, digest["muted"]) == ({"Half-Moon Ledger": "Money", "Tide Tables": "Letters"}, 1)
    assert world.published("out/money", "outlet") == ["Half-Moon Ledger"]
    assert world.published("out/rest", "outlet") == ["Tide Tables"]
    with world.archive() as archive:
        (tides,) = archive.export(feed="Tide Tables")
        assert "sender's section" in archive.explain(tides.id).verdicts[-1].reason


def test_the_archive_knows_letters_by_sender_and_section_also_after_an_edit(each_world, account):
    def outlets(**filters):
        with each_world.archive() as archive:
            return [(article.outlet, article.section) for article in archive.export(**filters)]

    for seed, name in enumerate(["The Ledger", "Tide Tables"]):
        account.deliver(letter(seed, sender=f"{name} <hi@letters.example>"))
    each_world.configure(account.feed(section="Letters", senders={"The Ledger": "Money"}))
    each_world.poll()
    assert outlets(section="money") == outlets(feed="ledger") == [("The Ledger", "Money")]
    assert outlets(section="Letters") == [("Tide Tables", "Letters")]
    each_world.configure(account.feed(section="Letters", senders={"Tide Tables": "Local"}))
    each_world.poll()
    assert outlets() == [("The Ledger", "Letters"), ("Tide Tables", "Local")]


def test_a_letter_and_its_entry_in_a_feed_are_one_article(world, account):
    site = world.site()
    (item,) = world.news(site, 1, link=f"{site.base}/p/harbour-notes")
    account.deliver(letter(0, List_Post=f"<{item.link}?token=Zk3Qx9>"))
    world.configure(account.feed(), site.feed([item]))
    world.run()
    assert world.published() == [item.link]


@pytest.mark.parametrize("first", ["feed", "letter", "both"])
@pytest.mark.parametrize("fuller", ["page", "letter"])
def test_of_a_letter_and_its_page_the_fuller_text_is_kept(each_world, account, first, fuller):
    site = each_world.site()
    (item,) = each_world.news(site, 1, link=f"{site.base}/p/harbour-notes")
    whole = item.text.splitlines()
    texts = {"page": whole[:1], "letter": whole[:1]} | {fuller: whole}
    site.serve("/p/harbour-notes", page(item.title, "\n".join(texts["page"])))
    raw = mail(
        "".join(f"<p>{line}</p>" for line in texts["letter"]), subject=item.title, List_Post=f"<{item.link}>"
    )
    each_world.configure(account.feed(), site.feed([item] if first != "letter" else []))
    if first != "feed":
        account.deliver(raw)
    each_world.poll()
    account.deliver(raw)
    site.feed([item])
    each_world.run()
    (article,) = each_world.stored()
    assert whole[-1] in article.text
    assert each_world.published() == [item.link]


def test_a_mailbox_reaches_another_reader_only_where_her_edition_names_it(world, account):
    account.deliver(letter(0))
    site = world.site()
    (item,) = world.news(site, 1)
    editions = [
        {"name": "all", "reader": "anna"},
        {"name": "mine"},
        {"name": "named", "reader": "anna", "feeds": "Post"},
        {"name": "filed", "reader": "ben", "sections": "Letters"},
    ]
    world.configure(
        account.feed(name="Post", section="Letters"),
        site.feed([item]),
        editions=[each | {"folder": each["name"]} for each in editions],
    )
    world.run()
    assert world.published("all", "title") == [item.title]
    for name in ("mine", "named", "filed"):
        assert title(0) in world.published(name, "title")


def test_the_opening_of_a_paid_letter_is_marked_as_a_teaser(world, account):
    opening = paragraphs(invent(0)[2])
    account.deliver(mail(f"{opening}<p>This post is for paying subscribers only</p>{FOOTER}"))
    world.configure(account.feed())
    world.run()
    assert world.stored()[0].text_source == "teaser"
    assert "Teaser only" in world.mail.to()[0].get_body(["html"]).get_content()


def test_a_letter_of_links_is_told_by_headlines_that_open_from_the_mail(world, account):
    stories = {f"https://news.example/{seed}": invent(seed) for seed in range(5)}
    cards = (f'<a href="{url}">{title}</a><p>{teaser}</p>' for url, (title, teaser, _) in stories.items())
    account.deliver(mail("".join(cards) + FOOTER))
    world.configure(account.feed())
    world.run()
    assert list(world.stored()[0].summary) == [title for title, _, _ in stories.values()]
    for form in ("html", "plain"):
        assert all(url in world.mail.to()[0].get_body([form]).get_content() for url in stories)


def test_a_digest_that_lands_in_the_mailbox_is_skipped(world, account):
    account.deliver(letter(0))
    world.configure(account.feed())
    world.run()
    account.deliver(next(raw for recipients, raw in world.mail.received if READER in recipients))
    assert (world.poll().new, len(world.stored())) == (0, 1)


def test_a_maildir_is_unchanged_and_a_later_poll_opens_only_what_is_new(world, account, monkeypatch):
    files = [account.deliver(letter(seed)) for seed in range(3)]
    os.mkfifo(account.maildir / "new/pipe")
    world.configure(f"maildir:{os.path.relpath(account.maildir, world.folder)}")
    before = {path: path.stat().st_ctime_ns for path in account.maildir.rglob("*")}
    assert world.poll().new == 3
    assert {path: path.stat().st_ctime_ns for path in account.maildir.rglob("*")} == before

    monkeypatch.setattr("digest.fetch.mailboxes.maildir._COARSEST_TICK", 0)
    (read,) = progress.bundles(Maildir(account.maildir), progress.Bookmark())
    os.utime(new := account.deliver(letter(3)), (0, 0))  # as a synchronizer dates it
    (more,) = progress.bundles(Maildir(account.maildir), read.bookmark)
    assert [each.raw for each in more.mails] == [new.read_bytes()]
    files[0].rename(account.maildir / "cur" / f"{files[0].name}:2,S")
    world.poll()
    assert len(world.stored()) == 4


def test_a_maildir_is_read_anew_when_the_clock_has_gone_back(account):
    account.deliver(letter(0))
    mailbox = Maildir(account.maildir)
    (read,) = progress.bundles(mailbox, progress.Bookmark(mailbox.validity, time.time_ns() + 10**12 << 32))
    assert len(read.mails) == 1


def test_a_source_that_is_wrong_down_or_refused_says_why_and_costs_no_other(world, account, dovecot):
    site, down = world.site(), free_port()
    account.folder("Lists.Caf&AOk- &- Co")
    wanted = [
        (account.feed(password="wrong-sesame", username="nobody"), "refused the login", "app password"),
        (account.feed(folder="Drafts", password=None), "needs a login", "token_command"),
        (account.feed(folder="Newz"), 'has no folder "Newz"', 'Did you mean "News"?'),
        (account.feed(folder="Lists/Café & Co"), "has no folder", 'Did you mean "Lists.Café & Co"?'),
        (account.feed(port=down), "cannot be reached", "Check the host and port"),
        (account.feed(port=dovecot.port), "did not answer in IMAP", "port 143 imap://"),
        (account.feed("imap", dovecot.tls_port), "was silent", "Port 993 takes imaps://"),
        (account.feed(url=f"imaps://localhost:{dovecot.tls_port}/News"), "is not trusted", "host name"),
        (account.feed(url=f"imap://localhost:{dovecot.port}/News"), "is not trusted", "SSL_CERT_FILE"),
        ({"url": "maildir:Nowhere"}, "there is no folder", "Check the path"),
        ({"url": f"maildir:{world.folder}"}, "is no Maildir", "cur and new"),
    ]
    good = [account.feed(folder="Lists.Café & Co"), site.feed(world.news(site, 1))]
    world.configure(*(table for table, *_ in wanted), *good, fetch={"timeout": "3s"})
    told = world.command("--verbose", "poll")
    *failing, folder, web = world.health()
    assert (folder.health, web.health, len(world.stored())) == ("ok", "ok", 1)
    for status, (_, cause, remedy) in zip(failing, wanted, strict=True):
        assert (status.health, cause in status.cause, remedy in status.cause) == ("failing", True, True), (
            status.cause
        )
    assert "sesame" not in told.stdout + told.stderr + repr(failing)


def test_a_server_that_wants_to_know_its_client_is_told_and_one_that_does_not_is_read_too(world, relayed):
    account, relay = relayed
    account.deliver(letter(0))
    relay.objection = lambda said: b" EXAMINE " in said and b" ID " not in relay.sent and b"NO Unsafe Login"
    assert world.poll().new == 1
    account.deliver(letter(1))
    relay.objection = lambda said: b" ID " in said and b"BAD Unknown command"
    assert world.poll().new == 1


def test_a_login_that_is_taken_but_opens_nothing_is_explained(world, relayed):
    _, relay = relayed
    answer = b"BAD User is authenticated but not connected."
    relay.objection = lambda said: re.search(b" (EXAMINE|LIST) ", said) and answer
    world.poll()
    assert "(User is authenticated but not connected). Check username" in world.health()[0].cause


def test_no_password_goes_to_another_machine_without_tls(relayed, monkeypatch):
    account, relay = relayed
    remote = ImapAccount("mail.example.org", 143, False, "News", account.username, PASSWORD)
    assert not remote.is_local
    monkeypatch.setattr(ImapAccount, "is_local", False)
    session = ImapSession(
        ImapAccount("127.0.0.1", relay.port, False, "News", "me", PASSWORD), timedelta(seconds=9)
    )
    with pytest.raises(FetchFailed, match="offers no STARTTLS"):
        session.open()
    session.close()
    assert not re.search(b"LOGIN|AUTHENTICATE", relay.sent)


def test_feeds_add_tries_the_login_and_the_other_commands_know_the_mailbox(world, account):
    account.deliver(letter(0))
    world.configure(site := "https://example.org/feed")
    world.config.chmod(0o644)
    url, before = account.feed()["url"], world.config.read_text()
    add = ("feeds", "add", url, "--username", account.username)
    assert "refused the login" in world.command(*add, text="wrong\n", status=1).stderr
    assert "--password-file" in world.command(*add, status=2).stderr
    assert world.config.read_text() == before

    assert f"Tide Tables: {title(0)}" in world.command(*add, text=f"{PASSWORD}\n").stdout
    assert world.config.stat().st_mode & 0o077 == 0
    assert "already" in world.command(*add).stdout
    (checked,) = world.records("feeds", "check", url, "--json")
    assert [entry["title"] for entry in checked["entries"]] == [title(0)]
    assert [each["url"] for each in world.records("feeds", "list", "--json")] == [site, url]
    assert "imap" not in world.command("feeds", "export").stdout
    world.command("feeds", "remove", url)
    assert world.config.read_text().strip() == before.strip()


def test_feeds_check_shows_the_latest_letters_of_a_full_folder(world, account):
    for seed in range(60):
        account.deliver(letter(seed, 60 - seed))
    world.configure(account.feed())
    shown = world.command("feeds", "check").stdout.splitlines()
    assert shown[0].endswith("News, 10 letters and older ones")
    assert shown[1].endswith(title(59))


def test_a_typed_maildir_counts_from_the_working_folder(world, account):
    world.command("feeds", "add", "maildir:.News", cwd=account.home)
    assert load(world.config).feeds[0].maildir == account.maildir


def test_two_accounts_may_have_the_same_folder_and_a_login_may_stand_in_the_address(world, dovecot, account):
    other = dovecot.account("p@ss/word")
    account.deliver(letter(0))
    other.deliver(letter(1))
    login = f"://{other.username}:p%40ss%2Fword@"
    world.configure(account.feed(), other.feed()["url"].replace("://", login))
    assert world.poll().new == 2
    assert "word" not in repr([world.health(), [article.feed for article in world.stored()]])


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ({"url": "imaps://me:sesa/me@mail.example.org/News"}, "is no IMAP address"),
        ({"url": "imaps://me:12/sesame@mail.example.org/News"}, "is no IMAP address"),
        ({"url": "imaps://mail.example.org/News%0D%0AA1 DELETE News"}, "is no IMAP address"),
        ({"url": "maildir:"}, "needs a path"),
        ({"url": "maildir:Mail", "username": "me"}, "does not apply to a Maildir"),
        ({"url": "imaps://mail.example.org", "scrape": True}, "does not apply to an IMAP folder"),
        ({"url": "https://example.org/feed", "token_command": "true"}, "does not apply to a web address"),
    ],
)
def test_a_mistaken_mailbox_in_the_config_is_explained(world, table, complaint):
    world.configure(table)
    with pytest.raises(UsageError, match=complaint) as refusal:
        load(world.config)
    assert "sesa" not in str(refusal.value)


@pytest.mark.parametrize("scheme", ["maildir", "imap"])
def test_no_imported_file_page_or_redirect_can_name_a_mailbox(world, relayed, scheme):
    account, relay = relayed
    account.deliver(letter(0))
    address = (
        f"maildir://{account.maildir}" if scheme == "maildir" else account.feed("imap", relay.port)["url"]
    )
    site = world.site()
    moved = site.serve("/moved", "", status=301, Location=address)
    page = site.serve("/page", f'<link rel="alternate" type="application/rss+xml" href="{address}">')
    world.configure(moved)
    opml = f'<opml><body><outline xmlUrl="{address}"/><outline xmlUrl="{site.base}/feed"/></body></opml>'
    for listed in (opml, f"{address}\n{site.base}/feed"):
        subscribing.import_list(world.config, listed.encode())
    for named in (address, page):
        with pytest.raises(DigestError):
            subscribing.add(load(world.config), named)
    with pytest.raises(UsageError):
        add_feeds(world.config, [{"url": address}])
    world.poll()
    assert [feed.url for feed in load(world.config).feeds] == [moved, f"{site.base}/feed"]
    assert (world.stored(), relay.sent) == ([], b"")
