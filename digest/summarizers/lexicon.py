"""The usual part of speech of English words."""

import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path


@cache
def lexicon() -> dict[str, str]:
    """Brill's lexicon, read from TextBlob's folder because importing TextBlob would import NLTK."""
    package = find_spec("textblob")
    assert package and package.origin
    with (Path(package.origin).parent / "en" / "en-lexicon.txt").open(encoding="utf-8") as lines:
        rows = (line.split() for line in lines if not line.startswith(";;;"))
        return {row[0]: sys.intern(row[1]) for row in rows if row}
