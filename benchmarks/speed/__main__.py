"""Print a Markdown table for each path. Run it from the checkout, on an idle Linux machine:

    python -m benchmarks.speed [--data FOLDER] [--scale 0.1] [PATH...]

FOLDER holds pages/*.html.gz and stories/*.dev.jsonl.gz (an article a line, with `title` and `text`).
Without it, the pages and articles are made up.
"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.speed import (
    archive,
    daemon,
    editions,
    first_poll,
    fleet,
    mailbox,
    miniflux,
    repoll,
    search,
    summarizing,
    taste,
)
from benchmarks.speed.corpus import Corpus
from tests.world import World

PATHS = {
    "first-poll": first_poll.rows,
    "miniflux": miniflux.rows,
    "editions": editions.rows,
    "repoll": repoll.rows,
    "mailbox": mailbox.rows,
    "summarizing": summarizing.rows,
    "archive": archive.rows,
    "search": search.rows,
    "taste": taste.rows,
    "daemon": daemon.rows,
    "fleet": fleet.rows,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("paths", nargs="*", metavar="PATH", help=", ".join(PATHS))
    parser.add_argument("--data", type=Path, metavar="FOLDER")
    parser.add_argument("--scale", type=float, default=1, help="of every size, for a quick look")
    options = parser.parse_args()
    corpus = Corpus(options.data)
    for name in options.paths or PATHS:
        print(f"\n## {name}\n", flush=True)
        with tempfile.TemporaryDirectory() as folder, World(Path(folder)) as world:
            for number, row in enumerate(PATHS[name](world, corpus, options.scale)):
                print(
                    f"| {' | '.join(row)} |" + ("" if number else "\n" + "| --- " * len(row) + "|"),
                    flush=True,
                )


if __name__ == "__main__":
    main()
