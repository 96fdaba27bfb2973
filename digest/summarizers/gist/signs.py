"""What the `gist` method measures in stems and sentences. Each sign has a fitted weight."""

import re
from collections.abc import Sequence

import numpy as np

from digest.summarizers.gist.survey import Survey
from digest.summarizers.gist.weights import Signs
from digest.summarizers.phrases import JUDGING
from digest.summarizers.word_table import Vector

_PARTS = 6
_AMOUNT = re.compile("[%$€£¥₹]")
_JOINING = frozenset({"and", "or"})


def stem_signs(survey: Survey, rarity: Vector) -> Signs:
    """What makes a stem likely to be in a summary. `rarity` is 0 in a language that has no figures."""
    text, words = survey.text, survey.text.table
    uses, size, sentence = np.log(words.uses), len(words.stem), words.sentence
    is_content = words.is_content
    parts = np.zeros((_PARTS, len(words.stems)), bool)
    parts[np.arange(size) * _PARTS // size, words.stem] = True
    bold = " ".join([passage for role in text.roles for passage in role.bold])
    letters = np.fromiter(map(len, words.stems), float)
    in_headings = np.bincount(words.stems_in(" ".join(survey.headings.values())), minlength=len(words.stems))

    return {
        "always": np.ones(len(uses)),
        "size": np.full(len(uses), np.log(size / 500)),
        "stop_word": ~is_content,
        "uses": uses * is_content,
        "uses_squared": uses * uses * is_content,
        "uses_as_stop_word": uses * ~is_content,
        "uses_by_rarity": uses * rarity,
        "rarity": rarity,
        "spread": parts.sum(axis=0) / _PARTS * is_content,
        "at_start": parts[0] & is_content,
        "at_end": parts[-1] & is_content,
        "in_title": survey.title_stems,
        "in_title_by_uses": survey.title_stems * uses,
        "in_headings": np.log1p(in_headings) * is_content,
        "in_bold": words.marked(words.stems_in(bold)) & is_content,
        "after_headings": np.log1p(words.per_stem(survey.follows_heading[sentence])) * is_content,
        "name": survey.is_name,
        "name_by_uses": survey.is_name * uses,
        "number": np.fromiter(map(str.isdigit, words.stems), bool),
        "letters": np.log1p(letters),
    }


def sentence_signs(survey: Survey, chance: Vector, rarity: Vector) -> Signs:
    """What makes a sentence worth its length, given each stem's chance of being in a summary."""
    text, words, length, rank = survey.text, survey.text.table, survey.length, survey.rank
    each = chance[words.stem]
    is_counted = words.is_content[words.stem] & words.is_new
    content = each * is_counted
    total, root = words.per_sentence(content), np.sqrt(length)
    place, share = np.log1p(rank), rank / (rank[-1] + 1)
    pairs = np.append(each[1:] * each[:-1], 0)
    return {
        "length": length / 20,
        "length_log": np.log(length / 20),
        "length_squared": np.minimum(length / 20, 4) ** 2,
        "length_by_place": length / 20 * place,
        "chance": total,
        "chance_density": 10 * total / (length + 8),
        "chance_squared": words.per_sentence(content * content),
        "chance_of_pairs": words.per_sentence(pairs),
        "chance_of_stop_words": words.per_sentence(each * words.is_new) - total,
        "chance_introduced": np.bincount(
            words.sentence[words.first_use], chance * words.is_content, len(rank)
        ),
        "content_words": words.per_sentence(is_counted) / 10,
        "capitals": words.per_sentence(~words.is_lower) / root,
        "chance_by_rarity": words.per_sentence(content * rarity[words.stem]),
        "chance_root": words.per_sentence(np.sqrt(content)),
        "amount": np.fromiter(map(bool, map(_AMOUNT.search, text.sentences)), bool),
        "judges": np.minimum(survey.uses_of(JUDGING), 2),
        "title_share": survey.title_share,
        "enumerates": survey.uses_of(_JOINING),
        "place": place,
        "share_read": share,
        "opening": rank == 0,
        "opens_line": survey.opens_line,
        "follows_heading": survey.follows_heading,
        "sums_up": survey.sums_up,
        "item": survey.kind["item"][survey.line],
        "quotation": survey.kind["quotation"][survey.line],
        "personal": np.minimum(survey.personal, 2),
        "quotes": survey.quotes,
        "commas": np.minimum(survey.holding(","), 5),
        "brackets": survey.holding("(") > 0,
        "colon": survey.holding(":") > 0,
    }


def overlap_signs(survey: Survey, chance: Vector, picked: Sequence[int], stretch: range) -> Signs:
    """How the sentences of a stretch of the text would go with those that have been picked."""
    words, length = survey.text.table, survey.length[stretch.start : stretch.stop] / 20
    span = slice(words.span(stretch[0]).start, words.span(stretch[-1]).stop)
    stem, sentence, is_new = words.stem[span], words.sentence[span] - stretch.start, words.is_new[span]
    covered = np.zeros(len(chance))
    for index in picked:
        covered[words.of_sentence(index)] = 1
    title = survey.title_stems
    adds_title = np.bincount(sentence, (title > covered)[stem] * is_new, len(stretch)) / (title.sum() + 2)
    covered *= chance
    spent = survey.length[list(picked[-2:])].sum()
    repeats = np.bincount(sentence, (covered * words.is_content)[stem] * is_new, len(stretch))
    told = min(covered @ words.is_content, spent / 2)
    adds = np.bincount(sentence, (chance * words.is_content)[stem] * is_new, len(stretch)) - repeats
    follows = np.zeros(len(stretch))
    follows[[index + 1 - stretch.start for index in picked if index + 1 in stretch]] = 1
    return {
        "repeats": repeats,
        "expected_f1": 100 * (told + adds) / (spent + 20 * length + 45) * bool(picked),
        "repeats_stop_words": np.bincount(
            sentence, (covered * ~words.is_content)[stem] * is_new, len(stretch)
        ),
        "follows_pick": follows,
        "length_by_picks": length * min(len(picked), 2),
        "length_by_words_spent": length * spent / 20,
        "length_by_chance_told": length * 10 * told / (spent + 30),
        "adds_title": adds_title,
    }
