"""Recordings become text, with the `speech` extra. Flite speaks them, and the words are fiction."""

import os
import shutil
import subprocess
from importlib.util import find_spec
from io import BytesIO

import pytest

from digest.model.errors import Unreadable
from digest.text.words import words
from tests import whisper
from tests.browsing import chromium, phone
from tests.test_transcripts import enclosure, podcast
from tests.visitor import visiting
from tests.world import wait_until

SAID = (
    "The ferry to the island sails again on Monday morning. The council paid for a new engine. "
    "The ticket costs the same as last year."
)


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    if not (find_spec("faster_whisper") and shutil.which("flite")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs the speech extra and flite")
    return whisper.converted("tiny", tmp_path_factory.mktemp("model"))


@pytest.fixture(scope="session")
def recording(model):
    file = model.parent / "ferry.wav"
    subprocess.run(["flite", "-voice", "slt", "-t", SAID, "-o", file], check=True)
    return file


def is_mostly_right(text):
    heard, said = words(text.lower()), words(SAID.lower())
    return abs(len(heard) - len(said)) < 4 and sum(word in heard for word in said) >= 0.75 * len(said)


def test_a_model_from_the_hub_is_announced_and_downloaded_once(world, model, recording):
    hub, commit = world.site(), "0" * 40
    whisper.serve(hub, "someone/whisper", model, commit)
    world.configure(speech_model="someone/whisper")
    env = os.environ | {"HF_ENDPOINT": hub.base, "HF_HOME": str(world.folder / "hub")}
    first = world.command("summarize", recording, env=env)
    assert "Downloading the speech model someone/whisper" in first.stderr
    assert is_mostly_right(first.stdout.partition("Topics")[0])
    hub.requests.clear()
    assert (world.command("summarize", recording, env=env).stderr, hub.requests) == ("", [])


def test_no_word_is_lost_or_doubled_where_a_long_recording_is_cut(model, recording, monkeypatch):
    from digest.documents import speech

    monkeypatch.setattr(speech, "STRETCH_SECONDS", 5)
    reports = []
    assert is_mostly_right(
        speech.hear(BytesIO(recording.read_bytes()), model, 1, lambda *report: reports.append(report)).text
    )
    assert reports == sorted(reports)
    assert reports[-1][0] >= reports[-1][1] - 1 > 0


def test_a_recording_past_the_limit_is_refused(model, recording, monkeypatch):
    from digest.documents import speech

    monkeypatch.setattr(speech, "RECORDING_HOURS", 0.001)
    with pytest.raises(Unreadable, match="longer than the limit"):
        speech.hear(BytesIO(recording.read_bytes()), model, 1, print)


def test_a_playlist_in_disguise_opens_nothing(world, model, recording):
    site = world.site()
    address = site.serve("/1.wav", recording.read_bytes(), "audio/wav")
    (world.folder / "a.mp3").write_text(
        f"#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{address}\n#EXT-X-ENDLIST\n"
    )
    world.configure(speech_model=str(model))
    assert "a.mp3: the recording is damaged" in world.command("summarize", "a.mp3", status=2).stderr
    assert not site.requests


def test_an_episode_is_sent_once_and_transcribed_apart_from_poll_and_digest(each_world, model, recording):
    world, site = each_world, each_world.site()
    feed = podcast(site, enclosure(site.serve("/1.mp3", status=503)))
    world.configure({"url": feed, "transcribe": True}, speech_model=str(model))
    world.run()
    assert (len(world.published()), site.hits("/1.mp3")) == (1, [])
    with world.daemon() as tick:
        tick(), tick()
        with world.archive() as archive:
            assert "not transcribed" in archive.explain(1).text
        site.serve("/1.mp3", recording.read_bytes(), "audio/wav")
        world.later(hours=6)
        tick(), tick()
    world.run()
    (episode,) = world.stored()
    assert (episode.text_source, site.hits("/1.mp3"), len(world.published())) == ("transcript", [503, 200], 1)
    assert is_mostly_right(episode.text)


def test_a_private_podcast_is_fetched_with_its_token_which_nothing_shows(world, model):
    site, token = world.site(), "9f86d081884c7d659a2f"
    feed = podcast(site, enclosure(site.serve(f"/{token}/1.mp3", status=503)))
    world.configure({"url": f"{feed}?key={token}", "transcribe": True}, speech_model=str(model))
    said = [world.command(*words) for words in (["run"], ["export"], ["explain", 1])]
    assert site.hits(f"/{token}/1.mp3") == [503]
    assert token not in str(said)


def test_an_episode_at_a_private_address_is_not_fetched(world, model):
    site, private = world.site(), world.site()
    feed = podcast(site, enclosure(private.base + "/1.mp3"))
    world.configure({"url": feed, "transcribe": True}, speech_model=str(model))
    assert "was not transcribed" in world.command("run").stderr
    assert "No episode waits" in world.command("transcribe").stdout
    assert not private.requests


def test_the_web_page_shows_progress_and_then_the_summary(world, model, recording):
    world.configure(speech_model=str(model))
    with visiting(world) as visitor, chromium() as browser, phone(browser, visitor) as page:
        page.goto("/summarize")
        page.set_input_files("[name=file]", recording)
        page.click("button")
        page.wait_for_selector("progress")
        assert "Another recording" in visitor.post("/recordings", files={"file": b"ID3"}).text
        page.wait_for_selector("article", timeout=120_000)
        assert is_mostly_right(" ".join(page.locator("article > .passage").all_inner_texts()))
        assert "is damaged" in wait_for_end(
            visitor, visitor.post("/recordings", files={"file": bytes(60_000_000)}).url
        )


def wait_for_end(visitor, address):
    url = address.removeprefix(visitor.address)
    wait_until(lambda: "<progress" not in visitor.get(url).text)
    return visitor.get(url).text


def test_a_recording_opens_whatever_its_tags_are_encoded_in(model, recording):
    from digest.documents import speech

    tags = b"LIST\x10\0\0\0INFOINAM\4\0\0\0\xe9t\xe9\0"
    sound = recording.read_bytes().replace(b"data", tags + b"data", 1)
    assert is_mostly_right(speech.hear(BytesIO(sound), model, 1, print).text)
