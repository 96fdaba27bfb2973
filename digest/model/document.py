"""A text, how to summarize it, and its summary."""

from dataclasses import dataclass, field, replace
from itertools import repeat
from typing import Literal, NamedTuple, Self

from digest.model.errors import UsageError


class Span(NamedTuple):
    """What the characters of a line from `start` to `end` were in its markup.

    A link and a picture have an `address`. A picture takes no characters, and its `text` describes it.
    A block of code is one line, and the `text` of its `source` has the code's own lines and indentation.
    A step has its `number` as `text` where its list was interrupted.
    What is `chosen` for a summary or `found` by a search is marked only as a text is shown.
    """

    kind: Literal["link", "picture", "bold", "italic", "code", "cell", "source", "number", "chosen", "found"]
    start: int
    end: int
    address: str = ""
    text: str = ""
    caption: str = ""


class LineRole(NamedTuple):
    """What one line of a text was in its markup.

    `level` is a heading's rank or an item's depth, from 1, and is 1 for a table's `row` of headings.
    A `step` is an item of a numbered list. `bold` holds the line's passages that were set in bold.
    A transcript's lines are all `speech`: a speaker's name is bold, and `moment` is the second of its start.
    """

    kind: Literal["paragraph", "heading", "item", "step", "quotation", "code", "row", "speech"] = "paragraph"
    level: int = 0
    bold: tuple[str, ...] = ()
    moment: int | None = None
    spans: tuple[Span, ...] = ()

    @property
    def links(self) -> list[Span]:
        return [span for span in self.spans if span.kind == "link"]


def is_list_of_links(headlines: int, characters: int) -> bool:
    """Whether a text has several linked headlines, and no more than a blurb for each."""
    return headlines >= max(4, characters / 800)


@dataclass(frozen=True, slots=True)
class Document:
    """A text to summarize, with a paragraph on each line. `structure` has each line's role, if known."""

    text: str
    title: str = ""
    structure: tuple[LineRole, ...] = ()

    @property
    def lines(self) -> list[tuple[str, LineRole]]:
        return list(zip(self.text.split("\n") if self.text else (), self.structure or repeat(LineRole())))  # noqa: B905

    @property
    def linked_headlines(self) -> dict[str, str]:
        """The headings that lead elsewhere, with their addresses, if it is a list of these."""
        found = {
            text: link.address
            for text, role in self.lines
            for link in role.links
            if role.kind == "heading" and link.end - link.start == len(text)
        }
        pages = {address.partition("#")[0] for address in found.values()}
        return found if is_list_of_links(len(pages), len(self.text)) else {}

    def moment_of(self, sentence: str) -> int | None:
        """The second of the recording from which a sentence is soon heard, if that is known."""
        found = self.text.find(sentence) if self.structure else -1
        return self.structure[self.text.count("\n", 0, found)].moment if found >= 0 else None


@dataclass(frozen=True, slots=True)
class LanguageModel:
    """A model on a server that speaks OpenAI's chat API. It `reads` so many bytes of an article."""

    url: str = field(repr=False)
    name: str
    key: str | None = field(default=None, repr=False)
    reads: int = 10_000

    def __post_init__(self) -> None:
        if self.reads < 0:
            raise UsageError(f"reads must be 0 or more, not {self.reads}")
        if not self.url.lower().startswith(("http://", "https://")):
            raise UsageError(
                "the model's url must begin with http:// or https://, as http://127.0.0.1:11434/v1"
            )


@dataclass(frozen=True, slots=True)
class Recipe:
    """How to summarize: the method, the length (`ratio` wins over `sentences`) and the method's options.

    With no length set, a summary has up to three sentences, or more items if it is a list.
    """

    method: str = "gist"
    sentences: int | None = None
    ratio: float | None = None
    min_cut: float = 0.1
    max_cut: float = 0.9
    spacy_model: str | None = None
    model: LanguageModel | None = None

    def __post_init__(self) -> None:
        if self.sentences is not None and self.sentences < 1:
            raise UsageError(f"sentences must be 1 or more, not {self.sentences}")
        if self.ratio is not None and not 0 < self.ratio <= 1:
            raise UsageError(f"ratio must be above 0 and at most 1, such as 0.2, not {self.ratio}")
        if not 0 <= self.min_cut < self.max_cut:
            raise UsageError("min_cut must be 0 or more, and below max_cut")

    @property
    def most_sentences(self) -> int:
        """The length of a summary in prose, unless `ratio` is set."""
        return self.sentences or 3

    def with_overrides(self, method: str | None, sentences: int | None, ratio: float | None) -> Self:
        """This recipe with another method or length, where one is given."""
        if sentences is not None and ratio is not None:
            raise UsageError("Give the length as sentences or as a ratio, not both.")
        changed = replace(self, method=method or self.method, ratio=self.ratio if ratio is None else ratio)
        return changed if sentences is None else replace(changed, sentences=sentences, ratio=None)


@dataclass(frozen=True, slots=True)
class Summary:
    """Whole sentences of a text in their order, with the method's score for each.

    `line` tells it in one sentence, or by a list's first names.
    `more_items` is None for prose. Where `sentences` are the items of a list, it counts those that were cut.
    If the judge made it, `sureness` is the chance that it is sound, and `line_sureness` that its line is.
    """

    sentences: tuple[str, ...]
    scores: tuple[float, ...]
    topics: tuple[str, ...]
    language: str
    line: str = ""
    more_items: int | None = None
    sureness: float | None = None
    line_sureness: float | None = None

    def as_lines(self) -> list[str]:
        """A line for each sentence, or a bullet for each item and a last line for those that were cut."""
        if self.more_items is None:
            return list(self.sentences)
        return [f"- {item}" for item in self.sentences] + [f"and {self.more_items} more"] * (
            self.more_items > 0
        )

    def __str__(self) -> str:
        return "\n".join(self.as_lines())
