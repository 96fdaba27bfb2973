"""Hits by story, what was mailed, and timelines, also through `digest mcp`. The texts are fiction."""

import asyncio
import json
import subprocess
import sys

import pytest

from tests.sites import Item
from tests.visitor import FERRY, visiting
from tests.world import World

FIRE = (
    "A blaze gutted the old rope works at Port Sorrel on Monday night, the harbour brigade said.\n"
    "Forty firefighters held the flames back from the rope works' tar store until sunrise.\n"
    "Quay Lane in Port Sorrel stays shut while surveyors examine the gable.\n"
)
INQUIRY = (
    "Detectives questioned a night watchman named Odo Fennick on Tuesday about a missing lantern.\n"
    "Underwriters reckon the loss at nine million crowns.\n"
    "Mayor Ysolde Karrach offered seventy weavers a shed beside the lighthouse."
)
FIRST, SECOND, UPDATE = (
    "Blaze guts Port Sorrel rope works",
    "Port Sorrel rope works gutted by blaze",
    "Watchman questioned over Port Sorrel rope works blaze",
)


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def world(request, tmp_path_factory):
    """Two reports of a fire, a muted article, the next day's update, and an article that still waits."""
    database = request.getfixturevalue("cluster").new_database() if request.param == "postgresql" else None
    with World(tmp_path_factory.mktemp("stories"), database) as world:
        feeds = []

        def report(title, text):
            site = world.site()
            feeds.append(site.feed([Item(title, f"{site.base}/1", text, inline=True)]))
            world.configure(*feeds, mute=["ferry"])

        report(FIRST, FIRE)
        report(SECOND, f"{FIRE}Nobody was hurt.")
        report("Ferry sails again", FERRY)
        world.run()
        report(UPDATE, FIRE + INQUIRY)
        world.run()
        report("Regatta", "The regatta at Port Sorrel starts on Friday with twelve boats.")
        world.poll()
        yield world


@pytest.fixture
def archive(world):
    with world.archive() as archive:
        yield archive


def test_a_storys_reports_are_one_hit_and_all_are_counted(archive):
    found = archive.find("rope")
    assert found.total == len(archive.search("rope")) == 3
    stories = [sorted(each.title for each in (hit, *hit.others)) for hit in found.hits]
    assert sorted(stories) == [[FIRST, SECOND], [UPDATE]]
    assert [(hit.title, hit.others) for hit in archive.find("hurt").hits] == [(SECOND, ())]


@pytest.mark.parametrize("query", ["", "sorrel"])
def test_folded_pages_hold_every_match_once(archive, query):
    pages = [archive.find(query, limit=1, offset=offset) for offset in range(4)]
    assert [page.more for page in pages] == [True, True, True, False]
    ids = [each.id for page in pages for hit in page.hits for each in (hit, *hit.others)]
    assert sorted(ids) == [article.id for article in archive.export()]


def test_only_what_was_mailed_leaves_out_the_muted_and_the_waiting(archive):
    assert {hit.title for hit in archive.search("sorrel", mailed=True)} == {FIRST, SECOND, UPDATE}


def test_a_timeline_runs_through_the_updates_from_any_report(archive):
    for hit in archive.search("rope"):
        first, second = archive.timeline(hit.id)
        assert (first.number, len(first.story.articles)) == (1, 2)
        assert (second.number, second.story.title) == (2, UPDATE)
    assert archive.timeline(archive.search("regatta")[0].id) == []


def test_the_api_folds_and_answers_shortly_on_request(world):
    with visiting(world) as visitor:
        assert len(visitor.get("/api/search?q=rope").json()["hits"]) == 3
        found = visitor.get("/api/search?q=rope&fold=true&short=true").json()
        assert (found["total"], len(found["hits"])) == (3, 2)
        id_ = found["hits"][0]["id"]
        assert "text" not in found["hits"][0] | visitor.get(f"/api/articles/{id_}?short=true").json()
        assert len(visitor.get(f"/api/articles/{id_}/timeline").json()["timeline"]) == 2
        assert visitor.get("/api/digests/latest?short=true").json()["stories"][0]["title"] == UPDATE


def test_the_terminal_folds_and_counts_while_json_lines_stay_one_for_each_article(world):
    shown = world.command("search", "rope", "--mailed")
    assert shown.stdout.count("  + ") == 1 and "Found 3 articles." in shown.stderr
    assert len(world.records("search", "rope", "--json")) == 3
    assert "With only some of your words:\n\nRegatta" in world.command("search", "regatta zeppelin").stdout
    assert [each["partial"] for each in world.records("search", "hurt regatta OR rope", "--json")][:2] == [
        False,
        True,
    ]
    assert "Did you mean: lantern" in world.command("search", "lantren").stderr


def test_an_assistant_can_search_read_and_follow_a_story_with_the_sdks_client(world):
    mcp = pytest.importorskip("mcp", reason='needs the "mcp" extra')
    command = ["-m", "digest", "--config", str(world.config), "mcp"]

    async def converse():
        async with mcp.Client(mcp.StdioServerParameters(command=sys.executable, args=command)) as client:

            async def call(tool, **arguments):
                return json.loads((await client.call_tool(tool, arguments)).content[0].text)

            tools = (await client.list_tools()).tools
            assert {tool.name for tool in tools} == {
                "search",
                "saved",
                "following",
                "article",
                "digest",
                "timeline",
                "topics",
            }
            assert all(tool.annotations.read_only_hint for tool in tools)
            (hit,) = (await call("search", query="title:watchman", since="2w"))["hits"]
            assert hit["url"].startswith("http://") and "text" not in await call("article", id=hit["id"])
            assert (await call("article", id=hit["id"], full_text=True))["text"] == FIRE + INQUIRY
            assert [each["number"] for each in (await call("timeline", id=hit["id"]))["timeline"]] == [1, 2]
            assert (await call("digest"))["stories"][0]["id"] == hit["id"]
            assert "Port Sorrel" in [topic["name"] for topic in (await call("topics"))["top"]]
            asked = await call("search", query="what did I read about the regatta and a zeppelin")
            assert (asked["total"], [each["partial"] for each in asked["hits"]]) == (0, [True])
            for reaction in ("save", "follow"):
                world.command(reaction, hit["id"])
            for listed in (await call("saved"))["saved"], (await call("search", saved=True))["hits"]:
                assert [each["id"] for each in listed] == [hit["id"]]
            assert [each["id"] for each in (await call("following"))["following"]] == [hit["id"]]
            wrong = await client.call_tool("search", {"query": "rope", "liked": True})
            assert wrong.is_error and 'no "liked". It takes query, since' in wrong.content[0].text
            wrong = await client.call_tool("article", {"id": 999})
            assert wrong.is_error and "no article 999" in wrong.content[0].text

    asyncio.run(converse())


def test_without_the_sdk_the_command_names_the_extra(world):
    program = "import sys; sys.modules['mcp'] = None; from digest.cli import main; main()"
    ended = subprocess.run(
        [sys.executable, "-c", program, "--config", world.config, "mcp"], capture_output=True, text=True
    )
    assert ended.returncode == 2 and 'needs the "mcp" extra' in ended.stderr
