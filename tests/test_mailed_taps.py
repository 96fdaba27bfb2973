"""Like, Save and Follow as mailto: links, and picking their mails up."""

import html
import re
from urllib.parse import unquote

import pytest
import typer
from typer.testing import CliRunner

from digest import Reader
from digest.cli import setup
from digest.manage.config_file import create
from digest.model.errors import UsageError
from digest.settings.loading import load
from tests.letter_samples import letter, mail
from tests.world import READER

ADDRESS = "me+digest@example.org"


def subjects(world, to=READER):
    """Of the mails that the first story's links write, by their labels."""
    shown = html.unescape(world.mail.to(to)[0].get_body(["html"]).get_content())
    links = re.findall(r'href="mailto:me%2Bdigest@example.org\?subject=([^"]+)"[^>]*>(\w+)', shown)
    return {label: unquote(subject) for subject, label in links[:4]}


def taps(world, reader="me"):
    with world.archive() as archive:
        return sorted(archive.reactions([1], reader)[1])


def mail_a_story(world, account, *feeds, **more):
    site = world.site()
    world.configure(
        site.feed(world.news(site, 1)), *feeds, taps=account.feed() | {"address": ADDRESS}, **more
    )
    world.run()


def test_a_tap_counts_once_and_nothing_in_its_folder_becomes_an_article(each_world, account):
    mail_a_story(each_world, account)
    account.deliver(letter(0))
    for label in ("Save", "Follow"):
        account.deliver(
            mail(plain="Desk: 482913", subject=subjects(each_world)[label], Message_ID="<1@phone>")
        )
    each_world.poll()
    assert (taps(each_world), len(each_world.stored())) == (["follow", "save"], 1)

    with each_world.archive() as archive:
        Reader(archive).save(1, undo=True)
    account.renumber()
    each_world.poll()
    assert taps(each_world) == ["follow"]
    account.deliver(mail(plain=" ", subject=subjects(each_world)["Save"], Message_ID="<2@phone>"))
    each_world.poll()
    assert taps(each_world) == ["follow", "save"]
    assert [(each.outlet, each.health) for each in each_world.health()][1] == ("Taps", "ok")


def test_a_tap_speaks_for_its_reader_alone_and_a_changed_one_for_nobody(world, account):
    editions = [
        {"name": "mine", "to": READER},
        {"name": "hers", "reader": "anna b", "to": "anna@example.org"},
    ]
    mail_a_story(world, account, editions=editions)
    real = subjects(world, "anna@example.org")["Like"]
    for forged in (
        real.replace("anna%20b", "me"),
        real[:-1],
        real.replace("like", "burn"),
        "digest-tap/a/b/c/d",
    ):
        account.deliver(mail(plain=" ", subject=forged))
    world.poll()
    assert taps(world) == taps(world, "anna b") == []
    account.deliver(mail(plain=" ", subject=f"[EXTERNAL] {real}"))
    world.poll()
    assert (taps(world), taps(world, "anna b")) == ([], ["like"])


def test_taps_may_share_a_folder_with_letters_and_stand_in_the_mail_alone(world, account):
    mail_a_story(world, account, account.feed())
    account.deliver(mail(plain=" ", subject=subjects(world)["Like"]))
    account.deliver(letter(0))
    world.poll()
    assert (taps(world), len(world.stored())) == (["like"], 2)
    assert world.mail.to()[0].get_body(["plain"]).get_content().count("mailto:") == 4
    assert "mailto:" not in (world.folder / "out/latest.html").read_text()


def test_taps_need_a_mailbox(world):
    world.configure(taps={"address": ADDRESS, "url": "https://example.org/"})
    with pytest.raises(UsageError, match="begins with imaps://"):
        load(world.config)


def test_init_offers_taps_with_the_login_of_the_mail(world):
    app = typer.Typer()
    app.command()(lambda: create(world.config, setup._ask_about_mail()))
    CliRunner().invoke(app, input="me@example.org\n\ny\n\nhush\ny\n\n\n", catch_exceptions=False)
    made = load(world.config).taps
    assert (made.address, made.url) == (ADDRESS, "imaps://imap.example.org/Digest")
    assert (made.username, made.secret) == ("me@example.org", "hush")
