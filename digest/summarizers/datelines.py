"""The place and agency that open a news report."""

import re

_CAPITALS = r"[A-ZÀ-ÞА-Я][A-ZÀ-ÞА-Я.'’/-]{2,}(?: [A-ZÀ-ÞА-Я.'’/-]{2,}){0,3}"
_NAME = r"[A-ZÀ-ÞА-Я][\w.'’/-]*(?: [A-ZÀ-ÞА-Я\d][\w.'’-]*){0,3}"
_REGION_AND_DATE = r"(?:, (?:[A-Z\d][\w.]*)(?: [\w.]+){0,2}){0,3}"
_AGENCY = r"(?:\([A-Za-z][\w ./&-]{1,24}\)|/\w+/)"
_DASH = r"(?:--|[–—―]|- )"
_FORMS = (
    rf"(?:{_NAME}{_REGION_AND_DATE} ?)?{_AGENCY} ?{_DASH}",
    rf"{_CAPITALS}{_REGION_AND_DATE} ?{_DASH}",
    rf"{_NAME}{_REGION_AND_DATE} \([A-Z]{{2,5}}\)(?=[\w\"“])",
    r"\([A-Z]{2,5}\)",
)
_DATELINE = re.compile(f"(?:{'|'.join(_FORMS)}) *")
_LONGEST = 90


def without_dateline(sentence: str) -> str:
    """Cut an opening such as "OSLO, May 3 (Agency) -", if a sentence begins after it."""
    found = _DATELINE.match(sentence, endpos=_LONGEST)
    rest = sentence[found.end() :] if found else ""
    return rest if rest and not rest[0].islower() else sentence
