"""From a mail to an entry: sender, text and web version. All samples are fiction."""

from datetime import UTC, datetime
from email import message_from_bytes
from email.policy import default

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.deliver import message
from digest.documents.newsletters.letter import read_letters
from digest.documents.newsletters.web_version import web_version
from digest.markup.fragment import read_fragment
from tests.letter_samples import FOOTER, mail

NOW = datetime(2027, 1, 4, tzinfo=UTC)
PROSE = [
    "The harbour board voted today to dredge the main channel, which has silted up since the gale of 2024.",
    "Work begins in March and should take eleven weeks, while the ferry will call at the old stone pier.",
    "Fishermen had asked for the work for two winters, and say three boats have run aground in that time.",
    "The board will pay for it from mooring fees, which rise by four percent at the start of next season.",
]
FIRST, SECOND = ("".join(f"<p>{line}</p>" for line in half) for half in (PROSE[:2], PROSE[2:]))
PITCH = "Our rope lasts twice as long as any other, and this month every coil comes with a free splicing kit."
LINK = '<a href="https://click.tide.example/c/Zk3Qx9Lm2Vb7">{}</a>'.format


def read_letter(raw, stored):
    return next(iter(read_letters([(raw, stored)])), None)


def entry(raw):
    return read_letter(raw, NOW).entry


def lines(html=None, plain=None):
    return read_fragment(entry(mail(html, plain)).content).text.splitlines()


@pytest.mark.parametrize(
    ("top", "bottom"),
    [
        (f"Trouble viewing this? {LINK('Open it in your browser')}", FOOTER),
        (
            LINK("Im Browser ansehen"),
            f"Sie erhalten diese E-Mail als Kunde.<br>{LINK('Abmelden')}<br>Kai 3, 24103 Kiel",
        ),
        (
            LINK("Voir la version en ligne"),
            f"© 2027 Marées<br>Pour ne plus recevoir nos lettres, {LINK('cliquez ici')}.",
        ),
        (LINK("Ver en el navegador"), f"Síguenos<br>{LINK('Darse de baja')} | {LINK('Aviso legal')}"),
        (LINK("Visualizza nel browser"), f"Tutti i diritti riservati<br>{LINK('Disiscriviti')}"),
        (LINK("Bekijk de webversie"), f"Deze e-mail is verzonden naar jan@example.org<br>{LINK('Afmelden')}"),
        (LINK("Открыть в браузере"), LINK("Отписаться от рассылки")),
        (LINK("ブラウザで表示"), f"配信停止は{LINK('こちら')}"),
        (
            '<div style="display:none">Dredging at last, and more</div>',
            f"{LINK('Share')} {LINK('Like')}{FOOTER}",
        ),
        ("<h1>Harbour notes</h1>", f"<h2>Spread the word</h2><p>Your referral count: 0</p>{FOOTER}"),
        ("--- Forwarded message ---<br>From: Ada &lt;ada@tide.example&gt;<br>To: hi@tide.example", FOOTER),
    ],
)
def test_the_masthead_and_the_footer_go_in_any_language(top, bottom):
    assert lines(f"<div>{top}</div>{FIRST}{SECOND}<div>{bottom}</div>") == PROSE


@pytest.mark.parametrize(
    "advert",
    [
        f"<div><p>ANZEIGE</p><p>{PITCH}</p><p>{LINK('Buy')}</p></div>",
        f"<div><div><h3>Together with Ropeworks</h3><h2>Hold fast</h2></div><p>{PITCH}</p></div>",
        f"<div><p>{PITCH}</p><p>Ropeworks <span>sponsor</span></p></div>",
        f"<div><b>{LINK('Rope that lasts (Sponsor)')}</b><br>{PITCH}</div>",
        f"<h3>Sponsored</h3><p>{PITCH}</p>",
        f"<p>Sponsored by Ropeworks</p><p>Try Ropeworks today. {PITCH}</p>",
        "<p>Sponsored by Ropeworks</p>",
        f"<p>Thanks for reading Tide Tables! {LINK('Subscribe for free')} to get new posts.</p>",
    ],
)
def test_an_advert_goes_and_the_text_around_it_stays(advert):
    assert lines(FIRST + advert + SECOND + FOOTER) == PROSE


@pytest.mark.parametrize(
    "line",
    [
        f"Boat owners can {LINK('opt out')} of the new radio scheme until June, the harbour master said.",
        "The new lighthouse is powered by the tide, and its privacy policy was published by the board.",
        f"You can {LINK('read the whole survey online')}, though it runs to ninety pages of soundings.",
        "A message from our harbour master",
        "Forty people asked how to unsubscribe from the mooring list, and the clerk could tell none of them.",
    ],
)
def test_prose_that_only_sounds_like_chrome_stays_even_at_the_end(line):
    assert len(lines(f"{FIRST}{SECOND}<p>{line}</p>{FOOTER}")) == len(PROSE) + 1


