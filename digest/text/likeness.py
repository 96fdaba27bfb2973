"""Whether two titles are versions of one."""

from digest.text.words import words


def resemble(one: str, other: str) -> bool:
    ours, theirs = set(words(one.lower())), set(words(other.lower()))
    return one == other or 2 * len(ours & theirs) > len(ours | theirs)
