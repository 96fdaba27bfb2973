"""Which of the reader's mute and boost rules an article meets."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from digest.model.article import Article
from digest.model.placement import Muting
from digest.settings import Edition, Feed, Settings
from digest.settings.values import Rule
from digest.stories.inputs import Candidate
from digest.text.folding import fold
from digest.text.words import LETTER

_GAP = r"[ \xa0\-‐‑–]+"


def muted_by(article: Article, feeds: Sequence[Feed], edition: Edition, settings: Settings) -> Muting | None:
    """The rule that mutes an article. Its feeds' own rules do so only if each of them has one."""
    meets = judge(article)
    if rule := next(filter(meets, settings.mute), None):
        return Muting(rule.written)
    if rule := next(filter(meets, edition.mute), None):
        return Muting(rule.written, "edition", edition.name)
    rules = [next(filter(meets, feed.mute), None) for feed in feeds]
    return Muting(rules[0].written, "feed", feeds[0].shown) if rules and rules[0] and all(rules) else None


def boosted_by(candidate: Candidate, edition: Edition, settings: Settings) -> set[str]:
    """The boost rules that an article meets, as they were written."""
    rules = (*settings.boost, *edition.boost, *(rule for feed in candidate.feeds for rule in feed.boost))
    return {rule.written for rule in filter(judge(candidate.article), rules)}


def judge(article: Article) -> Callable[[Rule], bool]:
    """A test of rules against one article, which folds its text only once, and only if asked to."""
    lines = (article.title, *article.summary, *article.topics)
    gist = ""

    def meets(rule: Rule) -> bool:
        nonlocal gist
        match rule.kind:
            case "words":
                gist = gist or _plain("\n".join(lines))
                return _holds(gist, rule.value)
            case "pattern":
                return any(re.search(rule.value, line, re.IGNORECASE) for line in lines)
            case "author":
                return _holds(_plain(article.author or ""), rule.value)
            case "category" | "outlet" | "topic":
                names = {"category": article.categories, "outlet": [article.outlet], "topic": article.topics}
                return _plain(rule.value).split() in (_plain(name).split() for name in names[rule.kind])
            case "kind":
                return article.kind == rule.value
            case "url":
                return rule.value.lower() in (article.url or "").lower()

    return meets


def _plain(text: str) -> str:
    return fold(text).lower().replace("’", "'")


def _holds(plain: str, phrase: str) -> bool:
    longest, whole = _phrase(phrase)
    return longest in plain and bool(whole.search(plain))


@cache
def _phrase(phrase: str) -> tuple[str, re.Pattern[str]]:
    """A phrase's longest word, which is quick to look for, and a pattern for all of it."""
    words = [word for word in re.split(_GAP, _plain(phrase)) if word] or [phrase]
    start = f"(?<!{LETTER})" if re.match(LETTER, words[0]) else ""
    end = f"(?!{LETTER})" if re.match(LETTER, words[-1][-1]) else ""
    return max(words, key=len), re.compile(start + _GAP.join(map(re.escape, words)) + end)
