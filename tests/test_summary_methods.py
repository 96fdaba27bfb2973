"""What every method promises, and each one's formula. The samples are fiction."""

import random
import subprocess
import sys
from collections import Counter
from importlib.util import find_spec
from math import log

import nltk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from digest.model.document import Document, Recipe
from digest.model.errors import MissingExtra, UsageError
from digest.summarizers import check, method_names, summarize
from digest.summarizers.together import summarize_together
from digest.text.sentences import fragments

LIGHT = ["gist", "news", "frequency", "graph", "tfidf", "textrank", "lead"]
needs_gensim = pytest.mark.skipif(not find_spec("gensim"), reason="needs the kmeans extra")
needs_spacy = pytest.mark.skipif(not find_spec("spacy"), reason="needs the spacy extra")
every_method = pytest.mark.parametrize(
    "method", [*LIGHT, pytest.param("kmeans", marks=needs_gensim), pytest.param("spacy", marks=needs_spacy)]
)
FERRY = [
    "The ferry to Elm Island sailed again on Monday after engine repairs.",
    "Islanders had waited six weeks for the ferry.",
    "Repairs to the engine cost the council two million crowns.",
    "Gulls followed the boat across the bay.",
    "The council plans a second ferry for the island.",
    "Tickets stay at their old price until spring.",
]


def run(text, method, language="en", **options):
    return summarize(Document(text), Recipe(method, **options), language=language, topics=False)


@every_method
def test_a_summary_is_repeatable_and_in_the_order_of_the_text(method):
    summary = run(" ".join(FERRY), method, sentences=3)
    assert list(summary.sentences) == [sentence for sentence in FERRY if sentence in summary.sentences]
    assert len(summary.sentences) == len(summary.scores) == 3
    assert summary == run(" ".join(FERRY), method.upper(), sentences=3)


@every_method
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("A teaser without a stop", ["A teaser without a stop"]),
        ("It is. So it was.", ["It is.", "So it was."]),
        ("Big news\nIt sails.", ["Big news", "It sails."]),
        ("The ferry sails. " * 9, ["The ferry sails."]),
        ("Read more", ["Read more"]),
    ],
)
def test_a_short_text_comes_back_whole(method, text, expected):
    assert list(run(text, method, sentences=3).sentences) == expected


@every_method
@pytest.mark.parametrize(("ratio", "count"), [(0.01, 1), (0.5, 3), (0.6, 4), (1, 6)])
def test_a_ratio_sets_the_length(method, ratio, count):
    assert len(run(" ".join(FERRY), method, ratio=ratio).sentences) == count


@every_method
def test_avoided_sentences_are_never_picked(method):
    def avoiding(text):
        document = Document("ELMTON (Wire) - " + " ".join(FERRY))
        return summarize(document, Recipe(method, 3), avoid=fragments(text), topics=False).sentences

    assert avoiding(" ".join(FERRY[:4])) == tuple(FERRY[4:])
    assert avoiding(" ".join(FERRY)) == ()


@pytest.mark.parametrize("method", LIGHT)
def test_a_book_is_summarized(method):
    draw = random.Random(0)
    vocabulary = [f"w{number}" for number in range(5000)]
    book = " ".join(f"The {' '.join(draw.choices(vocabulary, k=19))}." for _ in range(5000))
    assert len(run(book, method, ratio=0.1).sentences) == 500


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.sampled_from([*FERRY, "He left.", "By Ada Roth", "\n", "- ", '"', "中文。"]) | st.text(max_size=9)
    ),
    st.sampled_from(LIGHT),
    st.sampled_from([None, "en", "de", "zh", "ja", "tlh"]),
)
def test_any_text_gives_its_own_distinct_sentences(parts, method, language):
    text = " ".join(parts)
    found = summarize(Document(text, text[:30]), Recipe(method), language=language).sentences
    assert bool(found) == bool(text.strip())
    assert len(set(found)) == len(found) <= 3
    assert all(sentence in text for sentence in found)


def test_frequency_drops_words_at_the_cuts():
    text = "Fox fox owl. Fox fox owl elk. Yak."
    assert run(text, "frequency").scores == (0.5, 0.75, 0.25)
    assert run(text, "frequency", min_cut=0.25, max_cut=2).scores == (2.5, 2.5, 0)


def test_frequency_answers_when_the_cuts_drop_every_word():
    assert run("Fox. Owl elk yak. Cod.", "frequency", sentences=1).sentences == ("Owl elk yak.",)


def test_the_earlier_sentence_wins_a_tie():
    assert run("Fox owl. Elk yak. Cod eel.", "graph", sentences=2).sentences == ("Fox owl.", "Elk yak.")


def test_graph_divides_shared_words_by_the_mean_size():
    scores = run("Fox owl elk. Fox owl. Elk.", "graph").scores
    assert scores == pytest.approx([2 / 2.5 + 1 / 2, 2 / 2.5, 1 / 2])


