"""From a document to its summary, whatever the method."""

from collections.abc import Set
from dataclasses import replace

from digest.model.document import Document, Recipe, Summary
from digest.summarizers.registry import load
from digest.summarizers.split_text import MOST_ITEMS, SplitText, split, wanted
from digest.text.length import word_count

_JUDGED = ("gist", "news")
_NOTES_FAVOUR = 2
_FEWEST_WORDS = 8
_CHATTER = 0.15
"""Speech that is less likely than this to be of use comes last, whatever the method."""


def summarize(
    document: Document,
    recipe: Recipe,
    *,
    language: str | None = None,
    avoid: Set[str] = frozenset(),
    topics: bool = True,
    teaser: str = "",
) -> Summary:
    """The document's best sentences in their order, none of them holding a fragment in `avoid`.

    The judge may open with the `teaser`. A transcript's is the episode's notes, which may tell it alone.
    """
    from digest.summarizers.topics.ranking import find_topics

    text, method = split(document, language, avoid), recipe.method.lower()
    if method == "gist" and not recipe.ratio and (headlines := tuple(document.linked_headlines)):
        told = headlines[: recipe.sentences or MOST_ITEMS]
        summary = Summary(
            told, (1,) * len(told), (), text.language, told[0], len(headlines) - len(told), 1, 1
        )
    elif method in _JUDGED and word_count(teaser) >= _FEWEST_WORDS:
        notes = split(Document(teaser, document.title), text.language, avoid)
        if text.is_speech:
            summary = surer(abridged(text, recipe), abridged(notes, recipe), _NOTES_FAVOUR)
        else:
            summary = abridged(text := text.under_standfirst(notes), recipe)
    else:
        summary = abridged(text, recipe)
    return replace(summary, topics=find_topics(text, summary.sentences)) if topics else summary


def abridged(text: SplitText, recipe: Recipe) -> Summary:
    """The summary without topics. The earlier sentence wins a tie."""
    method = load(recipe.method)
    given = method(text, recipe) if text.units else ()
    if isinstance(given, Summary):
        return given
    # Rounding keeps the order of a sum from breaking a tie.
    scores = {index: round(float(score), 9) for index, score in enumerate(given) if score is not None}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    if text.is_speech:
        from digest.summarizers.judge.chances import judged

        ranked.sort(key=list(judged(text).following < _CHATTER).__getitem__)
    ranked = ranked[: wanted(recipe, len(text.sentences))]
    picked = {text.sentences[index]: scores[index] for index in sorted(ranked)}
    return Summary(
        tuple(picked), tuple(picked.values()), (), text.language, text.sentences[ranked[0]] if ranked else ""
    )


def preload() -> None:
    """Do the loading that a first summary would, so that forked processes share it."""
    summarize(
        Document("The ferry to Elm Island sails again. Its crew mended the engine.", "Ferry sails"), Recipe()
    )


def surer(summary: Summary, rival: Summary, favour: float = 1) -> Summary:
    return rival if favour * (rival.sureness or 0) > (summary.sureness or 0) else summary
