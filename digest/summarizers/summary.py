"""From a document to its summary, whatever the method."""

from collections.abc import Iterable, Set
from dataclasses import replace

from digest.model.document import Document, Recipe, Summary
from digest.summarizers.registry import load
from digest.summarizers.split_text import SplitText, prepare, wanted
from digest.summarizers.spoken import without_chatter


def summarize(
    document: Document,
    recipe: Recipe,
    *,
    language: str | None = None,
    avoid: Set[str] = frozenset(),
    topics: bool = True,
) -> Summary:
    """The document's best sentences in their order, none of them holding a fragment in `avoid`."""
    from digest.summarizers.topics.ranking import find_topics

    text = prepare(without_chatter(document, recipe, avoid), language, avoid)
    summary = _abridged(text, recipe)
    return replace(summary, topics=find_topics(text, summary.sentences)) if topics else summary


def _abridged(text: SplitText, recipe: Recipe) -> Summary:
    if recipe.method.lower() == "gist" and text.sentences:
        from digest.summarizers.methods.gist import abridge

        return abridge(text, recipe)
    scores = best(text, recipe)
    line = text.sentences[max(scores, key=scores.__getitem__)] if scores else ""
    return Summary(
        tuple(text.sentences[index] for index in scores), tuple(scores.values()), (), text.language, line
    )


def best(text: SplitText, recipe: Recipe) -> dict[int, float]:
    """The scores of the winning sentences by their index, in order. The earlier one wins a tie."""
    method = load(recipe.method)
    given = method(text, replace(recipe, sentences=recipe.most_sentences)) if text.sentences else ()
    # Rounding keeps the order of a sum from breaking a tie.
    scores = {index: round(float(score), 9) for index, score in enumerate(given) if score is not None}
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    return {index: scores[index] for index in sorted(ranked[: wanted(recipe, len(text.sentences))])}


def preload(methods: Iterable[str] = (Recipe().method,)) -> None:
    """Do the loading that a first summary would, so that forked processes share it."""
    sample = Document("The ferry to Elm Island sails again. Its crew mended the engine.", "Ferry sails")
    for method in methods:
        summarize(sample, Recipe(method, sentences=1), language="en")
