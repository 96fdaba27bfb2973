"""Digest's own labels, plurals and dates in the reader's language."""

import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from functools import cache
from gettext import c2py
from html import unescape
from io import BytesIO
from string import Formatter
from zipfile import ZipFile

import pytest
from babel.messages.pofile import read_po
from selectolax.lexbor import LexborHTMLParser

from digest.model.delivery import ChatRules
from digest.model.digest import History, Thread
from digest.render import formats
from digest.render.mail_bodies import mail_bodies
from digest.render.render_options import RenderOptions
from digest.render.signing import Signer
from digest.render.subject import subject
from digest.render.wording import Wording
from digest.settings import Settings
from digest.text.catalogs import __main__ as catalogs
from digest.text.translation import CATALOGS
from tests.test_rendering import NOW, digest, failing, report, story

LANGUAGES = sorted(file.stem for file in CATALOGS.glob("*.po"))
labels = cache(catalogs.labels)


def piece(number, **changes):
    return report(number, f"№ {number}", **{"outlet": "Ω", **changes})


def told(*reports, **changes):
    return story(*reports, **{"summary": ("…",), "section": "§"} | changes)


# It has every kind of story, and no Latin letter of its own.
FULL = digest(
    told(piece(1), piece(2), piece(3), update=True, followed=True, mailed=2),
    told(piece(4, text_source="teaser", threads=(Thread("Ψ", "https://t.example/4", 1200, 2),))),
    told(piece(5, kind="episode", duration=600), place="section", section=None),
    told(piece(6, kind="video"), place="brief"),
    told(piece(7, kind="release"), piece(8, kind="release"), place="brief", mailed=1),
    told(piece(9, kind="newsletter", url=None), place="section", more_items=3),
    told(replace(piece(10), title=""), place="headline"),
    told(piece(11), place="headline", mailed=0),
    muted=3,
    failing=tuple(replace(feed, outlet="Ω") for feed in failing(12, "503")),
)


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def seen(html):
    return unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", html))


