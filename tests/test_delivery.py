"""Mail, folders and chats, on good days and bad."""

import json
import ssl

import pytest
import trustme
from aiohttp import web
from aiosmtpd.smtp import AuthResult

from tests.mailbox import Mailbox
from tests.sites import Item
from tests.world import READER

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
LATE = "late@example.org"


@pytest.fixture
def site(world):
    return world.site()


@pytest.fixture
def secure(world, monkeypatch):
    """Put a server with TLS and a login in the world, and return the settings that suit it."""

    def secure(security, trusted=True):
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        if trusted:
            authority.cert_pem.write_to_path(world.folder / "ca.pem")
            monkeypatch.setenv("SSL_CERT_FILE", str(world.folder / "ca.pem"))

        def log_in(server, session, envelope, mechanism, login):
            return AuthResult(success=login.password.decode() in ("right", "richtig-ä"), handled=False)

        tls = {"ssl_context": context} if security == "tls" else {"tls_context": context}
        world.mail.stop()
        world.mail = Mailbox(authenticator=log_in, auth_required=True, auth_require_tls=False, **tls).start()
        return {
            "host": "127.0.0.1",
            "port": world.mail.port,
            "security": security,
            "username": "me@example.org",
        }

    return secure


@pytest.mark.parametrize(("security", "password"), [("starttls", "right"), ("tls", "richtig-ä")])
def test_mail_goes_out_over_tls_with_a_login(world, site, secure, monkeypatch, security, password):
    monkeypatch.setenv("DIGEST_SMTP__PASSWORD", password)
    world.configure(site.feed(world.news(site, 1)), smtp=secure(security))
    world.run()
    assert world.mail.to()[0]["From"] == "Digest <me@example.org>"


@pytest.mark.parametrize("step", ["connect", "TLS", "login", "sender", "recipient"])
def test_test_mail_names_the_step_that_failed(world, secure, step):
    smtp = secure("starttls", trusted=step != "TLS") | {"password": "wrong" if step == "login" else "right"}
    world.mail.refuse = {
        "sender": {"me@example.org": "553 Not yours"},
        "recipient": {READER: "550 Who?"},
    }.get(step, {})
    world.configure(smtp=smtp)
    if step == "connect":
        world.mail.stop()
    error = world.command("test-mail", status=1).stderr
    assert f"at the {step} step" in error
    assert "wrong" not in error
    assert world.mail.received == []


def test_no_password_is_sent_to_a_server_without_starttls(world, site):
    smtp = {
        "host": "127.0.0.1",
        "port": world.mail.port,
        "security": "starttls",
        "username": "me",
        "password": "x",
    }
    world.configure(site.feed(world.news(site, 1)), smtp=smtp)
    world.poll()
    assert "at the TLS step" in world.publish()[-1].error


def test_each_recipient_gets_a_mail_of_their_own_with_sound_headers(world, site):
    title = "Überraschung\r\nBcc: other@example.org " + "in a very long headline " * 9
    to = ["Zoë Reader <reader@example.org>", "second@bücher.example"]
    world.configure(site.feed([Item(title, None, teaser="Nothing else happened.")]), edition={"to": to})
    world.run()
    assert [recipients for recipients, _ in world.mail.received] == [
        [READER],
        ["second@xn--bcher-kva.example"],
    ]
    (mail,) = world.mail.to()
    assert mail["Subject"].startswith("Überraschung Bcc: other")
    assert (mail["To"], mail["List-Id"], mail["Bcc"]) == (to[0], "<daily.digest.example.org>", None)
    assert mail["Date"].datetime == world.now
    assert all(raw.isascii() and max(map(len, raw.splitlines())) < 998 for _, raw in world.mail.received)


def test_a_recipient_refused_for_now_gets_the_digest_later_and_the_other_once(each_world):
    world, site = each_world, each_world.site()
    world.configure(site.feed(world.news(site, 1)), edition={"to": [LATE, READER]})
    world.mail.refuse[LATE] = "451 Later"
    world.run()
    world.mail.refuse.clear()
    world.run()
    assert (len(world.mail.to()), len(world.mail.to(LATE))) == (1, 1)


def test_a_permanent_refusal_ends_the_delivery_and_is_reported(world, site):
    world.configure(site.feed(world.news(site, 1)))
    world.mail.refuse[READER] = "550 No such user"
    assert READER in world.command("run", status=1).stderr
    assert world.publish() == []
    assert "No such user" in world.command("status").stdout


def test_a_send_with_an_unknown_outcome_is_repeated_with_the_same_message_id(world, site):
    world.configure(site.feed(world.news(site, 1)))
    world.mail.refuse["DATA"] = "421 Closing"
    world.run()
    world.mail.refuse.clear()
    world.later(hours=1)
    world.publish()
    first, second = world.mail.to()
    assert first["Message-ID"] == second["Message-ID"]


def test_after_an_outage_of_days_the_last_weeks_digests_arrive(world, site):
    world.configure(site.feed([]))
    world.mail.stop()
    for day in range(10):
        site.feed(world.news(site, day in (0, 5, 9)))
        world.run()
        world.later(days=1)
    world.mail.start()
    world.publish()
    assert (len(world.mail.to()), len(world.digests())) == (2, 3)
    with world.archive() as archive:
        assert [delivery.state for delivery in archive.status().deliveries] == ["expired"]


def test_a_recipient_who_has_left_the_config_gets_nothing_more(world, site):
    world.configure(feed := site.feed(world.news(site, 1)), edition={"to": [LATE]})
    world.mail.refuse[LATE] = "451 Later"
    world.run()
    world.mail.refuse.clear()
    world.configure(feed)
    assert [delivery.state for delivery in world.publish()] == ["cancelled"]
    assert world.mail.received == []


def test_a_folder_that_cannot_be_written_holds_up_no_mail_and_is_filled_later(world, site):
    (world.folder / "out").write_text("in the way")
    world.configure(site.feed([]))
    for _ in range(2):
        site.feed(last := world.news(site, 1))
        world.run()
    assert len(world.mail.to()) == 2
    (world.folder / "out").unlink()
    world.publish()
    assert len(world.digests()) == 2
    assert json.loads((world.folder / "out/latest.json").read_text())["stories"][0]["title"] == last[0].title


def test_a_chat_gets_the_digest_and_its_address_stays_secret(world, site):
    pytest.importorskip("apprise", reason='needs the "chat" extra')
    posts = []

    async def hook(request):
        posts.append(await request.json())
        return web.Response()

    world.configure(
        site.feed(items := world.news(site, 2)), edition={"chat": [f"json://127.0.0.1:{site.port}/hush"]}
    )
    failed = world.command("run", status=1)
    site.routes["/hush"] = hook
    world.publish()
    assert all(item.title in posts[0]["message"] for item in items)
    assert "hush" not in failed.stderr
    assert b"hush" not in (world.folder / "digest.db").read_bytes()


def test_a_refusal_of_the_sender_that_comes_with_the_recipient_is_retried(world, site):
    world.configure(site.feed(world.news(site, 1)))
    world.mail.refuse[READER] = "553 5.7.1 Sender address rejected: not owned by user"
    world.poll()
    assert "at the sender step" in world.publish()[-1].error
    world.mail.refuse.clear()
    world.publish()
    assert len(world.mail.to()) == 1
