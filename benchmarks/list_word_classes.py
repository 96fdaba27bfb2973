"""Write the list of common English words with their usual parts of speech into the package.

    python benchmarks/list_word_classes.py NEWS WRITING

The folders are like that of summaries.py. They say which words are common, and Brill's lexicon what each is.
"""

import argparse
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from summaries import read_sets
from textblob.en import lexicon

from digest.summarizers.word_classes import CLASSES_FILE
from digest.text.words import words

FEWEST_ARTICLES = 5
PENN_TAGS = {
    "N": "NN",
    "S": "NNS",
    "J": "JJ",
    "R": "RB",
    "V": "VB VBP",
    "Z": "VBZ",
    "D": "VBD VBN",
    "G": "VBG",
    "T": "DT PRP$",
    "M": "MD PRP WP WDT",
    "O": "TO",
    "P": "NNP NNPS",
}
LETTERS = {tag: letter for letter, tags in PENN_TAGS.items() for tag in tags.split()}
HEADER = (
    "# Written by benchmarks/list_word_classes.py. The classes are from Eric Brill's lexicon (MIT licence)."
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    sets = [own for folder in parser.parse_args().folders for own in read_sets(folder, "train").values()]
    texts = (each.document.text for own in sets for each in own if each.language == "en")
    holders = Counter(word for text in texts for word in set(words(text)))
    classes = defaultdict(list)
    for word in sorted(
        word for word, count in holders.items() if count >= FEWEST_ARTICLES and word.isalpha()
    ):
        letter = LETTERS.get(lexicon[word], "X") if word in lexicon else None
        # A capital is only worth listing for "French", and for "Bill", which is a word too.
        is_other = lexicon.get(word.lower(), "NNP") != "NNP" and holders[word] > holders[word.lower()]
        if letter and (
            word.islower() or (letter == "P" and is_other) or (letter == "J" and word.lower() not in lexicon)
        ):
            classes[letter].append(word)
    lines = [
        f"{letter} {line}"
        for letter, own in sorted(classes.items())
        for line in textwrap.wrap(" ".join(own), 108)
    ]
    CLASSES_FILE.write_text("\n".join([HEADER, *lines]) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
