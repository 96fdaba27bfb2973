"""Digest's own words about likes and taste, for the mail, the pages and the terminal."""

from shlex import quote

from digest.model.taste import Reaction
from digest.render.wording import ENGLISH
from digest.text.translation import Translation, translatable

ACTIONS: dict[Reaction, str] = {
    "like": translatable("Like"),
    "dislike": translatable("Dislike"),
    "save": translatable("Save"),
    "follow": translatable("Follow"),
}
STATES: dict[Reaction, str] = {
    "like": translatable("Liked"),
    "dislike": translatable("Disliked"),
    "save": translatable("Saved"),
    "follow": translatable("Following"),
}
EFFECTS: dict[Reaction, str] = {
    "like": translatable("Stories like this one will rank higher."),
    "dislike": translatable("Stories like this one will rank lower. None is hidden."),
    "save": translatable("It is kept among your saved articles, with its text."),
    "follow": translatable("Later reports of this story will be told, and marked."),
}
SIDES = {True: translatable("More of"), False: translatable("Less of")}


def basis(reader: str, liked: int, disliked: int, saved: int, say: Translation = ENGLISH) -> str:
    return say.gettext(
        "The taste of “{reader}”, from {liked} liked, {disliked} disliked and {saved} saved.",
        reader=reader,
        liked=say.number(liked),
        disliked=say.number(disliked),
        saved=say.number(saved),
    )


def nothing_learned(reader: str, say: Translation = ENGLISH) -> str:
    return say.gettext(
        "Nothing has been learned for “{reader}”. Like a few stories, in the mail or with "
        "`digest like ID`, or bring your stars with `digest taste --import FILE`.",
        reader=reader,
    )


def by_command(example: int, reader: str | None, say: Translation) -> str:
    """`reader` is None for the default one."""
    command = f"digest like {example}" + (f" --reader {quote(reader)}" if reader else "")
    return say.gettext(
        "To steer by a story’s number: {command}; or dislike, save, follow.",
        command=command,
    )
