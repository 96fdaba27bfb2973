"""Steering from the mail's links, the pages and the API."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from selectolax.lexbor import LexborHTMLParser

from digest.store import ownership
from digest.text.clean import one_line
from digest.text.length import word_count
from digest.web.server import create_app
from tests.browsing import chromium, link, phone
from tests.taste_samples import pieces
from tests.visitor import visiting

PUBLIC, LOGIN = "https://news.example/digest", ("", "sesame")
HERS = "anna@example.org"


@contextmanager
def served(world, **web):
    site = world.site()
    editions = [
        {"name": "daily", "to": ["reader@example.org"], "max_stories": 3},
        {"name": "hers", "to": [HERS], "reader": "Anna Lü", "max_stories": 3},
    ]
    world.configure(site.feed(pieces(world, site, "chess", 6)), editions=editions, web=web)
    world.run()
    with visiting(world) as visitor:
        yield visitor


def mailed(world, label, to=HERS):
    """The paths of the mail's links that have this label."""
    html = LexborHTMLParser(world.mail.to(to)[0].get_body(["html"]).get_content())
    return [each.attributes["href"].removeprefix(PUBLIC) for each in html.css("a") if each.text() == label]


def done(visitor, id_, reader=""):
    return visitor.get(f"/api/articles/{id_}/reactions?reader={reader}", auth=LOGIN).json()["reactions"]


