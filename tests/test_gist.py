"""What the default method gives for each kind of writing. The samples are fiction."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.markup.fragment import read_fragment
from digest.model.document import Document, LineRole, Recipe
from digest.summarizers import summarize
from digest.summarizers.split_text import split
from digest.text.sentences import fragments

KETTLES = [f"{make} Kettle" for make in ("Arno", "Brisk", "Calder", "Dunmore", "Elvin", "Fenn", "Garnet")]
KETTLES += ["Hollis Kettle", "Isca Kettle", "Juniper Kettle"]
CLAIM = "Small towns should run their own ferries because private owners drop the winter sailings."
ESSAY = [
    "I had a cup of coffee on the quay last week and watched the gulls for a while.",
    "It made me think, as I so often do when I have nothing better to do.",
    CLAIM,
    "Private owners lose money on winter sailings, so they cut ferries when islanders need them most.",
    "My uncle once kept a goat that ate my hat.",
    "Towns that own ferries, such as Elmton, pay for winter sailings with 20% of the summer fares.",
]
REPORT = [
    "The ferry to Elm Island sailed again on Monday, six weeks after its engine failed in a storm.",
    "Repairs to the engine cost Elmton Council two million crowns.",
    "Mayor Ada Okafor promised a second ferry for the island by spring.",
]


def of_html(markup, title, recipe=None, **options):
    return summarize(replace(read_fragment(markup).document, title=title), recipe or Recipe(), **options)


def round_up(heading, names=KETTLES):
    parts = (
        f"{heading.format(number=number, name=name)}<p><b>Pros</b></p><p>The {name} boils a litre in "
        f"{len(name)} minutes, and its handle stayed cool through a whole month in our kitchen.</p>"
        for number, name in enumerate(names, 1)
    )
    opening = "<p>Nothing beats a cup of tea, and we boiled a great deal of water for it.</p>"
    return f"{opening}{''.join(parts)}<h2>Conclusion</h2><p>Any of them will make a good cup of tea.</p>"


@pytest.mark.parametrize(
    "heading",
    ["<h2>{name}</h2>", "<h3>{number}. {name}</h3>", "<p><b>{name}</b></p>", "<p>#{number}: {name}</p>"],
)
def test_a_list_gives_its_items_by_name_and_counts_the_rest(heading):
    summary = of_html(round_up(heading), "The 10 best kettles")
    assert (summary.sentences, summary.more_items) == (tuple(KETTLES[:8]), 2)
    assert summary.line.startswith("Arno Kettle; Brisk Kettle; ")
    assert str(summary).splitlines()[-2:] == ["- Hollis Kettle", "and 2 more"]


@pytest.mark.parametrize("marker", ["{}. ", "- "])
def test_a_list_in_plain_text_is_a_list(marker):
    text = "\n".join(marker.format(number) + name for number, name in enumerate(KETTLES, 1))
    summary = summarize(Document(text), Recipe())
    assert (summary.sentences, summary.more_items) == (tuple(KETTLES[:8]), 2)


def test_a_countdown_begins_with_its_winner():
    markup = round_up("<h2>{number}. {name}</h2>")
    for number, name in enumerate(KETTLES, 1):
        markup = markup.replace(f"<h2>{number}. {name}", f"<h2>{11 - number}. {name}")
    assert of_html(markup, "The 10 best kettles").sentences[0] == KETTLES[-1]


def test_a_length_that_the_user_sets_holds_for_a_list():
    markup, title = round_up("<h2>{name}</h2>"), "The 10 best kettles"
    cut = of_html(markup, title, Recipe(sentences=2))
    assert (cut.sentences, cut.more_items) == (tuple(KETTLES[:2]), 8)
    assert of_html(markup, title, Recipe(ratio=0.25)).more_items is None


def test_a_release_gives_what_changed_without_what_its_site_repeats():
    changes = ["Add tide tables to the timetable", "Fix a crash on leap days", "Drop the old fare format"]
    plug = "Star the project to support its authors"
    markup = "<h2>Changes</h2><ul>" + "".join(f"<li>{each}</li>" for each in [*changes, plug]) + "</ul>"
    summary = of_html(markup, "v3.1.0", avoid=fragments(plug))
    assert (list(summary.sentences), summary.more_items) == (changes, 0)


@pytest.mark.parametrize("title", ["v3.1.0", "Tide Tables 3.1"])
@pytest.mark.parametrize(
    "changes",
    [
        ("Add tide tables to the timetable", "Fix a crash on leap days"),
        ("Drop the old fare format", "Speed up the start"),
        ("Fixed the login on phones.", "Removed the map."),
    ],
)
def test_a_release_of_two_changes_gives_both(title, changes):
    assert of_html("<ul><li>{}</li><li>{}</li></ul>".format(*changes), title).sentences == changes


def test_an_essay_gives_its_claim_and_not_its_throat_clearing():
    summary = summarize(Document("\n".join(ESSAY), "Who should own the ferries?"), Recipe())
    assert summary.sentences[0] == CLAIM
    assert {*summary.sentences, summary.line} <= {CLAIM, ESSAY[3], ESSAY[5]}


@pytest.mark.parametrize(
    "flawed",
    [
        "In this post we explain why small towns should own ferries and keep the winter sailings.",
        "Whether you own ferries or live in small towns, winter sailings and summer fares matter.",
        "When this happens, small towns lose ferries, winter sailings and 30% of summer fares.",
        "He sold the ferries of three small towns and cut 30% of the winter sailings.",
        "This issue is sponsored by Tidewater, whose ferries serve small towns with winter sailings.",
        "My thanks to Tidewater, whose ferries serve small towns with winter sailings at summer fares.",
        "Use coupon FERRY to save 30% on winter sailings and summer fares of ferries in small towns.",
        "🎟 Small towns get ferries, winter sailings and 30% off summer fares at our Elmton show.",
        "A ferry for small towns, with winter sailings, summer fares, and a private owner.",
        "Should small towns own ferries and pay for the winter sailings with summer fares?",
    ],
)
def test_chatter_adverts_and_dangling_sentences_are_passed_over(flawed):
    text = "\n".join([*ESSAY[:5], flawed, ESSAY[5]])
    assert flawed not in summarize(Document(text, "Who should own the ferries?"), Recipe()).sentences


@pytest.mark.parametrize("markup", ["<h2>{name}</h2>", "<p><b>{name}</b></p>", "<ul><li>{name}</li></ul>"])
def test_the_outline_of_an_essay_is_no_list(markup):
    outline = ["Background", "The problem", "Some history", "Money", "My uncle", "What next"]
    parts = (f"{markup.format(name=name)}<p>{each}</p>" for name, each in zip(outline, ESSAY, strict=True))
    assert of_html("".join(parts), "Who should own the ferries?").more_items is None


def test_a_label_comes_with_its_sentence_while_there_is_room():
    steps = ["Descale: Boil vinegar once a month.", "Rinse: Two changes will do.", "Dry: Lift the lid."]
    items = (step.replace(" ", "</b> ", 1) for step in steps)
    markup = "<ol>" + "".join(f"<li><b>{item} Nothing more is needed.</li>" for item in items) + "</ol>"
    assert list(of_html(markup, "3 ways to care for a kettle").sentences) == steps
    wordy = markup.replace(". Nothing", ", and take your time over it" * 6 + ". Nothing")
    assert of_html(wordy, "3 ways to care for a kettle").sentences == ("Descale", "Rinse", "Dry")


@pytest.mark.parametrize(
    "greeting",
    [
        "Hello again, dear readers, from a wet and windy harbour!",
        "Many thanks to Tidewater for sponsoring us.",
    ],
)
def test_a_greeting_is_neither_the_line_nor_the_summary_of_a_short_post(greeting):
    summary = summarize(Document(f"{greeting}\n{CLAIM}", "Weekly notes"), Recipe())
    assert (summary.line, summary.sentences) == (CLAIM, (CLAIM,))


@pytest.mark.parametrize("opening", ["Our results show that", "This study finds that"])
def test_a_paper_keeps_the_sentence_that_states_its_finding(opening):
    finding = f"{opening} small towns which own ferries keep 30% more winter sailings than private owners."
    text = "\n".join([*ESSAY[:2], ESSAY[4], finding, ESSAY[3]])
    assert finding in summarize(Document(text, "Who should own the ferries?"), Recipe()).sentences


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["<p>", "<h2>", "<li>", "<ol><li>", "<p><b>", "<pre>", "<blockquote>"]),
            st.sampled_from(["", "1. ", "#2 ", "- "]),
            st.sampled_from([*ESSAY, *KETTLES, "?", "½", "中文。"])
            | st.text(st.characters(codec="utf-8"), max_size=5),
        ),
        max_size=12,
    )
)
def test_any_markup_gives_a_short_summary_in_its_own_words(parts):
    markup = "".join(map("".join, parts))
    text, summary = read_fragment(markup).text, of_html(markup, "3 best kettles")
    assert len(summary.sentences) <= (3 if summary.more_items is None else 8)
    assert all(each in text for each in summary.sentences)
    assert bool(summary.sentences) == bool(summary.line) == bool(text.strip())


def test_the_command_shows_a_list_as_a_list(world):
    notes = world.folder / "kettles.md"
    notes.write_text("# The 10 best kettles\n\n" + "".join(f"1. {name}\n" for name in KETTLES))
    assert "- Hollis Kettle\nand 2 more\n" in world.command("summarize", str(notes)).stdout


def test_the_verb_of_a_headline_is_in_no_topic():
    summary = summarize(
        Document("A fire gutted the grain mill overnight.", "Fire destroys grain mill"), Recipe()
    )
    assert set(summary.topics) == {"fire", "grain mill"}


def test_nobody_is_called_by_a_surname_before_being_introduced():
    stranger = "Okafor says that towns which own ferries keep winter sailings, and private owners drop them."
    met = "My neighbour Ada Okafor lent me a very large umbrella."
    document = Document("\n".join([*ESSAY[:2], met, *ESSAY[2:], stranger]), "Why towns should own ferries")
    assert stranger not in summarize(document, Recipe()).sentences


@pytest.mark.parametrize("title", ["Boiling water, part 10 of my diary", "Water 10.2 boils"])
def test_a_number_that_counts_nothing_promises_no_list(title):
    markup = round_up("<h2>{name}</h2>")
    assert of_html(markup, title).sureness < 0.75 <= of_html(markup, "10 ways to boil water").sureness


@pytest.mark.parametrize("between", ["\n", " "])
def test_a_report_with_as_many_sentences_as_its_headline_counts_is_no_list(between):
    summary = summarize(Document(between.join(REPORT), "Three crew mend the Elm Island ferry"), Recipe())
    assert (summary.more_items, summary.line) == (None, REPORT[0])


def test_stray_lines_are_no_list_for_being_as_many_as_the_injured():
    lines = ["Play audio", *REPORT, "Find Ben Lind on Mastodon", "Download our apps"]
    assert (
        summarize(Document("\n".join(lines), "3 hurt as Elm Island ferry returns"), Recipe()).line
        == REPORT[0]
    )


def test_the_chapter_marks_of_an_episode_are_not_its_summary():
    marks = "".join(f"<li>0{minute}:30 Winter ferries, part {minute}</li>" for minute in range(8))
    assert of_html(f"<p>{CLAIM}</p><ul>{marks}</ul>", "5 things about ferries").sentences == (CLAIM,)


def test_questions_below_a_list_are_none_of_its_items():
    names = [*KETTLES[:7], "Can a kettle boil milk?"]
    assert of_html(round_up("<h2>{name}</h2>", names), "The 8 best kettles").sentences == tuple(KETTLES[:7])


@pytest.mark.parametrize("count", [3, 4])
def test_a_short_list_that_the_title_counts_is_a_list(count):
    summary = of_html(round_up("<h2>{name}</h2>", KETTLES[:count]), f"The {count} best kettles")
    assert summary.sentences == tuple(KETTLES[:count])


def test_the_judge_is_surer_of_a_report_than_of_rambling():
    report = summarize(Document("\n".join(REPORT), "Elm Island ferry returns"), Recipe())
    rambling = summarize(Document("\n".join([*ESSAY[:2], ESSAY[4]]), "Thoughts"), Recipe())
    assert 0 < rambling.sureness < 0.5 < report.line_sureness <= 1
    assert report.sureness <= report.line_sureness
    assert summarize(Document(REPORT[0]), Recipe("frequency")).sureness is None


def test_sureness_is_stored_with_the_article(each_world):
    world, site = each_world, each_world.site()
    world.configure(site.feed(world.news(site, 1)))
    world.poll()
    (article,) = world.stored()
    assert 0 < article.sureness <= article.line_sureness <= 1


POST = "The Elm Island ferry returns today, and the council wasted two million crowns on its engine repairs."


@pytest.mark.parametrize(
    "quoted",
    [
        f"<blockquote>{POST}</blockquote>",
        f"<p>{POST}</p><p>— Ben Lind (@benlind) May 3, 2031</p>",
        f"<p>“{POST}”</p>",
        f"<p>“It is a scandal. {POST} Nobody asked us.</p>",
    ],
)
def test_a_quotation_is_not_printed_without_its_speaker(quoted):
    markup = quoted + "".join(f"<p>{each}</p>" for each in REPORT)
    assert POST not in str(of_html(markup, "Elm Island ferry returns"))


def test_a_post_that_only_quotes_names_whom():
    intro = "Ben Lind, writing for the Elmton Post:"
    summary = of_html(f"<p>{intro}</p><blockquote>{POST}</blockquote>", "Elm Island ferry returns")
    assert (summary.sentences, summary.line) == ((intro, POST), f"{intro} {POST}")


@pytest.mark.parametrize(
    ("title", "rest"),
    [
        ("Did the Elm Island ferry sink?", ["That is false.", *REPORT[1:]]),
        ("Fact check: the Elm Island ferry", [*REPORT[1:], "The claim that the ferry sank is false."]),
    ],
)
def test_a_claim_is_not_printed_without_its_verdict(title, rest):
    claim = "The Elm Island ferry sank on Monday with forty cars on board, according to a widely shared post."
    summary = summarize(Document("\n".join([claim, *rest]), title), Recipe())
    assert "false" in summary.line
    assert "false" in str(summary)


def test_the_publishers_line_leads_where_the_text_has_no_lead():
    document = Document("\n".join([*ESSAY[:2], ESSAY[4]]), "Who should own the ferries?")
    assert summarize(document, Recipe(), teaser=CLAIM).line == CLAIM
    for teaser in (CLAIM[:-9] + "…", "Subscribe today to read all our essays on ferries and more."):
        summary = summarize(document, Recipe(), teaser=teaser)
        assert set(summary.sentences) <= set(ESSAY)
        assert "essays" not in summary.topics


def test_an_episode_is_told_by_its_notes_unless_its_talk_is_surer():
    def told(said, notes):
        talk = Document("\n".join(said), "Elm Island ferry returns", (LineRole("speech"),) * len(said))
        return summarize(talk, Recipe(), teaser=notes).line

    notes = "Captain Ada Okafor tells how the Elm Island ferry got its new engine."
    assert told([*ESSAY[:2], "Yeah, so that was kind of it, you know."], notes) == notes
    assert told(REPORT, "Follow us on Mastodon, and please rate the show wherever you listen.") == REPORT[0]


@pytest.mark.parametrize(
    "aside",
    [
        "Hosted on Podhouse. See podhouse.example/privacy for more information.",
        "Tide Tables depends on its readers, so please become a paying subscriber.",
        "Thanks so much for listening, and see you all again on Friday.",
        "Sign up to our free newsletter for more ferry news from Elm Island.",
    ],
)
def test_a_sign_off_or_plea_is_in_no_summary(aside):
    for lines in ([REPORT[0], aside], [aside, REPORT[0]]):
        assert summarize(Document("\n".join(lines), "The ferry"), Recipe()).sentences == (REPORT[0],)


def test_news_keeps_to_the_opening():
    filler = [f"On day {number} I sat on the quay and watched the gulls." for number in range(20)]
    document = Document("\n".join([*filler, CLAIM]), "Small towns should own their ferries")
    assert CLAIM in summarize(document, Recipe(sentences=3)).sentences
    assert set(summarize(document, Recipe("news")).sentences) <= set(filler)


def long_essay(filler=300):
    return [
        *REPORT,
        *(f"On day {number} I sat on the quay and watched the gulls." for number in range(filler)),
    ]


def test_a_list_far_down_a_long_piece_keeps_all_its_items():
    opening = "".join(f"<p>{each}</p>" for each in long_essay()[3:])
    summary = of_html(opening + round_up("<h2>{name}</h2>"), "The 10 best kettles")
    assert (summary.sentences, summary.more_items) == (tuple(KETTLES[:8]), 2)


@pytest.mark.parametrize("between", ["\n", " "])
def test_the_judge_reads_the_opening_of_a_long_piece_and_a_sample_up_to_its_end(between):
    lines = long_essay()
    read = split(Document(between.join(lines))).core.sentences
    assert (list(read[:20]), read[-1]) == (lines[:20], lines[-1])
    assert 30 < len(read) < 40


@pytest.mark.parametrize(
    ("recipe", "count"), [(Recipe(sentences=8), 8), (Recipe(sentences=60), 60), (Recipe(ratio=0.5), 152)]
)
def test_a_long_piece_gives_any_length_that_is_set(recipe, count):
    assert (
        len(summarize(Document("\n".join(long_essay()), "Elm Island ferry returns"), recipe).sentences)
        == count
    )


CLAIMED = "The Elm Island ferry sank on Monday with forty cars on board, according to a widely shared post."


@pytest.mark.parametrize("caveat", ["That is false.", "— Ben Lind (@benlind) May 3, 2031."])
def test_a_claim_far_down_a_long_piece_is_read_with_what_follows_it(caveat):
    read = split(Document("\n".join([*long_essay(), f"{CLAIMED} {caveat}"]))).core.sentences
    assert read[-2:] == (CLAIMED, caveat)


def test_a_long_fact_check_is_told_by_its_verdict_wherever_that_stands():
    filler, verdict = long_essay(60)[3:], "The claim that the ferry sank is false."
    text = "\n".join([CLAIMED, *filler[:40], f"We asked the harbour. {verdict}", *filler[40:]])
    assert verdict in summarize(Document(text, "Fact check: the Elm Island ferry"), Recipe()).line
