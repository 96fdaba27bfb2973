"""The JSON API, the metrics, and the pages' answers to odd requests."""

import json
import re
import shutil
import subprocess
from urllib.parse import urljoin

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from prometheus_client.parser import text_string_to_metric_families
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance
from selectolax.lexbor import LexborHTMLParser

from digest.archive.export import record
from digest.model.document import Document
from digest.summarizers import registry
from digest.web.marking import whole_text
from tests.visitor import FERRY, stocked, visiting


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with stocked(tmp_path_factory.mktemp("api")) as world:
        yield world


@pytest.fixture(scope="module")
def visitor(world):
    with visiting(world) as visitor:
        yield visitor


def test_articles_and_digests_are_those_of_the_export_and_the_files(world, visitor):
    exported = json.loads(json.dumps(record(world.stored()[0])))
    assert visitor.get(f"/api/articles/{exported['id']}").json().items() >= exported.items()
    first, second = world.digests()
    assert visitor.get("/api/digests/early%20bird/1").json() == first
    assert visitor.get("/api/digests/latest").json() == second
    assert [issue["number"] for issue in visitor.get("/api/digests").json()["digests"]] == [2, 1]


def test_pages_of_hits_hold_every_article_once(world, visitor):
    pages = [visitor.get(f"/api/search?limit=14&page={number}").json() for number in (1, 2)]
    assert [page["more"] for page in pages] == [True, False]
    assert sorted(hit["id"] for page in pages for hit in page["hits"]) == [each.id for each in world.stored()]


def test_the_status_pages_its_feeds_with_those_in_trouble_first(visitor):
    found = visitor.get("/api/status?limit=1").json()
    assert [feed["health"] for feed in found["status"]["feeds"]] == ["failing"]
    assert (found["feed_count"], found["more"]) == (2, True)
    assert [feed["health"] for feed in visitor.get("/api/status?feed=LOCAL").json()["status"]["feeds"]] == [
        "ok"
    ]


def test_links_work_under_the_path_that_a_proxy_adds(visitor):
    text = visitor.get("/digests/early%20bird/2").text
    public = "http://localhost/news/digests/early%20bird/2"
    links = {urljoin(public, href) for href in re.findall(r'href="([^"#]+)"', text)}
    assert "http://localhost/news/style.css" in links
    for address in links:
        assert visitor.get(address.removeprefix("http://localhost/news")).status_code == 200


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/articles/999", 404, "no article 999"),
        (f"/articles/{10**30}", 404, "no article"),
        ("/digests/weekly/1", 404, "no such digest"),
        ("/search?limit=101", 400, "limit"),
        ("/search?section=Sport", 400, "no section"),
        ("/topics?since=2999", 400, "period is empty"),
        ("/nothing", 404, "nothing at this address"),
    ],
)
def test_a_wrong_request_is_explained_on_a_page_and_in_json(visitor, path, status, words):
    page, answer = visitor.get(path), visitor.get(f"/api{path}")
    assert page.status_code == answer.status_code == status
    assert words in answer.json()["error"]
    assert words in page.text and "<nav" in page.text


def test_a_text_and_each_record_of_a_file_are_summarized(visitor):
    found = visitor.post("/api/summarize", json={"text": FERRY, "method": "lead", "sentences": 1}).json()
    assert (found["sentences"], found["language"]) == ([FERRY.split("\n")[0]], "en")
    lines = "\n".join(json.dumps({"title": title, "text": FERRY}) for title in "AB")
    found = visitor.post(
        "/api/summarize/file", files={"file": ("a.jsonl", lines)}, data={"sentences": 2}
    ).json()
    assert [(each["title"], len(each["sentences"])) for each in found] == [("A", 2), ("B", 2)]


