"""A page with every kind of block. It is fiction."""

from base64 import b64decode
from html import escape

TITLE = "Harbour ferry returns after winter repairs"
PROSE = [
    "Commuters in Marlby get their ferry back on Monday, four months after its engine failed in a storm.",
    "The council paid for a new engine and had the deck widened, so that it now takes thirty bicycles.",
    "Fares stay as they were last year, and the first crossing leaves the north quay at six in the morning.",
    "The skipper, who has worked the route for twenty years, said that she had missed the early shift.",
    "A second boat is to join the route in the summer, if the harbour office can find a crew for it.",
]
PICTURE = b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAIAAAB7QOjdAAAADUlEQVR4nGNQCJgARAAGJwIBNdtAdAAAAABJRU5ErkJggg=="
)
CODE = 'def sails(tide):\n    if tide > 4:  # metres above the datum of the chart\n\n        return "yes"'


def form(picture):
    linked = PROSE[0].replace("their ferry", '<a href="/ferry" onclick="alert(1)">their <i>ferry</i></a>')
    return f"""<title>{TITLE}</title><article><h1>{TITLE}</h1>
<p>{linked}</p>
<figure><img src="{picture}" alt="A blue boat"><figcaption>The ferry at the north quay</figcaption></figure>
<p>{PROSE[1]} {PROSE[2]}</p><script>alert(2)</script>
<h3>How to board</h3>
<ol><li>Buy a ticket<ul><li>at the kiosk<li>or <a href="javascript:alert(3)">from the mate</a> on board</ul>
<li>Wait behind the <b>yellow</b> line</ol>
<table><tr><th>Day<th>Leaves<th>Fare<tr><td>Monday<td>6:00<td>£2<tr><td>Sunday<td>9:30<td>£3</table>
<blockquote><p>{PROSE[3]}</p></blockquote>
<h4>When she sails</h4><pre><code>{escape(CODE)}</code></pre><p>{PROSE[4]}</p></article>"""
