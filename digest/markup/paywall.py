"""Whether a text is only the opening of a paid one."""

from itertools import takewhile

from selectolax.lexbor import LexborNode

from digest.markup.seen import is_hidden
from digest.markup.tree import following, lineage

# As Substack, Steady and Jetpack, Ghost, and two of WordPress's membership plugins call the box.
_NAMES = ("paywall", "upgrade-cta", "pmpro_content_message", "mepr-unauthorized")
_BOXES = ":is(div, aside, section):is({})".format(", ".join(f'[class*="{name}"]' for name in _NAMES))
_LONGEST_PITCH = 500


def cut_at_paywall(root: LexborNode, holding: str = "*") -> bool:
    """Take out the box that asks for money, if it ends an element's text and has a match of `holding`."""
    for box in root.css(_BOXES)[-10:]:
        around = list(takewhile(lambda node: node.mem_id != root.mem_id, lineage(box)))
        after = (each for node in around for each in following(node))
        length = sum(len(each.text(strip=True)) for each in (box, *after))
        is_shown = around and not any(is_hidden(node, node.attributes) for node in around)
        if is_shown and length < _LONGEST_PITCH and box.css_first(holding):
            box.decompose()
            return True
    return False