def test_a_letter_of_one_line_keeps_it():
    assert lines(f"<p>{LINK('View in browser')}</p><p>No ferry today.</p>{FOOTER}") == ["No ferry today."]


def test_plain_text_is_unwrapped_and_loses_its_chrome_and_personal_addresses():
    raw = mail(
        plain="""View this post on the web at https://tide.example/p/harbour-notes?token=abc

The harbour board voted today to dredge the main channel, which
has silted up since the gale [ https://t.example/r/Zk3Qx9Lm2Vb7 ] of
2024. The plan is at https://harbour.example/plan for all to read, and
work begins in March.

Unsubscribe: https://tide.example/leave?u=Zk3Qx9Lm2Vb7
"""
    )
    assert entry(raw).url == "https://tide.example/p/harbour-notes"
    assert read_fragment(entry(raw).content).text == (
        f"{PROSE[0]} The plan is at https://harbour.example/plan for all to read, and work begins in March."
    )


@pytest.mark.parametrize("address", ["https://t.example/r/Zk3Qx9Lm2Vb7", "tide.example/you?key=Zk3Qx9Lm2Vb7"])
@pytest.mark.parametrize("tag", ["p", "pre"])
def test_an_address_that_names_the_reader_is_in_no_text(tag, address):
    assert "Zk3Q" not in entry(mail(f"{FIRST}<{tag}>Go to {address} now.</{tag}>{SECOND}")).content


def test_the_plain_part_stands_in_for_html_that_is_all_pictures():
    assert (
        lines('<img src="https://tide.example/1.png" alt="A poster of the fair">', "\n\n".join(PROSE))
        == PROSE
    )


def test_an_entry_keeps_its_structure_and_only_public_links_and_no_picture():
    plan = '<a href="https://harbour.example/plan?utm_source=tide">plan</a>'
    html = f"<h2>A &amp; &lt;b&gt;</h2><ol><li><b>High</b> at {LINK('six')}, by the {plan}</ol><img src=x>"
    assert entry(mail(html + FIRST)).content.startswith(
        "<h2>A &amp; &lt;b&gt;</h2>\n<ol><li><b>High</b> at six, by the "
        '<a href="https://harbour.example/plan">plan</a>'
    )
    assert "<img" not in entry(mail(html + FIRST)).content


HEADLINES = [f"Night trains return to the {side} coast" for side in ("north", "south", "east", "west")]
LEADING_TO = {
    "https://r.example/L0/https:%2F%2Fnews.example%2Fa%3Futm_source=tide/1/Zk3Q": "https://news.example/a",
    "https://news.example/b?token=Zk3Qx9": "https://news.example/b",
    "https://news.example/item?id=7": "https://news.example/item?id=7",
    "https://click.tide.example/c/Zk3Qx9": "https://click.tide.example/c/Zk3Qx9",
}


@pytest.mark.parametrize(
    "form",
    ['<p><a href="{}"><b>{} (4 minute read)</b></a><br>{}</p>', '<ul><li><a href="{}">{}</a> — {}</ul>'],
)
def test_a_letter_of_links_keeps_its_headlines_and_where_they_lead(form):
    button = f"<p>{LINK('Have a look at the whole story')}</p>"
    read = entry(mail(button.join(map(form.format, LEADING_TO, HEADLINES, PROSE)), subject=HEADLINES[0]))
    document = read_fragment(read.content).document
    assert document.linked_headlines == dict(zip(HEADLINES, LEADING_TO.values(), strict=True))
    assert (read.url, set(PROSE) <= set(document.text.splitlines())) == (None, True)


def test_an_essay_with_a_few_links_at_its_end_is_no_letter_of_links():
    further = "".join(f"<p>{LINK(each)}</p>" for each in HEADLINES)
    assert "href" not in entry(mail((FIRST + SECOND) * 9 + further)).content


def test_pleas_to_subscribe_are_no_text_and_what_follows_a_paywall_goes():
    plea = "<p>Tides is a reader-supported publication. Consider becoming a paid subscriber.</p>"
    wall = "<h2>Keep reading with a 7-day free trial</h2><p>A subscription gets you the whole archive.</p>"
    assert lines(FIRST + plea + SECOND + wall + FOOTER) == PROSE
    assert "paywall" not in entry(mail(f"<p>This post is for paid subscribers.</p>{FIRST}{SECOND}")).content


