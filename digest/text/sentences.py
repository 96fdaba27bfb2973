"""Splitting a text into sentences."""

import re
from collections.abc import Iterator

import sentencex

LONGEST = 800
STOPS = ".!?…。！？｡।॥؟۔։።။។"
CLOSERS = "\"'”’“‘»«›‹)]」』）】"

# A full stop inside a number or a host name ends nothing.
_BREAK = re.compile(rf"[\n{STOPS}](?<!\.(?=[a-z0-9]))")
_AROUND = f" \t\r\xa0„‚([「『（【{CLOSERS}"
_SHORTEST_FRAGMENT = 16
_SHORTEST_UNSPACED_FRAGMENT = 7

# Cuts that the segmenter makes and a reader would not, by what stands before and after them.
_BEFORE_A_NAME = r"""
    [A-ZА-Я] MM Mme Mgr TP Tp ThS PGS GS TS Sra? Dra? Sens? Reps? Gov Lt Sgt St Ft Mt vs viz cf incl esp
    т\.\s?[екнч] им ул пр пер пос обл св тов проф акад напр ср m\.in tzw tj
"""
_BEFORE_A_NUMBER = """
    vols? nos? nr pp? ch chap sec sect art para figs? eqs? tab ref ver rev ed ep pt approx ca est max min
    avg ext tel op al bd abs kap рис табл стр гл ст т ок
"""
_OPEN_END = re.compile(
    rf"(?<![\w.'’°&/-])(?:{'|'.join(_BEFORE_A_NAME.split())})\. $"
    r"|\b(?:[Dd](?:er|em|en|ie|as|es)|[AaIi]m|[Zz]u[mr]|[Vv]om|[Ss]eine[mnr]?|[Ii]hre[mnr]?) \d{1,3}\. $"
)
_COUNTS = re.compile(rf"\b(?:{'|'.join(_BEFORE_A_NUMBER.split())})\. $", re.IGNORECASE)
_NUMBER = re.compile(r"[(\[$€£]?\d|[IVX]{2,}\b")
_AMBIGUOUS_END = re.compile(r"(?:\b(?:[^\W\d]{1,4}|approx)\.|\]) ?$")
_PLAIN_END = re.compile(r"(?!pprox)[^\W\d]{5}\. ", re.IGNORECASE)
_ENUMERATOR = re.compile(r"\s*(?:(?:\w+ )?#?\d{1,3}(?:\.\d{1,2})*|[IVX]{1,4})\. ")
_SHORT_FORM = re.compile(r"(?:\b[A-Za-z]\.[A-Za-z]|\b(?:Inc|Corp|Ltd|Co|Jr))\. $")
_LONE_CAPITAL = re.compile(r"\b[A-Z](?:\.|! )$")
_OPENER = re.compile(
    r"[\"“‘']|(?:The|An?|In|It|He|She|They|We|I|But|And|This|That|There|These|On|At|As|If|When|For|His|Her"
    r"|Он[аио]?|Это|Мы|Но|В|На|По)\b(?!\.)"
)
_AFTER_QUOTATION = re.compile(r'(?<=[a-zA-Z]{2}\.["”] )(?=[A-Z])')
_RUNS_ON = re.compile(r"[,;，、]|と[^てこもは]|って")
_PAUSES = (". ", "; ", "；", ", ", "，", "、", "، ", " so ", " but ", " and ", " ")
_MARK = re.compile(f"[{STOPS},;，、،]")
_LONGEST_UNMARKED, _UNMARKED_PIECE = 300, 170


def sentences(text: str, language: str) -> list[str]:
    """A text's sentences, verbatim. None spans two lines or is over `LONGEST` characters."""
    found: list[str] = []
    for line in text.split("\n"):
        pieces = sentencex.segment(language, line)
        if len(pieces) > 1:
            pieces = _mended(pieces)
        # The segmenter runs on after a sentence that ends in a quoted phrase.
        if ".” " in line or '." ' in line:
            pieces = [part for piece in pieces for part in _AFTER_QUOTATION.split(piece)]
        for piece in pieces:
            found += _cut(piece) if len(piece) > _LONGEST_UNMARKED else (piece,)
    return list(filter(None, map(str.strip, found)))


def fragments(text: str) -> set[str]:
    """Rough sentences, cut alike in every language, by which repeated text is recognized."""
    pieces = (part.strip(_AROUND) for part in _BREAK.split(text))
    return {
        piece
        for piece in pieces
        if len(piece) >= (_SHORTEST_UNSPACED_FRAGMENT if "぀" < piece[-1:] < "ꀀ" else _SHORTEST_FRAGMENT)
    }


def is_finished(sentence: str) -> bool:
    """Whether it ends as a sentence does, unlike a heading, a table row or a line that was cut off."""
    bare = (sentence.partition("[")[0] if sentence.endswith("]") else sentence).rstrip(CLOSERS + " \xa0")
    return bare != "" and bare[-1] in STOPS and not bare.endswith(("...", "…"))


def _mended(pieces: list[str]) -> list[str]:
    whole = pieces[:1]
    for piece in pieces[1:]:
        is_numbered = len(whole) == 1 and _ENUMERATOR.fullmatch(whole[0])
        if is_numbered or (len(whole[-1]) < LONGEST and _belong_together(whole[-1][-14:], piece)):
            whole[-1] += piece
        elif whole[-1].endswith((" “", ' "')):  # the mark opens the next sentence
            whole[-1:] = whole[-1][:-1], whole[-1][-1] + piece
        else:
            whole.append(piece)
    return whole


def _belong_together(end: str, following: str) -> bool:
    # Most sentences end in a word that is too long to be an abbreviation.
    if _PLAIN_END.fullmatch(end[-7:]):
        return False
    start = following.lstrip()
    # With no space after it, a full stop is most often inside a name or a piece of code.
    if end[-1] == "." and (following[0].isalnum() or following[0] in "/_"):
        return end.endswith((" .", "(.", "/.", ").")) or not _OPENER.match(following)
    if start[:1].islower() and start.partition(" ")[0].islower() and _AMBIGUOUS_END.search(end):
        return True
    if end.endswith(". "):
        if _NUMBER.match(start) and _COUNTS.search(end):
            return True
        return bool(_OPEN_END.search(end) or _SHORT_FORM.search(end)) and not _OPENER.match(following)
    if _LONE_CAPITAL.search(end):
        return not _OPENER.match(following)
    return end.rstrip()[-1:] in CLOSERS and bool(_RUNS_ON.match(following))


def _cut(run: str) -> Iterator[str]:
    """Divide text that lacks sentence marks at its strongest pauses."""
    start, longest = 0, LONGEST if _MARK.search(run) else _UNMARKED_PIECE
    while len(run) - start > longest:
        reach = start + min(longest, LONGEST // 2)
        places = (run.rfind(pause, start + LONGEST // 8, reach) for pause in _PAUSES)
        end = next((place + 1 for place in places if place > 0), reach)
        yield run[start:end]
        start = end
    yield run[start:]
