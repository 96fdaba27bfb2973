"""Why an article was placed, merged or left out."""

from digest.archive.results import Explanation, Verdict
from digest.model.article import Article
from digest.render.reasons import examples, in_words
from digest.runtime.context import Context
from digest.settings import Edition
from digest.store import articles, digests, editions, reactions
from digest.store.database import Transaction
from digest.store.selection import Selection
from digest.stories.rules import muted_by
from digest.text import query

_SOURCES = {
    "transcript": "Its text is the transcript of its recording",
    "page": "Its text was read from its page",
    "feed": "Its text is the feed's own",
    "teaser": "Its text is only a teaser",
    "none": "It has no text",
}


def explain(tx: Transaction, context: Context, article: Article) -> Explanation:
    note = articles.note(tx, article.id)
    text = _SOURCES[article.text_source] + (f": {note}." if note else ".")
    verdicts = [
        Verdict(
            each.edition, each.number, in_words(each.reason, each.story, _example_titles(tx, context, each))
        )
        for each in digests.placed(tx, article.id)
    ]
    settled = {verdict.edition for verdict in verdicts}
    verdicts += [
        Verdict(edition.name, None, _why_not(tx, context, edition, article))
        for edition in context.settings.editions
        if edition.name not in settled
    ]
    return Explanation(article, text, tuple(verdicts))


def _example_titles(tx: Transaction, context: Context, placed: digests.Placed) -> dict[int, str]:
    readers = (edition.reader for edition in context.settings.editions if edition.name == placed.edition)
    teaching = reactions.teaching(tx, next(readers, context.settings.reader()), examples(placed.reason))
    return {each.id: each.title for each in articles.load(tx, teaching, characters=0)}


def _why_not(tx: Transaction, context: Context, edition: Edition, article: Article) -> str:
    if not (listings := editions.progress(tx, edition.name, article.id)):
        return "None of this edition's feeds lists it."
    if not (
        listings := [each for each in listings if edition.takes(context.feeds[each.feed], article.outlet)]
    ):
        return "Its sender's section is not among this edition's."
    if not (listings := [each for each in listings if not each.backlog]):
        return "It was already old when its feed was added, so it is backlog: stored, but not sent."
    if all(each.before_start for each in listings):
        return "It came before this edition took up its feed."
    if edition.search and article.id not in articles.ids(tx, Selection(query.parse(edition.search))):
        return f'It does not match the edition\'s search, "{edition.search}".'
    if not (waiting := [context.feeds[each.feed] for each in listings if not each.passed]):
        if any(each.before_start is None for each in listings):
            return "It came before this edition took up its feed, or did not match its search at the time."
        return "It did not match the search that this edition had at the time."
    if muting := muted_by(article, waiting, edition, context.settings):
        return f"{in_words(muting)} The next digest will leave it out."
    if all(feed.paused for feed in waiting):
        return "Its feed is paused. It waits until that is resumed."
    return "It waits for the next digest."
