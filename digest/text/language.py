"""Which language a text is in."""

import pycld2

UNKNOWN = "und"


def detect(text: str) -> str:
    """The ISO 639 code of a clean text's language."""
    _, _, found = pycld2.detect(text[:1500], isPlainText=True, bestEffort=True)
    code: str = found[0][1].split("-")[0]
    return UNKNOWN if code == "un" else code
