"""Mail and folders, on good days and bad."""

import email.policy
import json
import smtplib
import socket
import sqlite3
import ssl
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime

import pytest
import trustme
from aiosmtpd.smtp import SMTP, AuthResult
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.deliver import mail, message
from digest.deliver.refusals import failure
from digest.model.errors import DigestError
from digest.render import formats
from digest.settings import Smtp
from digest.text.clean import one_line
from tests.mailbox import Mailbox
from tests.sites import Item
from tests.visitor import visiting
from tests.world import READER

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")
LATE = "late@example.org"


@pytest.fixture
def site(world):
    return world.site()


@pytest.fixture
def secure(world, monkeypatch):
    """Put a server with TLS and a login in the world, and return the settings that suit it."""

    def secure(security, trusted=True, **options):
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        if trusted:
            authority.cert_pem.write_to_path(world.folder / "ca.pem")
            monkeypatch.setenv("SSL_CERT_FILE", str(world.folder / "ca.pem"))

        def log_in(server, session, envelope, mechanism, login):
            return AuthResult(success=login.password.decode() in ("right", "richtig-ä"), handled=False)

        tls = {"ssl_context": context} if security == "tls" else {"tls_context": context}
        world.mail.stop()
        world.mail = Mailbox(
            authenticator=log_in, auth_required=True, auth_require_tls=False, **tls, **options
        ).start()
        return {
            "host": "127.0.0.1",
            "port": world.mail.port,
            "security": security,
            "username": "me@example.org",
        }

    return secure


@pytest.mark.parametrize(
    ("security", "password", "lacking"),
    [("starttls", "right", []), ("tls", "richtig-ä", ["LOGIN"]), ("starttls", "richtig-ä", ["PLAIN"])],
)
def test_mail_goes_out_over_tls_with_a_login(world, site, secure, monkeypatch, security, password, lacking):
    monkeypatch.setenv("DIGEST_SMTP__PASSWORD", password)
    world.configure(site.feed(world.news(site, 1)), smtp=secure(security, auth_exclude_mechanism=lacking))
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
    (sent,) = world.mail.to()
    assert sent["Subject"].startswith("Überraschung Bcc: other")
    assert (sent["To"], sent["List-Id"], sent["Bcc"]) == (to[0], "<daily.digest.example.org>", None)
    assert sent["Date"].datetime == world.now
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
    world.configure(feed := site.feed(world.news(site, 1)), edition={"to": [READER, LATE]})
    world.mail.refuse[LATE] = "451 Later"
    world.run()
    world.mail.refuse.clear()
    world.configure(feed)
    assert [delivery.state for delivery in world.publish()] == ["cancelled"]
    assert (len(world.mail.to()), world.mail.to(LATE)) == (1, [])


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


@pytest.mark.parametrize(
    ("reply", "final"),
    [
        ("550 5.1.1 <blocked.client@example.org>: Recipient address rejected: User unknown", True),
        ("550 No such user here", True),
        ("553 5.1.3 Bad address syntax", True),
        ("550 5.2.1 This mailbox is disabled", True),
        ("556 5.1.10 Null MX", True),
        ("530 5.7.0 Authentication required", False),
        ("553 5.7.1 Sender address rejected: not owned by user", False),
        ("550 5.1.0 <digest@example.org>: Sender address rejected: User unknown", False),
        ("554 5.7.1 Client host rejected", False),
        ("550 Your IP is listed at a block list", False),
        ("550 relay not permitted", False),
        ("504 5.5.2 Helo command rejected: need fully-qualified hostname", False),
        ("552 5.5.3 Too many recipients", False),
        ("552 5.2.2 Mailbox full", False),
        ("450 4.1.1 User unknown for now", False),
    ],
)
def test_only_a_refusal_of_the_address_itself_is_final(reply, final):
    error = smtplib.SMTPResponseException(int(reply[:3]), reply[4:].encode())
    assert failure(error, "recipient", "server").final == final


def test_a_refusal_of_the_client_that_comes_with_the_recipient_is_retried(world, site):
    world.configure(site.feed(world.news(site, 1)))
    world.mail.refuse[READER] = "554 5.7.1 Client host rejected"
    world.poll()
    assert "at the sender step" in world.publish()[-1].error
    world.mail.refuse.clear()
    world.publish()
    assert len(world.mail.to()) == 1


def test_a_slow_confirmation_is_awaited_and_holds_up_no_other_recipient(world, site, monkeypatch):
    monkeypatch.setattr(mail, "TIMEOUT", 1)
    world.configure(site.feed(world.news(site, 1)), edition={"to": [LATE, READER]})
    world.mail.held.add(LATE)
    world.mail.watch = lambda command: world.mail.to() and world.mail.held.clear()
    world.poll()
    assert {delivery.state for delivery in world.publish()} == {"sent"}
    assert len(world.mail.received) == 2


def test_a_mail_that_is_never_confirmed_is_repeated_once(world, site, monkeypatch):
    monkeypatch.setattr(mail, "DATA_TIMEOUT", 0.2)
    world.configure(site.feed(world.news(site, 1)))
    world.mail.held.add(READER)
    world.poll()
    for _ in range(3):
        world.publish()
    assert len(world.mail.to()) == 2
    assert "may have arrived" in " ".join(world.command("status").stdout.split())


