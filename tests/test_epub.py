"""The digest as a book. Every text is fiction."""

import shutil
import subprocess
from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest
from selectolax.lexbor import LexborHTMLParser

from digest.model.document import Document, LineRole
from digest.render.epub import book
from digest.render.render_options import RenderOptions
from tests.form_sample import CODE, PICTURE, TITLE, form
from tests.letter_samples import letter
from tests.sites import Item, invent
from tests.test_rendering import DAY, digest, failing, report, story

EPUBCHECK = Path("/usr/share/java/epubcheck.jar")
HAS_EPUBCHECK = EPUBCHECK.exists() and shutil.which("java")


def check(file):
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", EPUBCHECK, "--failonwarnings", file]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_the_book_has_the_told_stories_full_text_and_is_attached(world):
    site = world.site()
    edition = {"formats": ["epub"], "attach": "epub", "max_stories": 2}
    world.configure(site.feed(items := world.news(site, 3)), edition=edition)
    world.run()
    (attached,) = world.mail.to()[0].iter_attachments()
    assert attached.get_content_type() == "application/epub+zip"
    assert attached.get_content() == (world.folder / "out/latest.epub").read_bytes()
    with ZipFile(BytesIO(attached.get_content())) as files:
        pages = [
            ElementTree.fromstring(files.read(name)) for name in files.namelist() if name.endswith("html")
        ]
    text = "".join(piece for page in pages for piece in page.itertext())
    assert all(item.title in text for item in items)
    assert sum(all(line in text for line in item.text.splitlines()) for item in items) == 2


@pytest.mark.skipif(not HAS_EPUBCHECK, reason="EPUBCheck is not installed")
@pytest.mark.parametrize("is_notice", [False, True])
def test_the_book_passes_epubcheck(tmp_path, is_notice):
    odd = report(9, "<جسر> & \x0b\ufffe", language="ar", url="https://example.org/a|b[1]é?c={d}%zz#e#f")
    value = digest(failing=failing(1)) if is_notice else digest(story(odd, section="<A>"), *DAY.stories)
    kinds = ("paragraph", "heading", "item", "step", "quotation", "code", "speech")
    document = Document("\n".join(f"<b>{kind}\x01 &" for kind in kinds), "", tuple(map(LineRole, kinds)))
    (file := tmp_path / "a.epub").write_bytes(
        book(value, RenderOptions(), {9: document, 1: Document("Shut.")})
    )
    check(file)


@pytest.mark.parametrize("images", [False, True])
def test_the_book_keeps_an_articles_form_and_has_its_pictures_only_if_asked(world, images):
    site = world.site()
    site.serve("/boat.png", PICTURE, "image/png")
    html = form("/boat.png").replace("<h4>", '<p><img src="/gone.png"></p><h4>')
    edition = {"formats": ["epub"], "attach": "epub"}
    world.configure(site.feed([Item(TITLE, site.serve("/story", html))]), edition=edition, images=images)
    world.run()
    with ZipFile(file := world.folder / "out/latest.epub") as files:
        (story,) = (each for name in files.namelist() if b"<pre" in (each := files.read(name)))
        chapter = LexborHTMLParser(story)
        pictures = [files.read(f"book/{each.attributes['src']}") for each in chapter.css("img")]
    assert chapter.css_first("pre").text() == CODE
    assert [each.tag for each in chapter.css("h2, h3, ol ul, th:first-child")] == ["h2", "ul", "th", "h3"]
    assert f'href="{site.base}/ferry"'.encode() in story and b"alert" not in story
    assert (pictures, len(site.hits("/boat.png"))) == ([PICTURE] * images, images)
    if images and HAS_EPUBCHECK:
        check(file)


def test_a_book_has_the_text_of_a_letter_that_is_only_a_headline(world, account):
    account.deliver(letter(0))
    world.configure(account.feed(), edition={"attach": ["epub"], "max_stories": 0})
    world.run()
    (attached,) = world.mail.to()[0].iter_attachments()
    with ZipFile(BytesIO(attached.get_content())) as book:
        assert invent(0)[2].splitlines()[-1] in book.read("book/story-1.xhtml").decode()
