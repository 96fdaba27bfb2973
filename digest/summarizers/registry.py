"""Finding a method by its name."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, cast

from digest.model.document import Recipe, Summary
from digest.model.errors import MissingExtra, UsageError, did_you_mean
from digest.summarizers.split_text import SplitText

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Method = Callable[[SplitText, Recipe], Sequence[float | None] | Summary]
"""Gives each sentence a score, or None to rule it out. Or it chooses for itself."""

_BUILT_IN = ("gist", "news", "frequency", "graph", "tfidf", "kmeans", "spacy", "textrank", "lead")
_EXTRAS = {"kmeans": ("gensim", "sklearn"), "spacy": ("spacy",)}


def method_names() -> list[str]:
    """The built-in methods, then those that other packages add."""
    return list(dict.fromkeys([*_BUILT_IN, *sorted(_plugins())]))


def check(recipe: Recipe) -> None:
    """Refuse a recipe whose method is unknown or not installed, without loading the method."""
    name = recipe.method.lower()
    if name not in _BUILT_IN and name not in _plugins():
        names = method_names()
        problem = f'There is no summary method "{recipe.method}". {did_you_mean(name, names)}'.strip()
        raise UsageError(f"{problem} The methods are {', '.join(names)}.")
    if not all(map(find_spec, _EXTRAS.get(name, ()))):
        raise MissingExtra(f'The "{name}" method', name)


@cache
def load(name: str) -> Method:
    check(Recipe(name))
    name = name.lower()
    if name in _BUILT_IN:
        return cast(Method, import_module(f"digest.summarizers.methods.{name}").score)
    try:
        added: Method = _plugins()[name].load()
    except (ImportError, AttributeError) as error:
        raise UsageError(f'The "{name}" method does not load: {error}. Reinstall its package.') from error
    return lambda text, recipe: added(text, replace(recipe, sentences=recipe.most_sentences))


def _plugins() -> dict[str, "EntryPoint"]:
    # Importing and scanning take longer than a summary by a built-in method does.
    from importlib.metadata import entry_points

    return {point.name.lower(): point for point in entry_points(group="digest.summarizers")}
