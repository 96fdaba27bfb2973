"""`digest.Reader`: liking, disliking, saving and following, and forgetting what that has taught."""

from collections.abc import Sequence
from datetime import datetime

from digest.archive.archive import Archive
from digest.model.article import Article
from digest.model.errors import NotFound, UsageError
from digest.model.taste import Reaction, TraitKind
from digest.pipeline import taps
from digest.store import articles, follows, imports, reactions
from digest.store.database import take_turn
from digest.taste.traits import CHARACTERS, MARKS, is_about
from digest.text.addresses import origin, redacted
from digest.text.clean import one_line


class Reader:
    """The person whom some editions serve. Without a name, the one whom the commands mean by default."""

    def __init__(self, archive: Archive, name: str | None = None) -> None:
        self._archive, self.name = archive, archive.settings.reader(name)

    def like(self, *ids: int, undo: bool = False) -> list[Article]:
        """Ask for more of the kind."""
        return self.react("like", ids, undo=undo)

    def dislike(self, *ids: int, undo: bool = False) -> list[Article]:
        """Ask for less of the kind."""
        return self.react("dislike", ids, undo=undo)

    def save(self, *ids: int, undo: bool = False) -> list[Article]:
        """Keep articles for later, with their text. They count as liked."""
        return self.react("save", ids, undo=undo)

    def follow(self, *ids: int, undo: bool = False) -> list[Article]:
        """Have the later reports of these articles' stories told."""
        return self.react("follow", ids, undo=undo)

    def react(
        self, reaction: Reaction, ids: Sequence[int], *, undo: bool = False, at: datetime | None = None
    ) -> list[Article]:
        """Do or undo one of the four to all of the articles, or to none. Returns them, without their text."""
        with self._archive.database.writing() as tx:
            take_turn(tx)
            found = articles.required(tx, list(dict.fromkeys(ids)), characters=0)
            if not undo:
                taps.react(tx, self.name, reaction, ids, at or self._archive.clock())
            elif reaction == "follow":
                for id_ in ids:
                    follows.end(tx, self.name, id_)
            else:
                reactions.remove(tx, self.name, reaction, ids)
        return found

    def forget(self, name: str | None = None, kind: TraitKind | None = None) -> int:
        """Unlearn one subject, category, outlet, author or word, or else everything. What is saved stays.

        Returns the number of likes, dislikes and saves that had taught it.
        """
        if kind and name is None:
            raise UsageError(f"Name the {kind} to forget. Nothing was forgotten.")
        subjects = () if name is None else self._archive.taste(self.name).preferences
        with self._archive.database.writing() as tx:
            take_turn(tx)
            if name is None:
                return reactions.forget_all(tx, self.name)
            name = one_line(name).casefold()
            bylines = {MARKS[each] + name for each in ("outlet", "author") if kind in (None, each)}
            changed = reactions.forget_traits(tx, self.name, bylines)
            if not changed and kind not in ("outlet", "author"):
                named = {id_: f", {each.name.casefold()}, " for each in subjects for id_ in each.articles}
                taught_by = articles.load(tx, list(named), characters=CHARACTERS)
                ids = [
                    each.id for each in taught_by if f", {name}, " in named[each.id] or is_about(each, name)
                ]
                changed = reactions.silence(tx, self.name, ids)
        if not changed:
            raise UsageError(f'Nothing has been learned about "{name}". `digest taste` shows what has.')
        return changed

    def unlearn(self, *ids: int) -> int:
        """Let these articles move no more stories, until they are tapped again. Returns how many did."""
        with self._archive.database.writing() as tx:
            return reactions.silence(tx, self.name, ids)

    def read(self, address: str, *, public_only: bool = False) -> int:
        """The id of the article at an address, to save it by. If the archive lacks it, it is read now."""
        from digest.pipeline.take_in import take_in, typed_entry

        archive, entry = self._archive, typed_entry(address)
        trusted = set() if public_only else {origin(entry.url or "")}
        return take_in([entry], archive.settings, archive.database, archive.clock, trusted, strict=True)[0]

    def find(self, address: str) -> int:
        """The id of the article at an address, which the archive must have. Nothing is fetched."""
        from digest.feeds.fingerprints import fingerprinted
        from digest.pipeline.take_in import typed_entry

        ((_, prints),) = fingerprinted([typed_entry(address)])
        with self._archive.database.reading() as tx:
            known = imports.by_link(tx, [prints.link])
        if not known:
            raise NotFound(f"The archive has no article at {redacted(address)}. See `digest search --saved`.")
        return known[prints.link][0]

    def import_stars(self, exported: bytes) -> list[Article]:
        """Save the articles of another reader's export, or of a list of addresses, and return them."""
        from digest.feeds.star_files import read_stars
        from digest.pipeline.take_in import take_in

        archive = self._archive
        return self.save(*take_in(read_stars(exported), archive.settings, archive.database, archive.clock))