def test_a_mails_link_needs_no_password_and_changes_nothing_until_it_is_confirmed(each_world):
    with served(each_world, public_url=PUBLIC, password="sesame") as visitor:
        counts = [len(mailed(each_world, label)) for label in ("Like", "Dislike", "Save", "Follow")]
        assert counts == [6, 3, 3, 3]  # three are briefs
        path = mailed(each_world, "Save")[0]
        id_ = path.split("/")[3]
        assert visitor.get(path).ok and visitor.head(path).ok and visitor.get(f"{path}?undo=false").ok
        assert done(visitor, id_, "anna lü") == []
        assert visitor.post(path, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
        assert "✓ Saved" in visitor.post(path).text
        assert (done(visitor, id_, "anna lü"), done(visitor, id_)) == (["save"], [])
        visitor.post(path, data={"undo": "true"})
        assert done(visitor, id_, "anna lü") == []


def test_a_signature_holds_for_one_reader_and_story_and_opens_nothing_else(world):
    with served(world, public_url=PUBLIC, password="sesame") as visitor:
        path, other = mailed(world, "Like")[:2]
        _, _, reader, id_, signature, _ = path.split("/")
        for forged in (
            f"/tap/me/{id_}/{signature}/like",
            f"/tap/{reader}/{other.split('/')[3]}/{signature}/like",
            f"/tap/{reader}/{id_}/{signature[:-1]}/like",
            f"/tap/{reader}/{id_}/é/style.css",
        ):
            assert visitor.get(forged).status_code == 403
        assert visitor.post(f"/tap/me/{id_}/{signature}/like").status_code == 403
        for beyond in (f"/articles/{id_}?{signature}", f"{path}/..%2f..%2f..%2f..%2f..%2fsearch", "/tap/"):
            assert visitor.get(beyond).status_code == 401
        assert "<a " not in visitor.get(path).text

        with world.archive() as archive, archive.database.reading() as tx:
            key = ownership.link_key(tx)
        public = [file.read_text() for file in (world.folder / "out").rglob("*.*")]
        public += [world.command("--verbose", *words).stdout for words in (["export"], ["status"])]
        assert not any(key in text or signature in text for text in public)
        assert all(key.encode() not in raw for _, raw in world.mail.received)


def test_without_a_public_url_the_mail_gives_numbers_and_the_command(world):
    with served(world):
        first = world.digests()[0]["stories"][0]["articles"][0]["id"]
        for to, option in (("reader@example.org", ";"), (HERS, " --reader 'anna lü';")):
            for part in ("plain", "html"):
                body = world.mail.to(to)[0].get_body([part]).get_content()
                words = " ".join(LexborHTMLParser(body).text().split())
                assert f"#{first}" in words and f"digest like {first}{option}" in words
                assert "/tap/" not in body


def test_the_links_words_count_in_the_mails_length(world):
    with served(world, public_url=PUBLIC, password="sesame"), world.archive() as archive:
        html = LexborHTMLParser(world.mail.to()[0].get_body(["html"]).get_content())
        html.strip_tags(["head", "style"])
        shown = sum(map(word_count, filter(None, map(one_line, html.text(separator="\0").split("\0")))))
        assert archive.digest("daily").words == shown


def test_every_route_that_changes_something_refuses_other_sites(world):
    world.configure()
    with visiting(world) as visitor, world.archive() as archive:
        described = create_app(archive).openapi()["paths"]
        changing = [(method, path) for path in described for method in described[path] if method != "get"]
        assert len(changing) >= 5
        for method, path in [*changing, ("post", "/articles/1/like"), ("post", "/taste/forget")]:
            for headers in ({"Sec-Fetch-Site": "cross-site"}, {"Origin": "https://other.example"}):
                answer = visitor.request(method, re.sub(r"{\w+}", "1", path), headers=headers)
                assert (answer.status_code, "another site" in answer.text) == (403, True)


def test_the_api_reacts_undoes_and_forgets(each_world):
    with served(each_world) as visitor:
        for reaction in ("dislike", "like", "save", "follow"):
            answer = visitor.post(f"/api/articles/2/{reaction}").json()
        assert answer == {"id": 2, "reader": "me", "reactions": ["follow", "like", "save"]}
        assert [hit["id"] for hit in visitor.get("/api/search?saved=true").json()["hits"]] == [2]
        assert visitor.get("/api/search?saved=true&reader=anna lü").json()["hits"] == []
        assert [story["id"] for story in visitor.get("/api/following").json()] == [2]
        assert visitor.delete("/api/articles/2/follow").json()["reactions"] == ["like", "save"]
        assert visitor.get("/api/taste").json()["liked"] == 1
        for mistaken in ("name=", "kind=outlet", "topic=chess"):
            assert visitor.delete(f"/api/taste?{mistaken}").status_code == 400
        assert visitor.delete("/api/taste").json() == {"taught_by": 2}
        assert done(visitor, 2) == ["save"]
        for path, status in (("99/like", 404), ("2/love", 400), ("2/like?reader=nobody", 400)):
            assert visitor.post(f"/api/articles/{path}").status_code == status


@pytest.mark.parametrize(
    "back", ["//other.example/", "https://other.example/", "\\\\other.example", "a\r\nb: c"]
)
def test_a_form_returns_only_to_this_site(world, back):
    with served(world) as visitor:
        answer = visitor.post("/articles/1/like", data={"back": back}, allow_redirects=False)
        assert answer.headers["Location"].startswith("../../") and "b" not in answer.headers


def test_a_second_tap_on_forget_takes_nothing_more(world):
    with served(world) as visitor:
        for id_ in (1, 2):
            visitor.post(f"/api/articles/{id_}/like")
        for _ in range(2):
            assert "Forgot “rook”" in visitor.post("/taste/forget", data={"name": "rook", "ids": "1 "}).text
        assert [list(each["articles"]) for each in visitor.get("/api/taste").json()["preferences"]] == [["2"]]
        assert visitor.post("/taste/forget", data={"ids": "all"}).status_code == 400


def test_a_phone_steers_from_the_digest_and_sees_and_forgets_what_was_learned(world):
    with served(world) as visitor, chromium() as browser, phone(browser, visitor) as page:
        page.goto("/digests/hers")
        story = page.locator(".story").nth(2)
        title = story.locator("h3").inner_text()
        for label, pressed in (("Like", "Liked"), ("Save", "Saved"), ("Follow", "Following")):
            story.get_by_role("button", name=label, exact=True).click()
            expect(story.get_by_role("button", name=pressed)).to_be_in_viewport()
        assert all(button.bounding_box()["height"] >= 44 for button in story.get_by_role("button").all())
        assert page.evaluate("document.documentElement.scrollWidth") <= 320

        link(page, "Timeline").click()
        expect(page.locator(".timeline h3")).to_have_text([title])
        link(page, "Yours").click()
        expect(page.locator("article h3")).to_have_text([title])
        with page.expect_download() as download:
            link(page, "Markdown").click()
        assert title in download.value.path().read_text()
        page.get_by_role("button", name="Saved").click()
        expect(page.locator(".empty")).to_contain_text("Nothing here")

        link(page, "Taste").click()
        expect(page.locator(".subject")).to_contain_text(title)
        page.locator(".subject button").click()
        expect(page.get_by_role("status")).to_contain_text(f"Forgot “{title}”")
        expect(page.locator(".subject")).to_have_count(0)
        page.locator("summary").click()
        page.get_by_role("button", name="Forget everything").click()
        expect(page.locator(".empty")).to_contain_text("Nothing learned yet")
        assert visitor.get("/api/following").json() == []


def test_a_phone_confirms_and_undoes_a_mails_link_without_logging_in(world):
    with (
        served(world, public_url=PUBLIC, password="sesame") as visitor,
        chromium() as browser,
        phone(browser, visitor) as page,
    ):
        page.goto(path := mailed(world, "Like")[0])
        expect(page.locator("button.wide")).to_have_css("font-weight", "700")
        page.get_by_role("button", name="Like", exact=True).click()
        expect(page.get_by_role("status")).to_have_text("✓ Liked")
        page.get_by_role("button", name="Save").click()
        page.get_by_role("button", name="Undo").click()
        expect(page.get_by_role("status")).to_have_count(0)
        assert done(visitor, path.split("/")[3], "anna lü") == ["like"]
