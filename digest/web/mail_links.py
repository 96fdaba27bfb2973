"""Where the signed links of a mail lead. They need no password, so they show nothing but their own story.

Scanners open every link in a mail, so opening one only shows a button.
"""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Response
from fastapi.responses import RedirectResponse

from digest.manage.reader import Reader
from digest.model.taste import Reaction
from digest.render.signing import Signer
from digest.web.archive_pages import stylesheet
from digest.web.queries import TheArchive
from digest.web.visit import TheVisit


def _check_signature(archive: TheArchive, reader: str, id: int, signature: str) -> None:
    key = archive.link_key()
    if not (key and Signer(key, reader).has_signed(id, signature)):
        raise HTTPException(403, "This link is not whole, or not from here. Open it from the mail again.")
    if reader not in archive.settings.readers:
        raise HTTPException(410, "This link is for a reader whom no edition serves any more.")


router = APIRouter(prefix="/tap/{reader}/{id}/{signature}", dependencies=[Depends(_check_signature)])
router.add_api_route("/style.css", stylesheet)


@router.api_route("/{reaction}", methods=["GET", "HEAD"])
def ask(visit: TheVisit, reader: str, id: int, reaction: Reaction) -> Response:
    done = visit.archive.reactions([id], reader)[id]
    return visit.page("tap.html", article=visit.archive.article(id), reaction=reaction, done=done)


@router.post("/{reaction}")
def confirm(
    visit: TheVisit, reader: str, id: int, reaction: Reaction, undo: Annotated[bool, Form()] = False
) -> Response:
    Reader(visit.archive, reader).react(reaction, [id], undo=undo)
    return RedirectResponse(reaction, 303)
