"""Signs that a sentence is not the piece's own finding: a claim that it knocks down, or an embedded post."""

import re

_VERDICT = re.compile(
    r"\b(?:false(?:ly)?|untrue|fake|hoax|myth|misleading|baseless|debunked|incorrect|wrong|no evidence"
    r"|falsch|stimmt nicht|irreführend|faux|fausse|fals[oa]|bulo|onjuist)\b|n[o'’]t true"
)
_FACT_CHECK = re.compile(r"fact.?check|faktencheck|debunk|^no, ", re.IGNORECASE)


def is_fact_check(title: str) -> bool:
    return _FACT_CHECK.search(title) is not None


def has_verdict(sentence: str) -> bool:
    return _VERDICT.search(sentence.lower()) is not None


def is_signature(sentence: str) -> bool:
    """An embedded post is signed "— Name (@handle)", on its own line or the next."""
    return sentence[0] in "—–" and "(@" in sentence
