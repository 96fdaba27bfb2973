"""Why an article stands where it does, in words."""

from collections.abc import Iterator, Mapping
from math import prod

from digest.model.placement import Factor, Merger, Muting, Standing
from digest.text.clean import counted

_FACTORS = {
    "weight": "feed weight {value:g}",
    "boost": "boost {value:g} ({rules})",
    "points": "votes {value:.2f} ({count:,} points on {outlet}, where {usual:,} are usual)",
    "comments": "votes {value:.2f} ({count:,} comments on {outlet}, where {usual:,} are usual)",
    "junk": "worth {value:.2f}",
    "subject": "subject {value:.2f} ({stories} stories from {sources} sources)",
    "substance": "substance {value:.2f} (words: {words:,})",
    "kind": "kind {value:g} ({kind})",
    "rarity": "rarity {value:.2f} (its feed's articles in four weeks: {articles:,})",
    "liked": "taste {value:.2f} (for it)",
    "disliked": "taste {value:.2f} (against it)",
    "offshoot": "{value:g} for being close to a larger story",
    "turn": "turn {value:.2f} (number {turn} of its outlet)",
}
_PLACES = {
    "top": "Story {number} is a top story.",
    "section": "Story {number} has a summary.",
    "brief": "Story {number} is a brief.",
    "headline": "Story {number} is a headline.",
}
_CAUSES = {
    "earned": "",
    "followed": "You follow its story.",
    "minutes": "Stories that stand higher or take their section's turn used up minutes = {figure:g}.",
    "bytes": "The mail had reached the size at which Gmail clips it.",
    "max_stories": "The edition's max_stories = {figure} left no summary for it.",
    "places": "Its section's stories = {figure} left no summary for it.",
    "unsure": "A story that can be told better took its place with a summary (sureness {figure:.0%}).",
    "subject": "It is gathered under article {figure}, the newest development of its subject.",
    "junk": "It reads like a deal, a plug or housekeeping. A like or a boost would let it in.",
    "release": "A project's releases are told in one line.",
    "no_text": "It has no text to summarize.",
    "stale": "It adds nothing to a story in a recent digest.",
    # Digests of version 2.0 have these.
    "quiet_outlet": "It took one of the places that were kept for the essays of quiet outlets.",
    "everyone": "So many outlets covered it that it was told whatever your taste.",
    "unexpected": "It took a place that stayed open for what your taste said little about.",
    "no_room": "Other stories took the places with a summary that its section had room for.",
    "same_event": "Two stories close to the same event had a summary already.",
    "light": "Posts, comics, show notes and stubs got a summary only when all other stories had one.",
}
_MERGERS = {
    "copy": "A copy of article {lead}, {similarity:.0%} similar.",
    "event": "Merged with article {lead}, {similarity:.0%} similar.",
    "project": "A release of the same project as article {lead}.",
}
_EXAMPLES = {
    True: "It resembles what you liked or saved: {examples}.",
    False: "It resembles what you disliked: {examples}.",
}
_FORGOTTEN = "It resembles articles whose like, dislike or saving you have since taken back."
_MUTINGS = {
    "config": 'Muted by the rule "{rule}".',
    "edition": 'Muted by the rule "{rule}" of the edition {owner}.',
    "feed": 'Muted by the rule "{rule}" of the feed {owner}.',
}


def in_words(
    reason: Muting | Standing | str, story: int | None = None, titles: Mapping[int, str] | None = None
) -> str:
    """`story` is the index of the article's story. Version 1.0 stored sentences, which stay as they are.

    `titles` are those of the `examples` that the reader still stands by.
    """
    if isinstance(reason, str):
        return reason
    if isinstance(reason, Muting):
        return _MUTINGS[reason.scope].format(rule=reason.rule, owner=reason.owner)
    score = prod(factor.value for factor in reason.factors)
    sentences = (
        _role(reason.merger, reason.articles),
        _PLACES[reason.place].format(number=(story or 0) + 1),
        "It is an update." if reason.update and reason.cause != "stale" else "",
        _CAUSES[reason.cause].format_map(reason.facts),
        "" if reason.in_mail else "This article is in the whole digest, but not in the mail.",
        *_resemblance(reason, titles or {}),
        _number(**reason.facts) if reason.facts and reason.cause != "subject" else "",
        f"Score {score:.2f} = {' × '.join(map(_factor, reason.factors))}.",
    )
    return " ".join(filter(None, sentences))


def examples(reason: Muting | Standing | str) -> list[int]:
    """The liked or disliked articles that had most to do with a story's place."""
    factors = reason.factors if isinstance(reason, Standing) else ()
    return [id_ for factor in factors for id_ in factor.facts.get("examples", ())]


def _resemblance(standing: Standing, titles: Mapping[int, str]) -> Iterator[str]:
    for factor in standing.factors:
        if ids := factor.facts.get("examples"):
            named = ", ".join(f'"{titles[id_]}" (article {id_})' for id_ in ids if id_ in titles)
            yield _EXAMPLES[factor.value >= 1].format(examples=named) if named else _FORGOTTEN


def _role(merger: Merger | None, articles: int) -> str:
    if merger:
        return _MERGERS[merger.relation].format(lead=merger.lead, similarity=merger.similarity)
    return f"Leads a story of {articles} articles." if articles > 1 else ""


def _number(section: str | None, number: int, of: int, **_: object) -> str:
    return f"By score it is number {number:,} of {of:,}" + (f" in {section}." if section else ".")


def _factor(factor: Factor) -> str:
    if factor.code == "sources":
        return counted(round(factor.value), "source")
    facts = {
        name: ", ".join(f'"{each}"' for each in fact) if isinstance(fact, list) else fact
        for name, fact in factor.facts.items()
    }
    return _FACTORS.get(factor.code, "{code} {value:.2f}").format(
        code=factor.code, value=factor.value, **facts
    )
