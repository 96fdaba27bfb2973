"""The command, as people and scripts use it."""

import json
import os
import subprocess
import sys

import pytest

from digest.settings.loading import load
from digest.summarizers import method_names
from tests.sites import page
from tests.world import links

HEAVY = {"sqlalchemy", "pydantic", "aiohttp", "numpy", "nltk", "trafilatura", "rich", "jinja2"}


def test_the_demo_shows_merged_stories_and_the_path_of_its_page(world):
    environment = os.environ | {"TMPDIR": str(world.folder), "DIGEST_DATABASE": "not-for-the-demo.db"}
    shown = world.command("demo", env=environment)
    (latest,) = world.folder.glob("digest-demo-*/out/latest.json")
    stories = json.loads(latest.read_text())["stories"]
    assert sorted(len(story["articles"]) for story in stories[:3]) == [2, 3, 4]
    kinds = {story["articles"][0]["kind"] for story in stories if story["in_mail"]}
    assert kinds == {"article", "post", "episode", "comic", "release", "newsletter"}
    assert "612 points" in shown.stdout
    assert stories[0]["title"] in shown.stdout
    assert str(latest.with_suffix(".html")) in shown.stdout
    assert shown.stderr == ""
    assert not list(world.folder.rglob("not-for-the-demo.db"))


def test_from_nothing_to_a_first_digest_and_a_search(world):
    site = world.site()
    site.feed(items := world.news(site, 2), "/news.xml")
    home = site.serve("/", '<html><link rel="alternate" type="application/rss+xml" href="/news.xml">')
    assert "digest init" in world.command("run", status=2).stderr
    world.command("init")
    assert world.config.stat().st_mode & 0o077 == 0
    assert "Added Outlet 1" in world.command("feeds", "add", home, "--section", "World").stdout
    assert "already" in world.command("feeds", "add", home).stdout
    world.command("poll")
    assert items[0].title in world.command("preview").stdout
    assert "Written to" in world.command("publish", "daily").stdout
    assert world.published() == links(items)

    (hit,) = world.records("search", items[0].title, f"-{items[1].title.split()[0]}", "--json")
    assert (hit["url"], hit["feed"], hit["section"]) == (items[0].link, f"{site.base}/news.xml", "World")
    assert f"#{hit['id']}" in world.command("search", items[0].title, "--since", "2d").stdout
    assert items[0].text[:40] in world.command("show", hit["id"]).stdout
    assert "daily, no. 1" in world.command("explain", hit["id"]).stdout
    assert "Top topics" in world.command("topics").stdout
    world.command("export", "--output", "all.csv")
    assert (world.folder / "all.csv").read_text(encoding="utf-8-sig").startswith("id,url,title")
    assert "2 articles" in world.command("resummarize", "--method", "lead").stdout
    assert world.command("--quiet", "run").stdout == ""

    world.command("feeds", "remove", f"{site.base}/news.xml")
    assert world.records("feeds", "list", "--json") == []
    assert "# Digest's config." in world.config.read_text()


def test_what_is_no_feed_is_refused_with_the_reason(world):
    site = world.site()
    address = site.serve("/", page("Home", "Welcome."))
    assert "a web page, not a feed" in world.command("feeds", "add", address, status=1).stderr
    assert not world.config.exists()
    good, bad = world.records("feeds", "check", site.feed(world.news(site, 2), "/real"), address, "--json")
    assert (good["error"], len(good["entries"]), bad["entries"]) == (None, 2, [])
    assert not (world.folder / "digest.db").exists()


def test_starter_lists_and_exported_opml_import_without_the_network(world):
    world.command("init", "--starter", "world", "--starter", "science")
    feeds, opml = world.records("feeds", "list", "--json"), world.command("feeds", "export").stdout
    assert {feed["section"] for feed in feeds} == {"World", "Science"}
    assert "Added 0 feeds" in world.command("feeds", "import", "-", text=opml).stdout
    world.config.unlink()
    world.command("feeds", "import", "-", text=opml)
    assert world.records("feeds", "list", "--json") == feeds


