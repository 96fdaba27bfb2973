"""The files that `digest summarize` reads. All sample texts are fiction."""

import contextlib
import json
import textwrap
from email.message import EmailMessage
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.documents import MAX_BYTES
from digest.model.document import Document, LineRole
from digest.model.errors import DigestError, UsageError
from digest.pipeline.file_formats import read_documents
from tests import letter_samples

FIRST = (
    "The harbour ferry sailed again on Monday after three weeks in dry dock, and Captain Ida Marsh "
    "said that the new engine had run well. Fares stay the same."
)
SECOND = (
    "Islanders had relied on a borrowed fishing boat, which could carry only twelve people at a time "
    "and did not sail after dark. The council will pay its owner."
)
TEXT = f"{FIRST}\n{SECOND}"
FERRY = Document(TEXT, "Ferry returns")
seeded = settings(derandomize=True, database=None, deadline=None)


def read(text, name="-", content_type=None):
    return list(read_documents(text if isinstance(text, bytes) else text.encode(), name, content_type))


@pytest.mark.parametrize("width", [40, 72, 1000])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_wrapped_lines_are_mended(width, newline):
    text = "\n\n".join(["Ferry returns", textwrap.fill(FIRST, width), textwrap.fill(SECOND, width)])
    assert read(text.replace("\n", newline), "a.txt") == [FERRY]


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        "Ferry sails again after repairs\nCouncil pays for borrowed boat\nFog closes the northern route",
        "Bring these things with you:\n- a ticket for the crossing\n- a warm coat for the deck",
        "Body, mind and soul\nAll three need the sea.",
        "[1] The ferry is back.",
    ],
)
def test_a_paragraph_a_line_is_kept(text):
    assert read(text) == [Document(text)]


def test_text_that_looks_like_markdown_keeps_its_indented_paragraphs():
    assert [document.text for document in read(f"**{FIRST}**\n\n    {SECOND}")] == [TEXT]


def test_colour_codes_are_dropped():
    assert read(f"\x1b[1;32m{FIRST}\x1b[0m") == [Document(FIRST)]


def test_wrapped_japanese_gains_no_spaces():
    text = "港のフェリーは三週間の修理を終えて月曜日に運航を再開した。" * 3
    assert read(textwrap.fill(text, 20)) == [Document(text)]


@pytest.mark.parametrize("name", ["a.md", "-"])
@pytest.mark.parametrize("head", ["# Ferry *returns*", '---\ntitle: "Ferry returns"\n---'])
def test_markdown_gives_its_lines_and_their_roles(head, name):
    linked = FIRST.replace("ferry", "[ferry](https://a.example)").replace("Monday ", "**Monday**\n")
    text = f"{head}\n\n![A boat](a.png)\n\n{linked}\n\n## More\n\n```\ncode()\n```\n\n> {SECOND}"
    roles = LineRole(bold=("Monday",)), LineRole("heading", 2), LineRole("code"), LineRole("quotation")
    (document,) = read(text, name)
    assert (document.text, document.title) == (f"{FIRST}\nMore\ncode()\n{SECOND}", FERRY.title)
    assert tuple(role._replace(spans=()) for role in document.structure) == roles


@pytest.mark.parametrize(
    ("name", "content_type"), [("a.HTML", None), ("-", None), ("http://a/b.md", "text/html")]
)
def test_a_page_gives_its_article(name, content_type):
    page = f"<html><body><nav>Home</nav><article><p>{FIRST}</p><p>{SECOND}</p></article></body></html>"
    assert [document.text for document in read(page, name, content_type)] == [TEXT]


