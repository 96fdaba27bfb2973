"""Splitting, stemming and language detection. The samples are fiction."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.text.language import detect
from digest.text.sentences import LONGEST, fragments, sentences
from digest.text.words import terms, words

seeded = settings(derandomize=True, database=None, deadline=None)
prose = st.text(
    st.sampled_from("aB 1.!?\"'()«»\n。「」中と।\u0301\xa0") | st.characters(codec="utf-8"), max_size=80
)


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["Dr. Ames came at 5 p.m. Monday.", "It cost $3.5m."]),
        ("en", ["They left the U.S.", "The ferry stayed."]),
        ("en", ['She said: "It is done. We go home."', "Nobody moved."]),
        ("en", ["Call Ferry.Sail() or run ./sail.py at dawn.", "ElmPOST.Net tells why."]),
        ("de", ["Der 1. FC Ulmen gewann am 3. Mai.", "Alle feierten."]),
        ("fr", ["Le maire a reçu M. Orme hier.", "Il pleuvait."]),
        ("en", ["Orme et al. [12] agree with Lind et al. (2029).", "See Vol. 12, ch. 4 and Eq. (3)."]),
        ("en", ["It took approx. 30 men from Ft. Elm.", "It was so.[1]", "30 more came."]),
        ("en", ["2. Mend the sail.", "He counted to 3.", "Then he left."]),
        ("ru", ["Школа им. Орлова, т.е. Лицей, стоит 5 млн. рублей.", "Её дали им.", "Они рады."]),
        ("pl", ["Byli tam m.in. Anna i Jan.", "Padało."]),
        ("hi", ["नाव आ गई।", "लोग खुश हैं।"]),
    ],
)
def test_sentences_end_where_a_reader_ends_them(language, expected):
    assert sentences(" ".join(expected), language) == expected


def test_a_japanese_quotation_stays_with_its_verb():
    assert sentences("船長は「行く。」と言った。雨だった。", "ja") == [
        "船長は「行く。」と言った。",
        "雨だった。",
    ]


@pytest.mark.parametrize("unit", ["word ", "中", "a, b "])
def test_text_without_stops_is_cut_into_bounded_pieces(unit):
    found = sentences(unit * 20_000, "en")
    assert max(map(len, found)) <= LONGEST
    assert "".join(found).replace(" ", "") == (unit * 20_000).replace(" ", "")


@seeded
@given(prose, st.sampled_from(["en", "de", "ja", "hi", "und"]))
def test_sentences_are_verbatim_and_lose_nothing(text, language):
    found = sentences(text, language)
    assert all(sentence in text for sentence in found)
    assert "".join("".join(found).split()) == "".join(text.split())


@pytest.mark.parametrize(
    ("before", "plug"),
    [
        ('He said "the ferry sails again." ', "Join the Elm Post supporters club today!"),
        ("渡轮今天恢复航行。", "欢迎关注榆树日报。"),
        ("नाव आज फिर चली। ", "हमारे अख़बार के सदस्य बनिए।"),
    ],
)
def test_a_sentence_has_the_same_fragments_alone_and_in_a_text(before, plug):
    assert set() < fragments(plug) <= fragments(before + plug)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It's 5 o'clock", ["It", "s", "5", "o", "clock"]),
        ("हिन्दी भाषा।", ["हिन्दी", "भाषा"]),
        ("كَتَبَ، الوَلَدُ", ["كَتَبَ", "الوَلَدُ"]),
        ("东京港 ABC", ["东京", "京港", "ABC"]),
        ("港のフェリーX", ["港", "の", "フェリー", "X"]),
    ],
)
def test_words_in_every_script(text, expected):
    assert words(text) == expected


@seeded
@given(st.text(st.characters(codec="ascii")))
def test_the_quick_path_for_ascii_agrees_with_the_general_one(text):
    assert [*words(text), "é"] == words(text + " é")


def test_a_word_that_is_all_ending_gives_no_term():
    assert terms("gemi'leri", "tr") == terms("gemi", "tr")


def test_the_subjects_of_news_are_not_stop_words():
    assert terms("The UK bill on AI and the fires", "en") == ["uk", "bill", "ai", "fire"]
    assert len(terms("война и Россия", "ru")) == 2


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [("de", "Häuser", "Haus"), ("fr", "cafe\u0301s", "café"), ("bg", "правителството", "правителства")],
)
def test_forms_of_a_word_share_a_term(language, one, other):
    assert terms(one, language) == terms(other, language) != []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("המעבורת לאי חזרה לפעול הבוקר אחרי תיקון ארוך של המנוע", "he"),
        ("開往榆樹島的渡輪在引擎修復後，今天恢復航行，居民們都很高興。", "zh"),
        ("The ferry\x00 to the island\ud800 sails again after its\ufdd0 engine was mended.", "en"),
        ("Gaming Mice Under Test", "en"),
        ("Add export to CSV", "en"),
        ("Der Hafen ist wieder offen", "de"),
        ("Ich bin mit der Fähre zur Insel gefahren, und das ist auch im Winter nicht schwer.", "de"),
        ("Prom zabrał ich na wyspę, a kapitan pokazał im nowy silnik.", "pl"),
        ("", "und"),
        ("12 34", "und"),
    ],
)
def test_languages_have_current_codes(text, code):
    assert detect(text) == code


@seeded
@given(st.text(st.characters()))
def test_detection_takes_any_text(text):
    assert 2 <= len(detect(text)) <= 3


def test_a_quotation_mark_stays_with_the_sentence_that_it_opens():
    text = "“It feels good to sail again,” he said, smiling. “We waited six weeks.”"
    assert sentences(text, "en")[-1] == "“We waited six weeks.”"