@pytest.mark.parametrize(
    ("file", "fields", "words"),
    [
        (("a.png", b"\x89PNG\r\n\x1a\n" + bytes(99)), {}, "a.png: this is not a format"),
        (("a.pdf", b"%PDF-1.7 torn"), {}, "a.pdf"),
        (("a.jsonl", '{"text": "Hello."}\n' * 201), {}, "over 200 documents"),
        (("a.txt", FERRY), {"method": "led"}, "Did you mean"),
        (("a.txt", FERRY), {"method": "kmeans"}, "pip install"),
    ],
)
def test_what_cannot_be_summarized_says_why(visitor, monkeypatch, file, fields, words):
    monkeypatch.setitem(registry._EXTRAS, "kmeans", ("not_installed",))
    for path in ("/summarize", "/api/summarize/file"):
        answer = visitor.post(path, files={"file": file}, data=fields)
        assert answer.status_code == 400 and words in answer.text


def test_an_address_is_never_fetched(world, visitor):
    address = world.sites[0].serve("/private", FERRY)
    assert "fetches no addresses" in visitor.post("/summarize", data={"text": address}).text
    assert visitor.post("/api/summarize", json={"text": address}).ok
    assert not world.sites[0].hits("/private")


def test_only_a_digest_may_load_remote_images_and_only_when_the_config_says_so(world, visitor):
    def allowed(path):
        return "https:" in visitor.get(path).headers["Content-Security-Policy"]

    assert not allowed("/")
    world.config.write_text("images = true\n" + world.config.read_text())
    assert allowed("/") and not allowed("/search")


def test_metrics_count_polls_articles_and_deliveries(world, visitor):
    families = text_string_to_metric_families(visitor.get("/metrics").text)
    values = {
        (each.name, *each.labels.values()): each.value for family in families for each in family.samples
    }
    assert values["digest_polls_total", "changed"] == values["digest_polls_total", "failed"] == 2
    assert values["digest_articles",] == 28
    assert (values["digest_deliveries", "sent"], values["digest_deliveries", "pending"]) == (4, 0)
    assert values["digest_last_digest_timestamp_seconds", "early bird"] == world.now.timestamp()


def test_the_description_names_the_server_and_the_login_and_each_example_works(tmp_path):
    if not shutil.which("curl"):
        pytest.skip("needs curl")
    (tmp_path / "report.txt").write_text(FERRY)
    with stocked(tmp_path) as world, visiting(world) as visitor:
        world.config.write_text(world.config.read_text().replace("[web]", '[web]\npassword = "sesame"'))
        visitor.auth = ("", "sesame")
        described = visitor.get("/openapi.json").json()
        assert described["servers"] == [{"url": "http://localhost/news"}]
        ((login,),) = described["security"]
        assert described["components"]["securitySchemes"][login]["scheme"] == "basic"
        examples = [each.text() for each in LexborHTMLParser(visitor.get("/api").text).css(".example")]
        assert len(examples) == sum(map(len, described["paths"].values()))
        for example in examples:
            command = example.replace("http://localhost/news", visitor.address).replace(
                "-u me", "-su me:sesame"
            )
            answer = subprocess.check_output(f"{command} --noproxy '*'", shell=True, cwd=tmp_path, text=True)
            assert "error" not in json.loads(answer) or "Nothing has been learned" in answer, example


def test_generated_requests_meet_no_server_error_and_answers_fit_the_description(visitor):
    schema = schemathesis.openapi.from_dict(visitor.get("/openapi.json").json())
    operations = [result.ok() for result in schema.get_all_operations()]
    assert len(operations) == 17
    for operation in operations:

        @settings(max_examples=15, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
        @given(st.one_of([operation.as_strategy(mode) for mode in schemathesis.GenerationMode]))
        def call(case):
            checks = [not_a_server_error, response_schema_conformance]
            case.call_and_validate(base_url=visitor.address, checks=checks)

        call()


@given(st.lists(st.lists(st.text("ab.*( ", min_size=1).filter(str.strip), min_size=1), min_size=1), st.data())
def test_highlighting_a_summary_neither_loses_nor_adds_text(paragraphs, data):
    lines = [" ".join(sentences) for sentences in paragraphs]
    summary = [sentence for sentences in paragraphs for sentence in sentences if data.draw(st.booleans())]
    shown = LexborHTMLParser(whole_text(Document("\n".join(lines)), summary, "ab", "en", False))
    assert [paragraph.text() for paragraph in shown.css("p")] == lines
    marked = "".join(mark.text() for mark in shown.css("mark.chosen"))
    assert marked.replace(" ", "") == "".join(summary).replace(" ", "")