def mail(text, **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "ida@a.example", "Fähre"
    message.set_content(text, **options)
    return message


@pytest.mark.parametrize("name", ["a.eml", "-"])
@pytest.mark.parametrize("encoding", ["quoted-printable", "base64", "8bit"])
def test_a_mail_gives_the_words_of_its_sender(name, encoding):
    text = f"{textwrap.fill(FIRST)}\n\nOn Monday, Tom wrote:\n> Any news?\n\nVoilà.\n\n-- \nIda Marsh"
    message = mail(text, cte=encoding, charset="iso-8859-1")
    message.add_attachment("Not this.", filename="notes.txt")
    assert read(bytes(message), name) == [Document(f"{FIRST}\nVoilà.", "Fähre")]


def test_a_newsletter_is_read_from_its_html():
    message = mail("View this in your browser.")
    message.add_alternative(f"<p>{FIRST}</p><p>{SECOND}</p>", subtype="html")
    assert read(bytes(message)) == [Document(TEXT, "Fähre")]


@pytest.mark.parametrize(
    "stamp",
    [
        "05/03/2024, 21:04 - ",
        "3/5/24, 9:04\u202fPM - ",
        "5/3/24 9:04 p. m. - ",
        "[05.03.24, 21:04:33] ",
        "\u200e[3/5/24, 9:04:33 PM] ",
        "2024-03-05 21:04 - ",
        "05-03-2024 21.04 - ",
        "[21:04, 05/03/2024] ",
        "[2024/3/5 下午9:04:33] ",
        "5 Mar 2024, 21:04 - ",
        "March 5, 2024, 21:04 - ",
    ],
)
def test_a_chat_keeps_speakers_and_drops_the_rest(stamp):
    lines = [
        "Messages and calls are end-to-end encrypted.",
        "Ida: The ferry is back.\nIt leaves at 9:30.",
        'Tom changed the subject to "Trip: Monday"',
        "Tom: <Media omitted>",
        "Tom: \u200eimage omitted",
        "Tom Reed: Note: bring a coat.",
    ]
    assert read("\n".join(stamp + line for line in lines), "chat.txt") == [
        Document("Ida: The ferry is back. It leaves at 9:30.\nTom Reed: Note: bring a coat.")
    ]


TELEGRAM = {
    "name": "Crew",
    "type": "private_group",
    "messages": [
        {"id": 1, "type": "service", "date": "", "actor": "Ida", "text": ""},
        {
            "id": 2,
            "type": "message",
            "date": "",
            "from": "Ida",
            "text": ["We ", {"text": "sail"}, ".\nCome."],
        },
        {"id": 3, "type": "message", "date": "", "from": "Ida", "photo": "1.jpg", "text": ""},
        {"id": 4, "type": "message", "date": "", "from": "Ida", "text": "At six."},
        {"id": 5, "type": "message", "date": "", "from": "Bo", "text": "Aye."},
    ],
}
TELEGRAM_PAGE = (
    '<html><div class="page_header"><div class="text bold">Crew</div></div><div class="history">'
    + "".join(
        f'<div class="message default"><div class="body"><div class="date">09:30</div>'
        f'{name}<div class="text">{text}</div></div></div>'
        for name, text in [
            ('<div class="from_name">Ida</div>', "We <b>sail</b>.<br>Come."),
            ("", "At six."),
            ('<div class="from_name">Bo</div>', "Aye."),
        ]
    )
)


@pytest.mark.parametrize(
    ("export", "title"),
    [
        (json.dumps(TELEGRAM), "Crew"),
        (json.dumps({"about": "Your data", "chats": {"list": [TELEGRAM]}}), "Crew"),
        (TELEGRAM_PAGE, "Crew"),
        (
            "Ida, [05.01.2027 09:30]\nWe sail.\nCome.\n\n"
            "Ida, [1/5/27 9:31 AM]\nAt six.\n\nBo, [5 Jan 2027 at 09:32]:\nAye.",
            "",
        ),
    ],
    ids=["chat", "account", "page", "copied"],
)
def test_a_telegram_export_is_a_conversation(export, title):
    assert read(export) == [Document("Ida: We sail. Come.\nIda: At six.\nBo: Aye.", title)]


def test_a_slack_export_is_one_conversation():
    messages = [
        {"ts": "1.0", "user": "U2", "subtype": "channel_join", "text": "<@U2> has joined"},
        {
            "ts": "2.0",
            "user": "U1",
            "user_profile": {"real_name": "Ida"},
            "text": "See <https://a.example|this>.",
        },
        {"ts": "3.0", "user": "U2", "text": "Thanks &amp; bye,\n<@U1>."},
    ]
    expected = [Document("Ida: See this.\nU2: Thanks & bye, @Ida.")]
    assert read(json.dumps(messages)) == read(json.dumps({"messages": messages}), "a.json") == expected


@pytest.mark.parametrize(
    "body",
    [b"PK\x03\x04\x14\0\0\0\x08\0", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", rb"{\rtf1 Hi}", b"<?xml version?><a/>"],
)
def test_other_formats_are_refused(body):
    with pytest.raises(UsageError, match=r"^report\.x: this is"):
        read(body, "report.x")


def test_a_huge_file_is_refused():
    with pytest.raises(UsageError, match="over 50 MB"):
        read(bytes(MAX_BYTES + 1))


@seeded
@given(st.lists(st.text("abcXYZ.,", min_size=1, max_size=12), min_size=1), st.integers(15, 80))
def test_mending_lines_changes_no_word(words, width):
    (document,) = read(textwrap.fill(" ".join(words), width))
    assert document.text.split() == words


@seeded
@given(st.text() | st.binary(), st.sampled_from(["-", "a.md", "a.eml", "a.csv", "a.json"]))
def test_any_input_is_read_or_refused(body, name):
    with contextlib.suppress(DigestError):
        assert all("\0" not in document.text for document in read(body, name))


def test_a_transcript_with_a_time_above_each_line_has_none_in_its_text():
    copied = b"0:00\nThe ferry sails\n0:04\nagain on Monday. Fares\n1:00:08\nstay the same."
    (document,) = read_documents(copied, "talk.txt")
    assert document.text == "The ferry sails again on Monday. Fares stay the same."


def test_a_zipped_chat_export_is_read():
    with ZipFile(packed := BytesIO(), "w") as export:
        export.writestr(
            "_chat.txt", "[05.01.31, 09:30:00] Ann: Fog again.\n[05.01.31, 09:31:00] Ben: So it is."
        )
        export.writestr("shopping.txt", "Rope and tar")
        export.writestr("photo.jpg", b"\xff\xd8")
    assert [each.text for each in read_documents(packed.getvalue(), "chat.zip")] == [
        "Ann: Fog again.\nBen: So it is."
    ]
    with pytest.raises(UsageError):
        list(read_documents(packed.getvalue()[:-30], "chat.zip"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_newsletter_is_read_without_its_chrome(encoding):
    words = "The ferry to Elm Island sails again from Monday, now that its crew has mended the engine."
    plain = f"{words} [https://track.example/c/{'a1' * 90}]\n\nUnsubscribe"
    saved = letter_samples.mail(f"<p>{words}</p>{letter_samples.FOOTER}", plain).decode()
    saved = f"List-Unsubscribe: <mailto:no@tide.example>\n{saved}"
    (document,) = read_documents(saved.encode(encoding), "a.eml")
    assert (document.title, document.text) == ("Harbour notes", words)


def test_a_mail_that_only_speaks_of_a_lists_header_is_no_newsletter():
    words = "Our letters still lack this header:\nList-Unsubscribe: with an address."
    saved = letter_samples.mail(plain=f"{words}\n\n> Why does the harbour's letter land among the junk?")
    (document,) = read_documents(saved, "a.eml")
    assert document.text.split() == words.split()
