"""Stories written by a language model, against a chat server on loopback. The samples are fiction."""

import asyncio
from datetime import UTC, datetime

import pytest
from aiohttp import web

from digest.daemon import tasks
from digest.pipeline import steps
from digest.summarizers.faithfulness import fault, inventions
from tests.sites import Item
from tests.visitor import visiting

TITLE = "Elm Island ferry returns"
TEXT = (
    "The ferry to Elm Island sailed again on Monday, six weeks after its engine failed in a storm.\n"
    "Repairs to the engine cost Elmton Council 1,200 crowns, said Mayor Ada Okafor."
)
FAITHFUL = "Elmton Council paid 1,200 crowns for the repairs, and the boat is running again."
GERMAN = "Die Fähre nach Elm Island fährt wieder, und die Reparatur hat 1.200 Kronen gekostet."


def said(content, finish="stop"):
    return web.json_response({"choices": [{"message": {"content": content}, "finish_reason": finish}]})


def refusal(status, message, **headers):
    return web.json_response({"error": {"message": message}}, status=status, headers=headers)


def echo(asked):
    """A faithful model: it answers with the first picked sentence."""
    return said(asked["messages"][1]["content"].split("\n")[2])


class Model:
    """`answer` is given each request, and hangs by returning None."""

    def __init__(self, world):
        self.world, self.site, self.asked, self.answer = world, world.site(), [], echo
        self.site.routes["/v1/chat/completions"] = self._chat
        self.table = {"url": f"{self.site.base}/v1", "name": "small", "key": "sesame"}

    async def _chat(self, request):
        self.asked.append(await request.json())
        response = self.answer(self.asked[-1])
        return await asyncio.sleep(99) if response is None else response

    def configure(self, stories=None, **more):
        """With so many invented stories, or else that of the ferry."""
        site = self.world.site()
        ferry = Item(TITLE, f"{site.base}/1", TEXT, date=self.world.now, inline=True)
        feed = site.feed(self.world.news(site, stories, inline=True) if stories else [ferry])
        self.world.configure({"url": feed, "full_text": False}, summary={"model": self.table}, **more)

    def stories(self, count=None, **edition):
        self.configure(count, edition=edition)
        self.world.run()
        return self.world.digests()[0]["stories"]


@pytest.fixture
def model(world):
    return Model(world)


def written(stories):
    return [bool(story["rewording"]) for story in stories]


def status(world):
    with world.archive() as archive:
        edition = archive.status().editions[-1]
    return edition.reworded, edition.not_reworded


def test_the_models_text_is_marked_in_every_format_and_stays_text(world, model):
    model.answer = lambda _: said(f"<think>Hm.</think>{FAITHFUL} <b>good</b>")
    assert model.stories()[0]["rewording"]["text"].startswith(FAITHFUL)
    for name in ("latest.html", "latest.md"):
        shown = (world.folder / "out" / name).read_text(encoding="utf-8")
        assert "Machine-written" in shown and "the boat is running again" in shown
        assert "<b>good</b>" not in shown and "own sentences" not in shown and "six weeks" not in shown
    assert [seen.headers["Authorization"] for seen in model.site.requests] == ["Bearer sesame"]


def test_the_article_page_highlights_no_sentence_that_the_digest_left_out(world, model):
    model.answer = lambda _: said(FAITHFUL)
    (story,) = model.stories()
    with visiting(world) as visitor:
        shown = visitor.get(f"/articles/{story['articles'][0]['id']}?edition=daily&number=1").text
    assert FAITHFUL in shown and "Machine-written" in shown and '<mark class="chosen">The ferry' not in shown


def test_an_editions_language_translates_the_story_and_its_headline(world, model):
    headline = "Fähre nach Elm Island ist zurück"
    model.answer = lambda asked: said(headline if asked["messages"][1]["content"] == TITLE else GERMAN)
    (story,) = model.stories(language="de")
    assert (story["rewording"]["text"], story["articles"][0]["original_title"]) == (GERMAN, TITLE)
    assert world.mail.to()[0]["Subject"] == headline


def test_briefs_are_written_too_and_the_mail_keeps_its_minutes(world, model):
    told = [story for story in model.stories(25, minutes=2) if story["summary"]]
    assert "brief" in {story["place"] for story in told if story["rewording"]}
    with world.archive() as archive:
        assert archive.digest("daily").words <= 2 * 230


def test_neither_a_broken_address_nor_broken_characters_stop_the_digest(world, model):
    model.answer = lambda _: said(FAITHFUL.replace("boat", "boat\0\ud800"))
    assert model.stories()[0]["rewording"]["text"].startswith("Elmton Council paid")
    model.table["url"] = "http://[127.0.0.1/v1"
    model.stories(1)
    assert written(world.digests()[1]["stories"]) == [False]


def test_a_long_text_ends_with_its_last_sentence_that_fits(model):
    model.answer = lambda _: said(f"{FAITHFUL} It had failed in a storm{', and in the rain' * 9}.")
    assert model.stories()[0]["rewording"]["text"] == FAITHFUL


def test_the_model_reads_up_to_its_limit(world, model):
    site = world.site()
    text = "\n".join(f"{TEXT} That was crossing number {n}." for n in range(200))
    feed = site.feed([Item(TITLE, f"{site.base}/1", text, date=world.now, inline=True)])
    world.configure({"url": feed, "full_text": False}, summary={"model": model.table | {"reads": 20_000}})
    world.run()
    assert 20_000 < len(model.asked[0]["messages"][1]["content"]) < 21_000


def hosted(asked):
    return refusal(400, "Unsupported parameter") if asked.keys() - {"model", "messages"} else echo(asked)


