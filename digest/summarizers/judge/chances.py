"""What each unit of a text can do for a summary, less what would mislead."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from digest.summarizers import caveats
from digest.summarizers.judge.network import Judge, fitted
from digest.summarizers.judge.signs import Array, measure
from digest.summarizers.split_text import SplitText

_FURNITURE = re.compile(
    r"://|\((?:left|right|pictured)\b|\b(?:photo|foto|image|credit)\w* ?:|getty images"
    r"|^by .{5,60}(?:correspondent|reporter|editor)\.$"
)
_STRETCH = 1000
"""So many units are judged at a time, which bounds the memory."""
_LAST_RESORT = 1e-3


class Chances(NamedTuple):
    """For each unit, the chance that it can open a summary, tells a main point, is understood alone, is
    understood following the unit before, and names an item of the piece's list.

    A list's items have one `form`. A unit that `needs_previous` opens a summary only together with that one.
    """

    lead: Array
    key: Array
    alone: Array
    following: Array
    item: Array
    form: Array
    needs_previous: Array


def judged(text: SplitText, judge: Judge | None = None) -> Chances:
    if len(text.units) > _STRETCH:
        parts = (text.units[start : start + _STRETCH] for start in range(0, len(text.units), _STRETCH))
        first, *others = (judged(replace(text, units=part), judge) for part in parts)
        rest = (each._replace(lead=each.lead * _LAST_RESORT) for each in others)
        return Chances(*map(np.concatenate, zip(first, *rest, strict=True)))
    judge = judge or fitted()
    signs = measure(text, judge.vocabulary)
    lead, key, alone, following, item = judge.chances(signs)[:, 1:]
    follows = np.diff([unit.place for unit in text.units], prepend=-2) == 1
    line = np.array([unit.line for unit in text.units])
    texts = [unit.text for unit in text.units]
    is_fact_check, leans = caveats.is_fact_check(text.title), follows & (alone < following / 2)
    # The search is slow, and a verdict matters only in or before a sentence that leans back.
    asked = zip(texts, is_fact_check | leans | np.roll(leans, -1), strict=True)
    has_verdict = np.array([matters and caveats.has_verdict(unit) for unit, matters in asked])
    is_furniture = np.array([bool(_FURNITURE.search(unit.lower())) for unit in texts])
    # A credit may follow its caption as a sentence of its own.
    is_furniture |= np.roll(is_furniture & (np.diff(line, prepend=-2) == 0), -1)

    signed = line[list(map(caveats.is_signature, texts))]
    is_block = np.isin(line, [signed, signed - 1]) | [unit.role.kind == "quotation" for unit in text.units]
    is_introduced = is_block & follows & np.roll(~is_block & [each[-1] == ":" for each in texts], 1)
    is_claim = np.roll(has_verdict & leans, -1) & ~has_verdict
    refutes = np.roll(is_claim, 1)

    allowed = np.where(is_block | is_claim | is_furniture | signs.is_torn[1:], _LAST_RESORT, text.is_sentence)
    lead = np.where(refutes, np.roll(lead * ~is_block, 1), lead * np.maximum(allowed, is_introduced / 10))
    if is_fact_check and has_verdict.any():
        lead *= has_verdict
    lacks_speaker = signs.is_all_quoted[1:]
    lead[lacks_speaker] *= _LAST_RESORT
    alone[lacks_speaker] *= _LAST_RESORT
    following = np.maximum(alone, following * follows)
    item *= ~is_block
    key = np.where(refutes, np.roll(key, 1), key)
    return Chances(
        lead, key, alone * allowed, following * allowed, item, signs.form[1:], refutes | is_introduced
    )
