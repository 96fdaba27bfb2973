"""Writing a new config, and changing one while keeping its comments and layout."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from pathlib import Path
from typing import Any

import tomlkit

from digest.files import OWNER_ONLY, bundled, locked, replacing
from digest.model.errors import UsageError
from digest.settings import Feed
from digest.settings.environment import refuse_moved
from digest.settings.feed_config import feed_key
from digest.settings.loading import parse, read
from digest.settings.values import web_address
from digest.text.addresses import origin

_HEADER = r"^[ \t]*\[\[[ \t]*(feeds)[ \t]*\]\]"
# A [[feeds]] table with its sub-tables, up to the next table.
_TABLE = re.compile(rf"{_HEADER}.*?(?=^[ \t]*\[(?![ \t]*feeds\.)[\[\w. \t]+\]|\Z)", re.I | re.M | re.S)
# With the comments that stand directly above it.
_FIRST_TABLE = re.compile(r"^\n*(?:^[ \t]*#.*\n)*^[ \t]*\[[\[\w. \t]+\]", re.M)
_COMMENTS_AT_END = re.compile(r"(?:^[ \t]*(?:#.*)?\n)*\Z", re.M)


def create(path: Path, values: Mapping[str, Any]) -> None:
    """Write the example config, with these of its commented keys set, and these tables added."""
    text = (bundled("config") / "digest.example.toml").read_text(encoding="utf-8")
    for key, value in values.items():
        if isinstance(value, dict):
            text += "\n" + tomlkit.dumps({key: value})
            continue
        line = f"{key} = {tomlkit.item(value).as_string()}"
        text = re.sub(rf"(?m)^# {key} = .*$", line.replace("\\", r"\\"), text, count=1)
    parse(text, path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(OWNER_ONLY)  # it may come to hold passwords
    path.write_text(text, encoding="utf-8")


def add_feeds(path: Path, tables: Iterable[Mapping[str, object]]) -> None:
    """Add web addresses, which may have come from anywhere."""
    add_tables(path, [{**table, "url": web_address(str(table["url"]))} for table in tables])


def add_tables(path: Path, tables: Iterable[Mapping[str, object]]) -> None:
    """Add any sources, mailboxes too."""
    if not path.exists():
        create(path, {})
    filled = [{key: value for key, value in table.items() if value} for table in tables]

    def with_them(text: str) -> str:
        if inline := _inline_list(text):
            document, feeds = inline
            feeds.extend(filled)
            return tomlkit.dumps(document)
        name = found[1] if (found := _TABLE.search(text)) else "feeds"
        return text + "".join(f"\n[[{name}]]\n{tomlkit.dumps(table)}" for table in filled)

    edit(path, with_them)


def remove_feed(path: Path, feed: Feed) -> None:
    _edit_feed(path, feed, MutableMapping.clear)


def change_feed(path: Path, feed: Feed, key: str, value: object) -> None:
    """Set one of a feed's keys or, if the value is empty or false, leave it to its default."""
    _edit_feed(path, feed, lambda table: _set(table, key, value))


def change_list(path: Path, key: str, change: Callable[[list[str]], None]) -> bool:
    """Change a list that stands above the first table. Return whether it differs."""

    def changed(text: str) -> str:
        end = found.start() if (found := _FIRST_TABLE.search(text)) else len(text)
        top = tomlkit.parse(text[:end])
        items = top.get(_spelling(top, key), [])
        change(items := items if isinstance(items, list) else [items])
        _set(top, key, items)
        return tomlkit.dumps(top) + text[end:]

    return edit(path, changed)


def restore(path: Path, before: str, after: str) -> None:
    """Take back the change that made `after` of `before`."""

    def earlier(text: str) -> str:
        if text not in (_plain(before), _plain(after)):
            raise UsageError("The config has been changed since, so this cannot be undone. Add it again.")
        return _plain(before)

    edit(path, earlier)


def edit(path: Path, change: Callable[[str], str]) -> bool:
    """Change the config's text, one editor at a time, if the result is valid. Return whether it differs."""
    real = path.resolve()
    if real.exists() and not (os.access(real, os.W_OK) and os.access(real.parent, os.W_OK)):
        raise UsageError(f"{path} is read-only, or its folder is. Make the change where the file comes from.")
    with locked(real.with_name(f".{real.name}.lock")):
        before = parse(written := read(path), path)
        text = _plain(written)
        if (changed := change(text)) == text:
            return False
        known = {feed.key for feed in before.feeds}
        try:
            refuse_moved((after := parse(changed, path)).numbered, before.numbered.values())
        except UsageError as error:
            cause = str(error).removeprefix(f"{path}: ")
            raise UsageError(f"Nothing was changed, since the config would then be wrong: {cause}") from None
        added = [feed for feed in after.feeds if feed.key not in known]
        with replacing(real, private=any(feed.password or feed.url != feed.shown for feed in added)) as draft:
            draft.write_bytes((changed.replace("\n", "\r\n") if "\r\n" in written else changed).encode())
        return True


def _plain(written: str) -> str:
    return written.replace("\r\n", "\n").rstrip("\n") + "\n"


def _inline_list(text: str) -> tuple[tomlkit.TOMLDocument, Any] | None:
    """The parsed config and its list, where feeds are written as `feeds = [...]`."""
    if _TABLE.search(text):
        return None
    document = tomlkit.parse(text)
    feeds = document.get(_spelling(document, "feeds"))
    return (document, feeds) if isinstance(feeds, list) else None


def _edit_feed(path: Path, feed: Feed, change: Callable[[MutableMapping[str, Any]], None]) -> None:
    """Change a feed's table. One that is left empty goes."""
    found = False

    def stays(table: MutableMapping[str, Any]) -> bool:
        nonlocal found
        url, username = (table.get(_spelling(table, key), "") for key in ("url", "username"))
        if feed_key(url.strip(), username or feed.username) == feed.key:
            found = True
            change(table)
        return bool(table)

    def rewritten(table: re.Match[str]) -> str:
        # Comments at a table's end introduce what follows it. tomlkit would count them to the table.
        end = comments.start() if (comments := _COMMENTS_AT_END.search(table[0])) else len(table[0])
        own = tomlkit.parse(table[0][:end])
        return tomlkit.dumps(own) + table[0][end:] if stays(own[table[1]][0]) else table[0][end:].lstrip("\n")

    def changed(text: str) -> str:
        if not (inline := _inline_list(text)):
            return _TABLE.sub(lambda table: rewritten(table) if hint in table[0].lower() else table[0], text)
        document, feeds = inline
        for number in reversed([number for number, table in enumerate(feeds) if not stays(table)]):
            del feeds[number]
        return tomlkit.dumps(document)

    hint = origin(feed.url)[0]  # spares the other tables the slow parser
    edit(path, changed)
    if not found:
        raise UsageError(f"{feed.shown} is in no [[feeds]] table of {path}. Change it where it is set.")


def _set(table: MutableMapping[str, Any], key: str, value: object) -> None:
    if value:
        table[_spelling(table, key)] = value
    else:
        table.pop(_spelling(table, key), None)


def _spelling(table: Mapping[str, Any], key: str) -> str:
    return next((written for written in table if written.lower() == key), key)