def thinker(asked):
    return echo(asked) if asked.get("max_tokens", 9999) > 1000 else said("<think>First I", "length")


@pytest.mark.parametrize(("answer", "requests"), [(hosted, 5), (thinker, 4)])
def test_the_form_of_request_that_a_server_takes_is_found_once(model, answer, requests):
    model.answer = answer
    assert (written(model.stories(3)), len(model.asked)) == ([True] * 3, requests)


def test_azures_address_keeps_its_query(model):
    model.table["url"] += "/chat/completions?api-version=1"
    assert written(model.stories(1)) == [True]
    (seen,) = model.site.requests
    assert (seen.headers["target"], seen.headers["api-key"]) == (
        "/v1/chat/completions?api-version=1",
        "sesame",
    )


@pytest.mark.parametrize("busy", [429, 503])
def test_a_busy_server_is_waited_for(model, busy):
    model.answer = lambda asked: echo(asked) if model.asked[1:] else refusal(busy, "", **{"Retry-After": "1"})
    assert written(model.stories(3)) == [True] * 3


@pytest.mark.parametrize("failure", [400, 500])
def test_a_refused_story_costs_only_itself_and_status_has_the_servers_words(world, model, failure):
    def answer(asked):
        is_first = asked["messages"] == model.asked[0]["messages"]
        return refusal(failure, "Held back by the filter.") if is_first else echo(asked)

    model.answer = answer
    assert written(model.stories(3)) == [False, True, True]
    assert status(world) == (2, {f"the server answered {failure}: Held back by the filter": 1})
    assert "Held back by the filter" in world.command("status").stdout


def test_a_wrong_key_is_tried_once_and_never_shown(world, model, caplog):
    model.answer = lambda _: refusal(401, "The key sesame is wrong")
    assert (written(model.stories(3)), len(model.asked)) == ([False] * 3, 1)
    assert "The key … is wrong" in caplog.text and "sesame" not in caplog.text + str(status(world))


@pytest.mark.parametrize(("hangs", "reworded"), [(range(1, 9), 0), ([2], 2)])
def test_a_hang_costs_one_wait_for_all_editions(world, model, hangs, reworded):
    model.answer = lambda asked: None if len(model.asked) in hangs else echo(asked)
    model.configure(3, editions=[{"name": "first"}, {"name": "second"}])
    world.poll()
    with world.context() as context:
        context.patience.for_an_answer = 2
        for edition in context.settings.editions:
            steps.compose(context, edition)
    assert (len(model.asked), status(world)[0]) == (1 + reworded, reworded)


def test_the_daemon_writes_ahead_once_for_all_editions(each_world, monkeypatch):
    world, model = each_world, Model(each_world)
    monkeypatch.setattr(tasks, "MODEL_SECONDS", 0)
    world.now = datetime(2027, 6, 7, 5, 30, tzinfo=UTC)
    model.configure(3, editions=[{"name": "first"}, {"name": "second"}])
    with world.daemon() as tick:
        for asked in (0, 3, 3, 3):
            tick()
            assert len(model.asked) == asked
            world.later(minutes=31)
    assert [written(digest["stories"]) for digest in world.digests() + world.digests("out/second")] == [
        [True] * 3
    ] * 2


def test_a_digest_that_is_due_does_not_wait_for_a_slow_model(world, model, monkeypatch):
    monkeypatch.setattr(tasks, "MODEL_SECONDS", 0.2)
    world.now, model.answer = datetime(2027, 6, 7, 5, 30, tzinfo=UTC), lambda _: None
    model.configure(3)
    with world.daemon() as tick:
        tick()
        world.later(minutes=90)
        tick()
    assert (len(world.mail.to()), status(world)) == (1, (0, {"there was no time": 3}))


@pytest.mark.parametrize("answer", [FAITHFUL.replace("1,200", "900"), FAITHFUL[:-1] * 9, TITLE, GERMAN, ""])
def test_the_picked_sentences_stand_when_the_answer_will_not_do(model, answer):
    model.answer = lambda _: said(answer)
    (told,) = model.stories()
    assert (told["rewording"], told["summary"][0]) == (None, TEXT.split("\n")[0])
    assert set(told["summary"]) <= set(TEXT.split("\n"))


@pytest.mark.parametrize(
    ("answer", "language", "cause"),
    [
        ("I’m sorry, but the ferry and its engine are beyond me.", "en", "refused"),
        ("Es tut mir leid, dabei kann ich nicht helfen.", "de", "refused"),
        ("The harvest was poor, and growers expect dearer cider.", "en", "something else"),
    ],
)
def test_a_refusal_or_another_subject_is_no_summary(answer, language, cause):
    assert cause in fault(answer, language, TEXT, "en")


@pytest.mark.parametrize(
    ("answer", "language", "invented"),
    [
        (
            "Fortunately, work on the engine cost 1200 crowns and took 6 weeks, or twenty-five days.",
            "en",
            ["25"],
        ),
        ("Lindqvist paid 12.00 crowns to Ada Roth.", "en", ["12.00", "Lindqvist", "Roth"]),
        ("It took twelve weeks and 1,200 million crowns.", "en", ["1000000", "12"]),
        ("Nach sechs Wochen fährt sie, nach sieben nicht.", "de", ["7"]),
        ("Book at cheap.example today.", "en", ["cheap.example"]),
        ("Selon Ada Okafor et Boris Lind, le ferry a coûté 1 200 couronnes.", "fr", ["Boris Lind"]),
    ],
)
def test_names_numbers_and_addresses_must_be_the_sources(answer, language, invented):
    assert inventions(answer, language, TEXT, "en") == invented