@pytest.mark.parametrize(
    ("header", "name"),
    [
        (b'"Lund, Ada \\"Skip\\"" <ada@tide.example>', 'Lund, Ada "Skip"'),
        (b"Tides: the weekly, by Ada <ada@tide.example>", "Tides: the weekly, by Ada"),
        (b"=?iso-8859-1?Q?M=F6we?= =?utf-8?B?8J+Mig==?= <m@tide.example>", "Möwe🌊"),
        ("Möwe <m@tide.example>".encode(), "Möwe"),
        (b"ada@tide.example (Ada)", "Ada"),
        (b"<ada@tide.example>", "ada@tide.example"),
    ],
)
def test_the_outlet_is_the_name_in_the_from_line(header, name):
    assert entry(b"From: " + header + b"\nSubject: Hi\n\nText.").outlet == name


@pytest.mark.parametrize(
    ("link", "kept"),
    [
        ("https://tide.example/p/dredging?token=Zk3Qx9&r=ab12#x", "https://tide.example/p/dredging"),
        ("https://tide.example/issues/42?subscriber=7", "https://tide.example/issues/42"),
        (
            "https://tide.example/ada/why-we-dredge-79632ecb",
            "https://tide.example/ada/why-we-dredge-79632ecb",
        ),
        (
            "https://mailchi.mp/a1b2c3d4e5f6/harbour-notes?e=9f8e7d",
            "https://mailchi.mp/a1b2c3d4e5f6/harbour-notes",
        ),
        ("https://us1.campaign-archive.com/?e=9f&u=a1&id=b2", "https://us1.campaign-archive.com/?u=a1&id=b2"),
        (
            "https://r.example/L0/https:%2F%2Ftide.example%2Fissue-42%3Fu=7/1/Zk3Q",
            "https://tide.example/issue-42",
        ),
        ("https://click.tide.example/harbour-notes", None),
        ("https://tide.example/ss/c/harbour-notes", None),
        ("https://tide.example/m/Zk3Qx9Lm2Vb7/harbour-notes", None),
        ("https://tide.example/emails/0b9c2f1e-77aa-4c1d-9e3b-5a6f7c8d9e0f", None),
        ("https://tide.example/unsubscribe/harbour-notes", None),
        ("https://tide.example/abmelden/issues/42", None),
        ("https://tide.example/magic-link/harbour-notes", None),
        ("https://tide.example/view-in-browser?id=42&u=7", None),
        ("https://tide.example/html_mail.jsp?p=42", None),
        ("https://tide.example/ada@example.org/harbour-notes", None),
        ("https://ada:secret@tide.example/harbour-notes", None),
        ("https://tide.example/latest", None),
        ("javascript:alert(1)//harbour-notes", None),
    ],
)
def test_a_web_version_is_linked_only_by_an_address_that_names_no_reader(link, kept):
    assert web_version([link], "Harbour notes") == kept


def test_the_web_version_is_found_by_header_label_or_title_and_no_other_link_is_taken():
    own = "https://tide.example/p/harbour-notes"
    assert entry(mail(FIRST, List_Post=f"<{own}>")).url == entry(mail(FIRST, X_Newsletter=own)).url == own
    assert (
        entry(mail(f'<p>To view this in your browser, <a href="{own}">click here</a></p>{FIRST}')).url == own
    )
    assert entry(mail(f'<h1><a href="{own}">Harbour notes</a></h1>{FIRST}')).url == own
    assert entry(mail(f'<p><a href="{own}">Something else</a></p>{FIRST}')).url is None


def test_a_letter_of_links_is_not_taken_for_the_one_that_gives_it_its_subject():
    titles = ["Harbour notes", "Night trains return to the coast"]
    cards = (
        f'<h3><a href="https://news.example/p/story-{n}">{each}</a></h3>{FIRST}'
        for n, each in enumerate(titles)
    )
    assert entry(mail("".join(cards))).url is None


@pytest.mark.parametrize(
    ("subject", "html", "headers"),
    [
        ("Kirjaudu sisään", "Koodisi on 482913, ja se on voimassa kymmenen minuuttia.", {}),
        ("Zaloguj się", "<p>Twój kod</p><h1>4829</h1>", {}),
        ("ログイン", "コードは482913です", {}),
        ("Välkommen", "<p>Ditt tillfälliga lösenord: xK9mP2qL</p>", {}),
        ("Hoş geldin", '<a href="https://tide.example/auth/magic-link?t=Zk3Qx9Lm2Vb7">Giriş yap</a>', {}),
        ("Kvittering", "<p>Ett år 80,00 kr</p><p>Totalt 80,00 kr</p>", {}),
        ("Reset your password", f"<p>Somebody asked for a new one. {LINK('Choose it')}</p>", {}),
        ("482913 on koodisi", "<h1>482913</h1>", {"List_Unsubscribe": "<mailto:leave@tide.example>"}),
        ("Your receipt from Tide Tables", f"<p>No. #2291</p><p>Paid $8.00</p>{FOOTER}", {}),
        ("Your invoice", f"<p>One year €80.00</p><p>Total €80.00</p>{(FIRST + SECOND) * 4}", {}),
    ],
)
def test_codes_passwords_and_receipts_are_no_letters_in_any_language(subject, html, headers):
    assert read_letter(mail(html, subject=subject, **headers), NOW) is None


