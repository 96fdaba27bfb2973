"""Other forms of words, fields, and letters taken literally, on both databases. The texts are fiction."""

import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from digest.archive.finding import slips
from digest.archive.highlight import highlights
from digest.model.article import Reading
from digest.store import readings
from digest.store.database import Database
from digest.text.folding import tokens
from digest.text.query import parse
from tests.sites import Item
from tests.world import World

# By language, pairs of a word as it is typed and as an article has it.
FORMS = {
    "ar": "مدرسة المدرسة",
    "bg": "правителство правителството",
    "ca": "informació informacions",
    "cs": "město městech",
    "da": "hus husene",
    "de": "Fluss Flusses Brücke Brücken Haus Häuser",
    "el": "άνθρωπος ανθρώπων",
    "en": "ferry ferries cities city making make go go running runs",
    "eo": "domo domojn",
    "es": "nación naciones cantar cantábamos",
    "et": "raamat raamatud",
    "eu": "etxe etxeak",
    "fa": "کتاب کتابها",
    "fi": "metsä metsässä",
    "fr": "cheval chevaux traverser traversé",
    "ga": "bád bhád",
    "hi": "लड़का लड़कों",
    "hu": "ház házakból",
    "hy": "քաղաքը քաղաքներ",
    "id": "membaca dibaca",
    "it": "parlare parlerà",
    "lt": "namas namų",
    "ne": "किताब किताबहरू",
    "nl": "boom bomen",
    "no": "båt båtene",
    "pl": "miasto miastach",
    "pt": "informação informações",
    "ro": "copil copilului",
    "ru": "новая новый мост моста",
    "sr": "gradovi gradovima",
    "st": "motho batho",
    "sv": "flicka flickorna",
    "ta": "மரம் மரத்தில்",
    "tr": "kitap kitapları",
    "yi": "קינד קינדער",
}
TEXTS = {
    "Campus": "The university expands. A new policy bans corn from its corner shop.",
    "Cosmos": "The universe expands, a policeman said.",
    "Drone": "The bell rang. " * 400 + "Then the silence fell.",
    "Saga": " ".join(f"w{number}" for number in range(20_000)) + " finale",
}


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def archive(request, tmp_path_factory):
    database = request.getfixturevalue("cluster").new_database() if request.param == "postgresql" else None
    with World(tmp_path_factory.mktemp("forms"), database) as world:
        site, names = world.site(), [*TEXTS, *FORMS]
        items = [Item(name, f"https://news.{name}.example/", "A note.", inline=True) for name in names]
        world.configure({"url": site.feed(items), "full_text": False})
        world.poll()
        with Database(world.database) as opened, opened.writing() as tx:
            readings.save(tx, list(map(_reading, world.stored())))
        world.sql(
            "UPDATE articles SET author = 'Zoë Marsh, Lio Harnesk', kind = 'episode' WHERE title = 'Cosmos'"
        )
        with world.archive() as opened:
            yield opened


def _reading(article):
    name = article.title
    text, language = (TEXTS[name], "en") if name in TEXTS else (" ".join(_pairs(name).values()), name)
    topics = ("Elm Island", "harbour board") if name == "Campus" else ()
    return Reading(article.id, 1, name, text, "", "feed", language, topics, topics)


def _pairs(language):
    words = FORMS[language].split()
    return dict(zip(words[::2], words[1::2], strict=True))


def titles(archive, query):
    return sorted(hit.title for hit in archive.search(query))


@pytest.mark.parametrize("language", FORMS)
def test_a_word_is_found_and_marked_in_its_other_forms(archive, language):
    for typed, written in _pairs(language).items():
        assert language in titles(archive, typed), typed
        assert highlights(written, typed, language) == [(0, len(written))]


def test_every_snowball_language_is_tried():
    assert len(FORMS.keys() - {"bg"}) >= len([name for name in Stemmer.algorithms() if "porter" not in name])


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ('"universe"', ["Cosmos"]),
        ('"expand"', []),
        ("expand", ["Campus", "Cosmos"]),
        ("police*", ["Cosmos"]),
        ("polic*", ["Campus", "Cosmos"]),
        ('"universe exp"*', ["Cosmos"]),
        ('"elm island"', ["Campus"]),
        ('"island harbour"', []),
        ('"campus elm"', []),
        ('"the silence"', ["Drone"]),
        ('"rang then the silence"', ["Drone"]),
        ('"the fell"', []),
        ("finale w19999", ["Saga"]),
        ("title:cosmos", ["Cosmos"]),
        ("Title:universe", []),
        ("expands -title:camp*", ["Cosmos"]),
        ("author:zoe", ["Cosmos"]),
        ('author:"lio harnesk" expands', ["Cosmos"]),
        ("author:mars", []),
        ("author:mars*", ["Cosmos"]),
        ("expands -author:marsh", ["Campus"]),
        ("site:cosmos.example", ["Cosmos"]),
        ("site:https://www.cosmos.example/page", ["Cosmos"]),
        ("site:mos.example", []),
        ("site:campus OR site:drone OR finale", ["Campus", "Drone", "Saga"]),
        ("kind:Episodes", ["Cosmos"]),
        ("kind: podcasts", ["Cosmos"]),
        ("expands -kind:episode", ["Campus"]),
    ],
)
def test_quotes_prefixes_and_fields(archive, query, found):
    assert titles(archive, query) == found
    assert sorted(article.title for article in archive.export(query)) == found
    assert archive.find(query).total == len(found)


def test_the_forms_of_one_language_do_not_reach_into_another(archive):
    assert titles(archive, "shopen") == []  # in German, a form of "shop"
    assert highlights("a corner", "corn", "en") == []


@pytest.mark.parametrize(
    ("query", "meant"),
    [
        ("univrese", "universe"),
        ('title:Cosmo "polceman"', 'title:cosmos "policeman"'),
        ("мокста", "моста"),
        ("universe silence", None),
        ("xyzzy", None),
    ],
)
def test_a_slip_is_answered_with_a_query_that_finds_something(archive, query, meant):
    assert archive.find(query).suggestion == meant


@given(st.text("abc", min_size=2, max_size=6), st.data())
def test_any_dropped_letter_is_a_slip(word, data):
    place = data.draw(st.integers(0, len(word) - 1))
    assert word in slips(word[:place] + word[place + 1 :])


@given(st.text(max_size=30))
def test_a_querys_words_are_words_as_the_index_holds_them(typed):
    assert all(tokens(word) for phrase in parse(typed).phrases for word in phrase.words)