def test_a_run_exits_1_only_when_every_feed_fails_and_lists_the_failures(world):
    site = world.site()
    world.configure(missing := f"{site.base}/missing", site.feed([]))
    assert f"{missing} failed: there is nothing at this address" in world.command("poll").stderr
    world.configure(missing)
    world.command("poll", status=1)


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["init"], "exists already"),
        (["publish", "dialy"], "The config has: daily"),
        (["show", "7"], "no article 7"),
        (["search", "x", "--sinse", "2w"], 'Did you mean "--since"?'),
        (["summarize", "missing.txt"], "No such file"),
        (["summarize", "-", "--sentences", "2", "--ratio", "0.5"], "not both"),
        (["search", "--language", "english"], "no language code"),
        (["worker"], "procrastinate"),
    ],
)
def test_wrong_usage_exits_2_with_advice(world, words, advice):
    world.configure()
    assert advice in world.command(*words, status=2).stderr


def test_summarize_takes_files_addresses_and_standard_input_without_a_config(world):
    site = world.site()
    first, second, third = items = world.news(site, 3)
    (world.folder / "one.jsonl").write_text(json.dumps({"text": first.text}))
    sources = ("one.jsonl", second.link, "-")
    results = world.records("summarize", *sources, "--json", "--sentences", "2", "--scores", text=third.text)
    for item, result in zip(items, results, strict=True):
        assert [sentence in item.text for sentence in result["sentences"]] == [True, True]
        assert (result["language"], len(result["scores"])) == ("en", 2)
    world.command("summarize", *sources, "--together", "--output", "all.txt", text=third.text)
    assert (world.folder / "all.txt").read_text().count("Topics:") == 1


def test_results_are_utf_8_in_any_locale_and_carry_no_escape_codes(world):
    site = world.site()
    world.configure(site.feed(world.news(site, 1, title="[red]Café[/red] \x1b[2J 東京")))
    world.poll()
    ascii_locale = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    shown = world.command("search", "red", env=ascii_locale).stdout
    assert "[red]Café[/red] [2J 東京" in shown


@pytest.mark.parametrize("statement", ["import digest", "import digest.cli.app"])
def test_starting_loads_no_heavy_library(statement):
    program = f"{statement}; import sys; print(*sys.modules)"
    loaded = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert not HEAVY & set(loaded.split())


def test_help_names_every_summary_method(world):
    shown = world.command("summarize", "--help").stdout
    assert [name for name in method_names() if name not in shown] == []


def test_python_gets_summaries_and_the_archive(world):
    import digest

    site = world.site()
    world.configure(site.feed(items := world.news(site, 1)))
    world.poll()
    summary = digest.summarize(items[0].text, title=items[0].title)
    with digest.Archive.open(world.config) as archive:
        assert archive.search(items[0].title)[0].summary == summary.sentences
    with pytest.raises(digest.DigestError, match="ratio"):
        digest.summarize("Text.", ratio=3)


def test_init_on_a_terminal_asks_again_after_a_wrong_answer(world):
    ours, theirs = os.openpty()
    (world.folder / "no.opml").write_text("<html>Sign in</html>")
    (world.folder / "my.opml").write_text('<opml><body><outline xmlUrl="http://127.0.0.1/a"/></body></opml>')
    os.write(ours, b"gone.opml\nno.opml\n'my.opml'\ntrams, sea wall\n/(/\nhoroscope\n")
    os.write(ours, b"me\nme@example.org\nnot a host\nmail.example.org:2525\nn\n")
    assert world.start("init", stdin=theirs, stdout=theirs).wait(60) == 0
    settings = load(world.config)
    assert (settings.editions[0].to, len(settings.feeds)) == (("me@example.org",), 1)
    assert [rule.written for rule in (*settings.boost, *settings.mute)] == ["trams", "sea wall", "horoscope"]
    assert (settings.smtp.host, settings.smtp.port, settings.smtp.username) == (
        "mail.example.org",
        2525,
        None,
    )
    os.close(ours)
    os.close(theirs)


def test_shared_options_may_follow_the_command_and_a_misspelt_variable_is_pointed_out(world):
    world.configure()
    done = world.command("poll", "--quiet", env=os.environ | {"DIGEST_SMTP_PASSWORD": "hush"})
    assert done.stdout == ""
    assert (
        done.stderr
        == 'The variable DIGEST_SMTP_PASSWORD sets no key. Did you mean "DIGEST_SMTP__PASSWORD"?\n'
    )