def test_nothing_is_sent_while_the_database_cannot_record_it(world, site):
    world.configure(site.feed(world.news(site, 1)))
    world.mail.refuse[READER] = "451 Later"
    world.run()
    world.mail.refuse.clear()
    with closing(sqlite3.connect(world.folder / "digest.db")) as database:
        database.execute("CREATE TRIGGER t BEFORE UPDATE ON deliveries BEGIN SELECT RAISE(FAIL, 'full'); END")
    with pytest.raises(DigestError, match="full"):
        world.publish()
    assert world.mail.received == []


def test_an_unforeseen_error_holds_up_no_other_delivery_and_its_cause_is_kept(
    world, site, monkeypatch, caplog
):
    monkeypatch.setattr(formats, "index", lambda *_: 1 / 0)
    world.configure(site.feed(world.news(site, 1)))
    world.poll()
    filed, mailed = world.publish()
    assert (filed.state, mailed.state) == ("pending", "sent")
    assert "ZeroDivisionError: division by zero" in filed.error
    assert any(record.exc_info for record in caplog.records)


@pytest.mark.parametrize(
    ("machine", "greeting"),
    [("pi", "[127.0.0.1]"), ("localhost.localdomain", "[127.0.0.1]"), ("pi.example.org", "pi.example.org")],
)
def test_the_greeting_is_a_full_name_or_an_address(world, monkeypatch, machine, greeting):
    monkeypatch.setattr(socket, "gethostname", lambda: machine)
    with mail.Mailer(Smtp(host="127.0.0.1", port=world.mail.port)) as mailer:
        mailer.send(message.test_letter(world.now), READER)
    assert world.mail.greetings == [greeting]


def test_a_mails_last_line_waits_for_no_acknowledgement(world, monkeypatch):
    undelayed, send = set(), smtplib.SMTP.send

    def watched(server, data):
        undelayed.add(bool(server.sock.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)))
        send(server, data)

    monkeypatch.setattr(smtplib.SMTP, "send", watched)
    with mail.Mailer(Smtp(host="127.0.0.1", port=world.mail.port)) as mailer:
        mailer.send(message.test_letter(world.now), READER)
    assert undelayed == {True}


def test_an_address_in_any_script_is_served(world):
    with mail.Mailer(Smtp(host="127.0.0.1", port=world.mail.port, sender="digest@example.org")) as mailer:
        for address in ("leser@straße.example", "zoë@example.org"):
            mailer.send(message.test_letter(world.now), address)
    assert [to for to, _ in world.mail.received] == [["leser@xn--strae-oqa.example"], ["zoë@example.org"]]


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.text("Мост橋😀é a,", max_size=120).map(one_line).filter(bool))
def test_a_subject_reads_the_same_in_short_encoded_words(subject):
    letter = replace(message.test_letter(datetime.now(UTC)), subject=subject)
    raw = message.build(letter, "a@" + "long." * 30 + "org", READER)
    assert all(len(line) <= 76 for line in raw.split(b"\r\n") if b"=?" in line)
    assert email.message_from_bytes(raw, policy=email.policy.default)["Subject"].strip() == subject


def test_preview_names_a_template_that_the_edition_cannot_use(world, site):
    (world.folder / "templates").mkdir()
    (world.folder / "templates/digest.md").write_text("{{ nothing }}")
    world.configure(site.feed(world.news(site, 1)), templates="templates")
    world.poll()
    assert "digest.md, line 1" in world.command("preview", status=2).stderr


def test_the_atom_file_names_the_address_that_serves_it(world, site):
    world.configure(site.feed(world.news(site, 1)), web={"public_url": "http://localhost/"})
    world.run()
    written = (world.folder / "out/daily.atom").read_text()
    assert 'rel="self" type="application/atom+xml" href="http://localhost/digests/daily.atom"' in written
    with visiting(world) as visitor:
        assert visitor.get("/digests/daily.atom").text == written


@pytest.mark.parametrize("midway", [False, True])
def test_a_line_that_drops_before_the_server_has_the_mail_never_ends_the_delivery(
    world, site, monkeypatch, midway
):
    async def hang_up(server, _):
        if midway:
            await server.push("354 Go ahead")
            await server._reader.readline()
        server.transport.abort()

    world.configure(site.feed(world.news(site, 1)))
    with monkeypatch.context() as patch:
        patch.setattr(SMTP, "smtp_DATA", hang_up)
        for _ in range(3):
            world.run()
    assert world.mail.to() == []
    world.run()
    assert len(world.mail.to()) == 1


def test_a_line_that_is_only_a_dot_does_not_end_the_mail(world):
    letter = replace(message.test_letter(world.now), plain="Before\n.\n.. after\n")
    with mail.Mailer(Smtp(host="127.0.0.1", port=world.mail.port)) as mailer:
        mailer.send(letter, READER)
    assert world.mail.to()[0].get_body(["plain"]).get_content().split() == ["Before", ".", "..", "after"]


@pytest.mark.parametrize("hers", [{"reader": "anna"}, {}])
def test_whoever_lacks_the_pages_password_gets_the_whole_digest_attached(world, hers):
    site, pages = world.site(), "https://news.example"
    items = world.news(site, 30, inline=True)
    editions = [
        {"name": "daily", "to": [READER], "minutes": 1},
        {"name": "hers", "to": ["anna@example.org"], "minutes": 1} | hers,
    ]
    world.configure(site.feed(items), editions=editions, web={"public_url": pages, "password": "sesame"})
    world.run()
    (own,), (her_mail,) = world.mail.to(), world.mail.to("anna@example.org")
    (attached,) = her_mail.iter_attachments()
    assert all(item.link in attached.get_content() for item in items)
    assert f"{pages}/digests" not in her_mail.get_body(["html"]).get_content()
    assert f"{pages}/digests" in own.get_body(["html"]).get_content()
