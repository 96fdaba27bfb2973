"""One search syntax, and one set of filters, on both databases."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markupsafe import escape

from digest.archive import export
from digest.archive.highlight import highlights
from digest.archive.periods import span
from digest.feeds.fingerprints import fingerprinted
from digest.feeds.identity import recognize
from digest.manage.rule_lists import typed_rule
from digest.model.entry import Entry
from digest.model.errors import NotFound, UsageError
from digest.store import listings, ranking, selection
from digest.web.marking import matches
from tests.sites import Item
from tests.visitor import FERRY
from tests.world import World

NOW = datetime(2027, 1, 20, 12, tzinfo=UTC)
FICTION = {
    "vaccines": "Regulators approved two covid-19 vaccines on Monday. Don't expect vaccination shortages.",
    "billing": "AT&T rewrote its billing system in C++ and node.js. The Who played at the party.",
    "quake": "東京で強い地震があった。けが人はいなかった。",
    "cafe": "Le café du port de Łódź a rouvert ses portes. Les clients sont revenus dès lundi à la Straße.",
    "bridge": "Мост через Волгу открыт после ремонта. Жители давно ждали его открытия, и всё готово.",
    "hindi": "दिल्ली में आज भारी बारिश हुई। कई सड़कों पर पानी भर गया।",
    "=formula": "@Hallin Harbour Board approved a system of billing for the boats of Monday traders.",
}


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def archive(request, tmp_path_factory):
    database = request.getfixturevalue("cluster").new_database() if request.param == "postgresql" else None
    with World(tmp_path_factory.mktemp("search"), database) as world:
        world.now, site = NOW, world.site()
        items = [
            Item(title, f"{site.base}/{age}", text, date=NOW - timedelta(days=age), inline=True)
            for age, (title, text) in enumerate(FICTION.items())
        ]
        first = {
            "url": site.feed(items[:2], "/first"),
            "name": "The Wire",
            "section": "World",
            "full_text": False,
        }
        world.configure(first, {"url": site.feed(items[1:], "/second"), "full_text": False})
        world.poll()
        with world.archive() as opened:
            yield opened


def titles(archive, query="", **options):
    return [hit.title for hit in archive.search(query, **options)]


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("VACCINE", ["vaccines"]),
        ("approves shortage", ["vaccines"]),
        ("covid-19", ["vaccines"]),
        ("don’t", ["vaccines"]),
        ("AT&T", ["billing"]),
        ("node.js C++", ["billing"]),
        ('"billing system"', ["billing"]),
        ("“the who”", ["billing"]),
        ("billing system", ["=formula", "billing"]),
        ("billing -boats", ["billing"]),
        ('billing -"billing system"', ["=formula"]),
        ("regulators OR boats", ["=formula", "vaccines"]),
        ("monday regulators OR party", ["vaccines"]),
        ("regul*", ["vaccines"]),
        ("vaccinat*", ["vaccines"]),
        ("地震", ["quake"]),
        ("京東", []),
        ("cafe lodz strasse", ["cafe"]),
        ("CAFÉ", ["cafe"]),
        ("мост все", ["bridge"]),
        ("बारिश", ["hindi"]),
        ("-monday -system -le -мост", ["hindi", "quake"]),
        ("(*", []),
    ],
)
def test_queries(archive, query, found):
    assert sorted(hit.title for hit in archive.search(query) if not hit.partial) == found
    assert sorted(article.title for article in archive.export(query)) == found


@pytest.mark.parametrize(
    ("query", "filters", "whole", "partial"),
    [
        ("What did I read about vaccines?", {}, ["vaccines"], []),
        ("the regulator's vaccines", {}, ["vaccines"], []),
        ("que sont les clients de la Straße", {}, ["cafe"], []),
        ("who", {}, ["billing"], []),
        ("system of The Who", {}, ["billing"], ["=formula"]),
        ("jabs against covid that regulators allowed on monday", {}, [], ["vaccines"]),
        ("billing boats", {}, ["=formula"], ["billing"]),
        ("billing boats", {"order": "date"}, ["=formula"], ["billing"]),
        ("billing boats", {"feed": "wire"}, [], ["billing"]),
        ("billing boats -party", {}, ["=formula"], []),
        ('billing "boats"', {}, ["=formula"], []),
        ("title:billing boats", {}, [], ["billing"]),
        ("title: billing", {}, ["billing"], []),
        ("billing boats kind:podcast", {}, [], []),
    ],
)
def test_articles_with_only_some_words_follow_but_quotes_fields_and_filters_hold(
    archive, query, filters, whole, partial
):
    found = archive.find(query, **filters)
    assert [(hit.title, hit.partial) for hit in found.hits] == [
        (each, each in partial) for each in whole + partial
    ]
    assert found.total == len(whole)


def test_an_export_needs_every_word(archive):
    assert list(archive.export("vaccines boats")) == list(archive.export("what vaccines")) == []


def test_a_rare_word_outweighs_common_ones_and_many_matches_need_no_more(each_world):
    world, site = each_world, each_world.site()
    texts = {f"Note {n}": f"The council met in the harbour on day {n}." for n in range(12)}
    texts |= {"Walrus": "A walrus slept on a slipway.", "Vote": "The council voted."}
    items = [Item(title, None, text, guid=title, inline=True) for title, text in texts.items()]
    world.configure(site.feed(items))
    world.poll()
    with world.archive() as archive:
        assert titles(archive, "council harbour walrus") == ["Walrus"]
        assert titles(archive, "council harbour", limit=50) == titles(archive, "harbour", limit=50)


@given(st.text(max_size=30) | st.text("\"'*-:()&|!<>^\\ aOR東\0", max_size=15))
def test_no_input_is_a_syntax_error(archive, query):
    assert set(titles(archive, query, topic=query)) <= set(FICTION)


def test_a_word_in_the_title_ranks_first_unless_the_order_is_by_date(archive):
    assert titles(archive, "billing")[0] == "billing"
    assert titles(archive, "billing OR monday", order="date") == ["vaccines", "billing", "=formula"]


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"limit": 2, "offset": 1}, ["billing", "quake"]),
        ({"feed": "wire"}, ["vaccines", "billing"]),
        ({"feed": "/second", "section": "world"}, ["billing"]),
        ({"language": "FR"}, ["cafe"]),
        ({"topic": "harbour board"}, ["=formula"]),
        ({"since": "yesterday"}, ["vaccines", "billing"]),
        ({"since": "2027-01-17", "until": date(2027, 1, 18)}, ["quake", "cafe"]),
    ],
)
@pytest.mark.parametrize("few", [0, selection.FEW])
def test_filters_alone_list_the_newest(archive, monkeypatch, filters, found, few):
    monkeypatch.setattr(selection, "FEW", few)
    assert titles(archive, **filters) == found
    assert archive.search(**filters) == list(archive.find(fold=False, **filters).hits)


@pytest.mark.parametrize("query", ["", "billing"])
@pytest.mark.parametrize("page", [{"limit": -1}, {"offset": 2**31}])
def test_a_page_out_of_range_is_an_error(archive, query, page):
    with pytest.raises(UsageError, match="out of range"):
        archive.search(query, **page)


def test_a_language_narrows_words_too(archive):
    assert titles(archive, "port OR billing", language="fr") == ["cafe"]


def test_a_filter_that_names_nothing_is_an_error_not_an_empty_result(archive):
    with pytest.raises(UsageError, match='no section like "Wrld"'):
        archive.search(section="Wrld")
    with pytest.raises(UsageError, match="The kinds are article, post"):
        archive.search("kind:blog")
    with pytest.raises(NotFound):
        archive.show(10**30)


@pytest.mark.parametrize(
    ("written", "start", "hours"),
    [
        ("today", "01-20 00", 24),
        ("Yesterday", "01-19 00", 24),
        ("monday", "01-18 00", 24),
        ("last wednesday", "01-13 00", 24),
        ("2w", "01-06 13", 0),
        ("3 days ago", "01-17 13", 0),
        ("last week", "01-13 13", 0),
        ("2027/1/5", "01-05 00", 24),
        ("5 Jan 2027", "01-05 00", 24),
        ("January 5, 2027", "01-05 00", 24),
        ("15.01.2027", "01-15 00", 24),
        ("2027-02", "02-01 00", 28 * 24),
        ("January", "01-01 00", 31 * 24),
        ("december", "12-01 00", 31 * 24),
        ("last december", "12-01 00", 31 * 24),
        ("Dezember", "12-01 00", 31 * 24),
        ("21 jan", "01-21 00", 24),
        ("this week", "01-18 00", 7 * 24),
        ("yesterday 8:00", "01-19 08", 0),
        ("2027-01-05T08:00Z", "01-05 09", 0),
    ],
)
def test_dates_as_people_write_them(written, start, hours):
    first, last = span(written, NOW.astimezone(berlin := ZoneInfo("Europe/Berlin")))
    assert (f"{first.astimezone(berlin):%m-%d %H}", last - first) == (start, timedelta(hours=hours))
    assert first <= NOW or "2027" in written


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        *((each, "ambiguous") for each in ("01/02/2027", "5/6", "3m")),
        *((each, "no date") for each in ("soon", "5", "2027-13", "30 feb 2027")),
    ],
)
def test_a_date_is_never_guessed(written, cause):
    with pytest.raises(UsageError, match=cause):
        span(written, NOW)


def test_matching_words_are_highlighted_in_any_form():
    text = "The Café approved 東京 vaccines for the billing system."
    found = highlights(text, 'cafe approve 東京 vacc* "the billing"')
    assert [text[start:end] for start, end in found] == [
        "Café",
        "approved",
        "東京",
        "vaccines",
        "the billing",
    ]


@given(st.text(max_size=40), st.text(max_size=8))
def test_highlighting_changes_no_text(text, query):
    marked = str(matches(text, f"{query} {text[3:9]}", "en"))
    assert marked.replace("<mark>", "").replace("</mark>", "") == escape(text)


def test_exports_take_the_filters_and_keep_cells_as_text(archive):
    def exported(form):
        export.write(archive.export("boats"), form, out := io.StringIO())
        return out.getvalue()

    assert json.loads(exported("jsonl"))["published"] == "2027-01-14T12:00:00+00:00"
    (row,) = csv.DictReader(io.StringIO(exported("csv")))
    assert (row["title"], row["text"][:8]) == ("'=formula", "'@Hallin")
    assert exported("md").startswith("## [=formula](http://")


def test_related_articles_share_a_subject_not_just_a_name(each_world, monkeypatch):
    world, site = each_world, each_world.site()
    texts = {
        "Ferry sails again": FERRY,
        "Elm Island ferry needs new engines": "The ferry is in dry dock for repairs to engines and hull.",
        "Chess on Elm Island": "A chess club opened on Elm Island. Pupils play there after school.",
    }
    items = [Item(title, None, text, guid=title, inline=True) for title, text in texts.items()]
    world.configure(site.feed(items + world.news(site, 20, inline=True)))
    world.poll()
    with world.archive() as archive:
        ferry, chess = (archive.show(archive.search(word)[0].id) for word in ("lighthouse", "chess"))
        monkeypatch.setattr(ranking, "_NEARBY", 0)
        assert archive.show(ferry.article.id).related == ()  # only articles of its time count
    assert [each.title for each in ferry.related] == ["Elm Island ferry needs new engines"]
    assert chess.related == ()


def test_a_rule_is_tried_on_the_newest_articles_that_have_been_read(world, monkeypatch):
    site = world.site()
    world.configure(site.feed(world.news(site, 2, inline=True)))
    world.poll()
    with world.context() as context, context.database.writing() as tx:
        ((id_, feed),) = context.feeds.items()
        entries = fingerprinted([Entry("Not read yet", f"{site.base}/later")])
        listings.admit(tx, id_, feed, recognize(id_, entries, [], first_poll=None), world.now + timedelta(1))
    monkeypatch.setattr("digest.archive.archive.TRIED_ON", 2)
    with world.archive() as archive:
        assert archive.catch(typed_rule("ferry")).among == 2


def test_a_hit_shows_where_its_text_matches(world):
    site = world.site()
    world.configure(site.feed(items := world.news(site, 1)))
    world.poll()
    with world.archive() as archive:
        assert (word := items[0].text.split()[-1]) in archive.search(word)[0].excerpt
        assert archive.search(items[0].title)[0].excerpt is None


def test_an_article_is_shown_with_its_story(each_world):
    world = each_world
    sites = [world.site(), world.site()]
    (item,), (other,) = (world.news(site, 1, inline=True) for site in sites)
    other.title, other.text = f"{item.title} at last", item.text
    world.configure(
        sites[0].feed([item]), sites[1].feed([other, Item("Apart", None, FICTION["cafe"], inline=True)])
    )
    world.run()
    with world.archive() as archive:
        shown = archive.show(world.article(item).id)
    assert [article.url for article in shown.story] == [other.link]
    assert not {item.link, other.link} & {article.url for article in shown.related}


def test_topics_count_a_period_and_find_what_rises(each_world):
    world, site = each_world, each_world.site()

    def about(name, days_old):
        text = f"The judges met {name} in hall {next(numbers)} today."
        return Item(
            f"Talks with {name}",
            f"{site.base}/{next(numbers)}",
            text,
            date=world.now - timedelta(days=days_old),
            inline=True,
        )

    numbers = iter(range(999))
    steady = [about("Ysolde Karrach", days + 0.5) for days in range(14) for _ in range(2)]
    world.configure(
        {"url": site.feed(steady + [about("Lio Harnesk", 0) for _ in range(6)]), "full_text": False}
    )
    world.poll()
    with world.archive() as archive:
        found = archive.topics()
    top = {topic.name: topic for topic in found.top}
    assert (top["Ysolde Karrach"].count, top["Ysolde Karrach"].before) == (14, 14)
    assert [(topic.name, topic.series[-1]) for topic in found.rising] == [("Lio Harnesk", 6)]


def test_a_topic_counts_the_articles_that_it_finds_surnames_included(each_world):
    world, site = each_world, each_world.site()
    names = ["Ysolde Karrach"] * 3 + ["Karrach"] * 2 + ["Lio Harnesk", "Una Harnesk", "Harnesk"]
    items = [
        Item(
            f"{name} opens hall {n}",
            f"{site.base}/{n}",
            f"Aides said that {name} chose hall {n}.",
            inline=True,
        )
        for n, name in enumerate(names)
    ]
    world.configure({"url": site.feed(items), "full_text": False})
    world.poll()
    with world.archive() as archive:
        counts = {topic.name: topic.count for topic in archive.topics().top}
        assert counts == {name: archive.find(topic=name).total for name in counts}
    assert (counts["Ysolde Karrach"], counts["Lio Harnesk"]) == (5, 1)


def test_an_editions_search_takes_fields(world):
    site = world.site()
    items = [
        Item(title, f"{site.base}/{title}", "A ferry sails.", inline=True) for title in ("Ferries", "Boats")
    ]
    world.configure(
        {"url": site.feed(items), "full_text": False}, edition={"search": "title:ferry kind:article"}
    )
    world.run()
    assert world.published(field="title") == ["Ferries"]


def test_resummarizing_changes_the_chosen_summaries_and_keeps_the_index_whole(each_world):
    world, site = each_world, each_world.site()
    world.configure(site.feed(items := world.news(site, 2)))
    world.poll()
    with world.archive() as archive:
        assert archive.resummarize(items[0].title, method="lead", sentences=1) == 1
        assert [len(archive.search(item.title)[0].summary) for item in items] == [1, 3]


def test_the_archive_view_serves_people_who_write_sql(world):
    site = world.site()
    world.configure(site.feed(items := world.news(site, 1)))
    world.poll()
    with closing(sqlite3.connect(world.folder / "digest.db")) as database:
        rows = database.execute("SELECT * FROM archive")
        assert tuple(column[0] for column in rows.description) == export.FIELDS[:14]
        assert items[0].text in rows.fetchone()


def test_an_old_title_beats_hundreds_of_later_mentions(each_world):
    world, site = each_world, each_world.site()
    world.configure(site.feed([Item("The slipway", None, "It is steep.", guid="first", inline=True)]))
    world.poll()
    site.feed([Item(f"Note {n}", None, f"A slipway, {n}.", guid=str(n), inline=True) for n in range(520)])
    world.poll()
    with world.archive() as archive:
        found = archive.find("slipway")
    assert (found.total, found.hits[0].title) == (521, "The slipway")
