"""A scholar's corrections to the characters."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form
from fastapi.responses import Response

from entrelinhas.errors import InputError, UsageError
from entrelinhas.translation import Message
from entrelinhas.web.books.address import own_page
from entrelinhas.web.downloads import PATIENCE
from entrelinhas.web.page import Page, RequestedPage, Text
from entrelinhas.web.pages.books.characters import find_member
from entrelinhas.workspace.books.pages.corrections import WaitBeforeCorrecting

router = APIRouter()

Texts = Annotated[tuple[str, ...], Form()]
Number = Annotated[int | None, Form(ge=0, lt=10**6)]


def correcting(page: RequestedPage) -> Page:
    page.workbench.runner = WaitBeforeCorrecting(PATIENCE)
    return page


Correcting = Annotated[Page, Depends(correcting)]


@router.post("/characters")
def correct_several(
    page: Correcting,
    action: Annotated[Literal["merge", "set", "remove", "add"], Form()],
    book_id: Annotated[int, Form()],
    chosen: Annotated[tuple[int, ...], Form()] = (),
    attribute: Text = "",
    value: Text = "",
    name: Text = "",
    back: Text = "",
) -> Response:
    workbench = page.workbench
    if action == "add":
        workbench.characters_add(name, book_id)
    elif action == "merge":
        if len(set(chosen)) < 2:
            raise UsageError(Message("Tick two or more characters to merge."))
        workbench.characters_merge(chosen, book_id)
    elif not chosen:
        raise UsageError(Message("Tick some characters first."))
    elif action == "remove":
        workbench.characters_remove(chosen, book_id)
    else:
        workbench.characters_edit(chosen, attributes={attribute: value}, book=book_id)
    return page.go(own_page(back) or "characters")


@router.post("/characters/{character_id}")
def edit(
    page: Correcting,
    character_id: int,
    name: Text,
    alias: Text = "",
    attributes: Texts = (),
    values: Texts = (),
) -> Response:
    """An attribute with no value is taken away."""
    member = find_member(page, character_id)
    given = {key: value for key, value in zip(attributes, values, strict=False) if key.strip()}
    # A guess that is left as it was stays a guess.
    changes = {key: value for key, value in given.items() if member.attributes.get(key, "") != value}
    page.workbench.characters_edit(character_id, name, changes, alias.strip() or None)
    return page.go(f"characters/{character_id}")


@router.post("/characters/{character_id}/split")
def split(
    page: Correcting,
    character_id: int,
    name: Text = "",
    aliases: Texts = (),
    part: Text = "",
    first: Number = None,
    last: Number = None,
) -> Response:
    where = [f"book_id={find_member(page, character_id).book_id}"]
    where += [f"part={part}"] * bool(part) + [f"chapter={first or ''}..{last or ''}"] * bool(first or last)
    try:
        both = page.workbench.characters_split(character_id, aliases, name.strip() or None, where).records()
    except InputError as error:
        if isinstance(str(error), Message):
            raise
        raise UsageError(
            Message(
                "Tick some forms of the name, but not all; or choose chapters that mention the character."
            )
        ) from None
    return page.go(f"characters/{max(row['character_id'] for row in both)}")