def everything(value, options):
    mail = mail_bodies(value, replace(options, signer=Signer("key", "me")))
    book = ZipFile(BytesIO(formats.file("epub", value, options, lambda _: {})))
    yield from (subject(value, options.say), mail.plain, seen(mail.html), seen(formats.html(value, options)))
    yield from (formats.markdown(value, options), formats.text(value, options))
    yield from formats.chat(value, options, ChatRules(lambda title, body: True, 250, "none"))
    yield seen(seen(re.sub("<(id|updated)>.*", "", formats.atom(History("uid", (value,)), options))))
    yield seen(formats.index([value.as_issue("…")], [], options))
    yield from (seen(book.read(name).decode()) for name in book.namelist() if name.endswith(".xhtml"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_is_translated_with_its_placeholders(language):
    with (CATALOGS / f"{language}.po").open("rb") as source:
        catalog = read_po(source)
    numbers = Counter(map(c2py(catalog.plural_expr), range(200)))
    assert {each.id for each in catalog} == {each.id for each in labels()}, "python -m digest.text.catalogs"
    for label in filter(lambda each: each.id, catalog):
        wanted = placeholders(forms(label.id)[-1])
        assert not label.fuzzy
        assert len(forms(label.string)) == (catalog.num_plurals if label.pluralizable else 1)
        for place, form in enumerate(forms(label.string)):
            spelled_out = {("n", "")} & wanted if label.pluralizable and numbers[place] == 1 else set()
            assert form, label.id
            assert placeholders(form) | spelled_out == wanted, label.id
            assert form.count("[") == forms(label.id)[-1].count("["), label.id
            assert re.findall("`digest.*?`", form) == re.findall("`digest.*?`", forms(label.id)[-1])


@pytest.mark.parametrize("site", [None, "https://me.example"])
@pytest.mark.parametrize("language", ["ru", "ar", "ja"])
def test_no_format_keeps_an_english_label(language, site):
    options = RenderOptions(site=site, say=Wording(language))
    typed = r"https://\S+|digest (status|show|like)|dislike|save|follow|Digest|#text-"
    for value in (FULL, replace(FULL, stories=())):
        for text in everything(value, options):
            assert re.findall("[A-Za-z]+", re.sub(typed, "", text)) == []


@pytest.mark.parametrize(
    ("language", "date", "tally"),
    [
        ("en", "Tuesday, 4 March 2031", "1 story · 2 briefs · 1,205 headlines · 21 minutes"),
        ("en-US", "Tuesday, March 4, 2031", "1 story · 2 briefs · 1,205 headlines · 21 minutes"),
        ("de", "Dienstag, 4. März 2031", "1 Meldung · 2 Kurzmeldungen · 1.205 Schlagzeilen · 21 Minuten"),
        ("ru", "вторник, 4 марта 2031 г.", "1 сюжет · 2 заметки · 1 205 заголовков · 21 минута"),
        ("ja", "2031年3月4日火曜日", "ニュース1件 · 短信2件 · 見出し1,205件 · 21分"),
        ("ar", "الثلاثاء، 4 مارس 2031", "خبر واحد · موجزان · 1,205 عناوين · 21 دقيقة"),
    ],
)
def test_dates_numbers_and_plurals_follow_the_language(language, date, tally):
    say = Wording(language)
    assert (say.date(NOW).split(), say.tally(1, 2, 1205, 21).split()) == (date.split(), tally.split())


def test_a_date_is_the_readers_and_not_that_of_utc():
    assert Wording("de").date(NOW.replace(hour=0, minute=5), "MMMMd") == "4. März"


def test_an_arabic_mail_runs_from_the_right_and_its_english_stories_from_the_left():
    mail = LexborHTMLParser(mail_bodies(FULL, RenderOptions(say=Wording("ar"))).html)
    outer = mail.css_first("td > div")
    assert (outer.attributes["dir"], outer.attributes["lang"]) == ("rtl", "ar")
    assert outer.css_first("div[lang=en]").attributes["dir"] == "ltr"


@pytest.mark.parametrize(
    ("written", "tag"), [("DE", "de"), ("pt_br", "pt-BR"), ("de-XX", "de"), ("en", "en"), (None, "en")]
)
def test_a_language_is_read_as_people_write_it(written, tag):
    assert Settings(editions=[{"language": written}]).language() == tag


def test_a_language_without_labels_is_refused_unless_a_model_translates_into_it():
    with pytest.raises(ValueError, match="Choose one of en, ar, de"):
        Settings(editions=[{"language": "tlh"}])
    summary = {"model": {"url": "http://127.0.0.1:9/v1", "name": "any"}}
    assert Settings(editions=[{"language": "tlh"}], summary=summary).language() == "en"


def test_a_new_catalog_has_every_label_and_its_languages_plurals(tmp_path, monkeypatch):
    wanted = labels()
    monkeypatch.setattr(catalogs, "CATALOGS", tmp_path)
    assert catalogs.update("pl", wanted) == len(wanted)
    assert "nplurals=3" in (tmp_path / "pl.po").read_text(encoding="utf-8")


def test_a_users_template_follows_the_language(tmp_path):
    (tmp_path / "digest.txt").write_text('{{ page.date }}; {{ "weekly"|masthead }}; {{ 2|counted("egg") }}')
    shown = formats.text(FULL, RenderOptions(tmp_path, say=Wording("de")))
    assert shown == "Dienstag, 4. März 2031; Wochenüberblick; 2 eggs"


def test_an_edition_mails_and_writes_in_its_language(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 1)), edition={"language": "fr"})
    world.run()
    assert "1 sujet · 1 minute" in world.mail.to()[0].get_body(["html"]).get_content()
    assert "La revue du jour" in (world.folder / "out/index.html").read_text(encoding="utf-8")


def test_english_never_loads_babel():
    code = """import sys
from tests.test_rendering import DAY, LOOK, mail_bodies
from digest.settings import Settings
from digest.web.visit import environment
environment("en").from_string('{{ ngettext("a", "b", 2) }}{{ _("Search") }}').render()
Settings(editions=[{"language": "de-AT"}]), mail_bodies(DAY, LOOK)
assert "babel" not in sys.modules"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=CATALOGS.parents[2])