@pytest.mark.parametrize(
    ("subject", "html"),
    [
        ("Reset your password, says the harbour board", FIRST + FOOTER),
        ("Your order is late, and here is why", (FIRST + SECOND) * 4),
        ("Issue #1042", f"<p>1042</p>{FIRST}{FOOTER}"),
        ("Market day", f"<p>Cod £4.50</p><p>Hake £4.50</p>{FOOTER}"),
        (
            "Council confirms the wall",
            "<h2>2027</h2><p>It costs £250000, or 120000 days. Ring 01632 960123.</p>",
        ),
        (
            "A sale",
            f'<p>Theme: COVID-19</p><a href="https://tide.example/board-confirms-plan/all-the-news">{PITCH}</a>',
        ),
    ],
)
def test_a_letter_that_only_looks_like_account_mail_is_kept(subject, html):
    assert entry(mail(html, subject=subject)).title == subject


@pytest.mark.parametrize(
    ("subject", "top"),
    [
        (
            "Fwd: Fog",
            "<p>For you!</p>-- Forwarded message --<br>From: Quay &lt;q@quay.example&gt;<br>Subject: Fog",
        ),
        ("WG: Fog", "<hr><b>Von:</b> Quay [mailto:q@quay.example]<br><b>An:</b> a@b.example<br>Betreff: Fog"),
        ("Fw: Fog", "<table><tr><th>Sujet :<td>Fog<tr><th>De :<td>Quay &lt;q@quay.example&gt;</table>"),
    ],
)
def test_a_forwarded_letter_stands_under_its_own_sender_and_subject(subject, top):
    read = entry(mail(top + FIRST, subject=subject))
    assert (read.title, read.author, read_fragment(read.content).text.splitlines()) == (
        "Fog",
        "Quay",
        PROSE[:2],
    )


def test_so_does_one_that_is_forwarded_as_an_attachment():
    outer = message_from_bytes(
        mail(plain="See this.", subject="Fwd: Harbour notes", sender="me@example.org"), policy=default
    )
    outer.add_attachment(message_from_bytes(mail(FIRST), policy=default))
    read = entry(outer.as_bytes())
    assert (read.title, read.author, PROSE[0] in read.content) == ("Harbour notes", "Tide Tables", True)


def test_a_list_of_particulars_is_no_forwarding():
    assert entry(mail(f"Contact: ada@quay.example<br>Place: The quay{FIRST}")).author == "Tide Tables"


def test_all_inline_parts_are_read_in_turn_and_no_attachment():
    message = message_from_bytes(mail(FIRST, "Open this in a browser."), policy=default)
    message.add_attachment(b"GIF89a", "image", "gif", disposition="inline")
    message.add_attachment("\n\n".join(PROSE[2:]), disposition="inline")
    message.add_attachment(PITCH, filename="terms.txt")
    assert read_fragment(entry(message.as_bytes()).content).text.splitlines() == PROSE


def test_our_own_mails_and_bounces_are_skipped_but_no_other_digest():
    ours = message.build(message.test_letter(NOW), "digest@example.org", "me@example.org")
    assert read_letter(ours, NOW) is None
    assert read_letter(ours.replace(b"Message-ID: <", b"Message-ID: <provider-"), NOW) is None
    assert read_letter(b"From: daemon@example.org\nContent-Type: multipart/report\n\nLost.", NOW) is None
    assert read_letter(mail(FIRST, List_Id="<weekly.digest.tide.example>"), NOW)


def test_line_ends_and_a_byte_order_mark_make_no_difference():
    raw = mail(FIRST + SECOND + FOOTER, Date="Mon, 04 Jan 2027 08:00:00 +0100")
    assert read_letter(b"\xef\xbb\xbf" + raw.replace(b"\n", b"\r\n"), NOW) == read_letter(raw, NOW)


@settings(max_examples=150)
@given(
    st.lists(
        st.tuples(st.integers(0, 900), st.binary(max_size=8) | st.sampled_from([b"=?x?q?", b"\n\n", b"\0"]))
    )
)
def test_a_damaged_mail_gives_clean_text_or_nothing(damage):
    raw = mail(FIRST + FOOTER, PROSE[0], subject="Möwen", Date="Mon, 04 Jan 2027 08:00:00 +0100")
    for position, scrap in damage:
        raw = raw[:position] + scrap + raw[position + 2 :]
    if letter := read_letter(raw, NOW):
        text = letter.entry.title + (letter.entry.author or "") + letter.entry.content
        assert "\0" not in text.encode().decode()
