"""What an editor would make of an English entry at a glance, by weights on its words."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from digest.text.words import stems, words

WEIGHTS_FILE = Path(__file__).with_name("worth.tsv")
CONSTANT = "*"
BLATANT = 0.4
"""The log odds of junk from which an entry is kept out of the mail."""
_OPENING = 300
_MARKS = frozenset("$£€%!?")


class Worth(NamedTuple):
    """Its `grade`, where 1 is routine and 3 major, and the log odds that it is a deal, plug or notice."""

    grade: float
    junk: float


def signs(title: str, text: str) -> dict[str, float]:
    """Stop words stay in, since "our" and "said" tell much."""
    in_title = _stems(title)
    anywhere = in_title | _stems(text[:_OPENING])
    return {CONSTANT: 1.0} | {
        stem: (len(anywhere) + 10) ** -0.5 + (stem in in_title) * 0.6 * (len(in_title) + 3) ** -0.5
        for stem in sorted(anywhere)
    }


def worth(title: str, text: str) -> Worth:
    weights = _weights()
    known = [(value, weights[sign]) for sign, value in signs(title, text).items() if sign in weights]
    return Worth(
        sum(value * each.grade for value, each in known), sum(value * each.junk for value, each in known)
    )


def _stems(text: str) -> set[str]:
    return {*stems(words(text.lower()), "en"), *_MARKS.intersection(text)}


@cache
def _weights() -> dict[str, Worth]:
    rows = map(str.split, WEIGHTS_FILE.read_text(encoding="utf-8").splitlines()[1:])
    return {sign: Worth(float(grade), float(junk)) for sign, grade, junk in rows}