def test_tfidf_counts_only_the_base_forms_of_nouns_and_verbs():
    scores = run("The 12 green boats sank. A boat quickly left.", "tfidf").scores
    assert scores == pytest.approx([log(2) / 5, log(2) / 4])


def test_textrank_prefers_the_sentence_that_links_the_others():
    scores = run("Fox owl. Elk yak. Fox elk.", "textrank").scores
    rim = (0.15 + 0.85 * 0.15 / 2) / (1 - 0.85**2)
    assert scores == pytest.approx([rim, rim, 3 - 2 * rim], abs=0.001)


@needs_gensim
def test_kmeans_takes_a_sentence_from_each_subject():
    text = "Ferry engine port. Ferry engine bay. Ferry engine crew. Apple harvest cider. Apple harvest farm."
    assert [sentence.split()[0] for sentence in run(text, "kmeans", sentences=2).sentences] == [
        "Ferry",
        "Apple",
    ]


@needs_spacy
def test_spacy_ignores_citation_marks():
    summary = run("Ferries float.[1]\nFerries float.[2]\nOwls hoot loudly.", "spacy")
    assert summary.sentences == ("Ferries float.[1]", "Owls hoot loudly.")
    assert summary.scores == (2, 3)


@needs_spacy
def test_spacy_names_a_missing_model_and_takes_any_language():
    with pytest.raises(UsageError, match='no model "absent"'):
        run(FERRY[0], "spacy", spacy_model="absent")
    assert run(FERRY[0], "spacy", language="und").sentences == (FERRY[0],)


def test_an_unknown_method_suggests_the_nearest():
    with pytest.raises(UsageError, match='Did you mean "textrank"'):
        check(Recipe("text-rank"))


def test_a_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "gensim", None)
    with pytest.raises(MissingExtra, match=r"\[kmeans\]"):
        check(Recipe("KMeans"))


def test_another_package_can_add_a_method(tmp_path, monkeypatch):
    (tmp_path / "last_method.py").write_text("def score(text, recipe): return range(len(text.sentences))")
    (tmp_path / "last-1.dist-info").mkdir()
    (tmp_path / "last-1.dist-info/entry_points.txt").write_text(
        "[digest.summarizers]\nLast = last_method:score\nbroken = last_method:absent"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert "last" in method_names()
    assert run(" ".join(FERRY), "last", sentences=1).sentences == (FERRY[-1],)
    with pytest.raises(UsageError, match="does not load"):
        run(FERRY[0], "broken")


@pytest.mark.parametrize("method", ["gist", "frequency", "graph", "tfidf", "textrank"])
def test_nltk_splits_the_words_that_are_scored(method, monkeypatch):
    before = run(" ".join(FERRY), method).scores
    tokenize = nltk.RegexpTokenizer.tokenize
    monkeypatch.setattr(nltk.RegexpTokenizer, "tokenize", lambda self, text: tokenize(self, text)[::2])
    assert run(" ".join(FERRY), method).scores != before


@pytest.mark.parametrize("method", ["gist", "frequency", "tfidf"])
def test_nltk_counts_the_words_that_are_scored(method, monkeypatch):
    before = run(" ".join(FERRY), method).scores
    monkeypatch.setattr(nltk.FreqDist, "update", lambda self, words: Counter.update(self, set(words)))
    assert run(" ".join(FERRY), method).scores != before


def test_nltks_chunker_finds_the_topics(monkeypatch):
    assert "Elm Island" in summarize(Document(FERRY[0]), Recipe()).topics
    only = nltk.Tree("S", [nltk.Tree("NP", [("engine", "N")])])
    monkeypatch.setattr(nltk.RegexpChunkParser, "parse", lambda self, tagged: only)
    assert summarize(Document(FERRY[0]), Recipe()).topics == ("engine",)


def test_nltk_is_loaded_for_the_workers_and_not_to_check_a_config():
    program = """
import sys
import digest.cli, digest.daemon.service
from digest.model.document import Recipe
from digest.summarizers import check, method_names, preload
check(Recipe()), method_names()
assert "nltk" not in sys.modules
preload()
assert "nltk" in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)


@pytest.mark.parametrize("method", LIGHT)
def test_several_sources_give_one_summary_without_near_repeats(method):
    again = "After engine repairs, the Elm Island ferry sailed again on Monday morning."
    documents = [Document(" ".join(FERRY[:2])), Document(""), Document(f"{again} {FERRY[1]} {FERRY[2]}")]
    found = summarize_together(documents, Recipe(method, sentences=4)).sentences
    assert len(found) == 3
    assert set(found) - {FERRY[0], again} == set(FERRY[1:3])


def test_no_sources_give_an_empty_summary():
    assert summarize_together([Document("")], Recipe()).sentences == ()
