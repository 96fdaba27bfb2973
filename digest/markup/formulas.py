"""Powers and formulas, written on one line."""

from selectolax.lexbor import LexborNode

_FIGURES = "0123456789+-−–"
_RAISED = str.maketrans(_FIGURES, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_LOWERED = str.maketrans(_FIGURES, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋")
_DEEPEST = 30


def raised(text: str) -> str:
    return f"^{_grouped(text)}" if text.strip(_FIGURES) else text.translate(_RAISED)


def lowered(text: str) -> str:
    return f"_{_grouped(text)}" if text.strip(_FIGURES) else text.translate(_LOWERED)


def spelled(node: LexborNode, depth: int = 0) -> str:
    """An element of MathML as text."""
    if node.tag in ("annotation", "annotation-xml", "mphantom"):
        return ""
    parts = [spelled(child, depth + 1) for child in node.iter()] if depth < _DEEPEST else []
    match node.tag, parts:
        case _, []:
            return node.text(strip=True)
        case "msup", [base, power]:
            return base + (power if power in "′″" else raised(power))
        case "msub", [base, index]:
            return base + lowered(index)
        case "msubsup" | "munderover", [base, index, power]:
            return base + lowered(index) + raised(power)
        case "mfrac", [above, below]:
            return f"{_grouped(above)}/{_grouped(below)}"
        case "msqrt", _:
            return f"√{_grouped(''.join(parts))}"
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{_grouped(base)}"
    return (" " if node.tag in ("mtable", "mtr") else "").join(parts)


def _grouped(text: str) -> str:
    return text if len(text) < 2 or text.isdecimal() else f"({text})"
