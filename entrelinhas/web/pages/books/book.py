"""One book: its description, its chapters, and its removal."""

from typing import Annotated, Any

from fastapi import APIRouter, Form
from fastapi.responses import Response
from markupsafe import Markup

from entrelinhas.errors import InputError, NotFoundError
from entrelinhas.web.page import Page, RequestedPage, Text

router = APIRouter()

Flag = Annotated[bool, Form()]


@router.get("/books/{book_id:int}")
def book(page: RequestedPage, book_id: int) -> Response:
    return _book(page, book_id)


@router.post("/books/{book_id:int}")
def edit(
    page: RequestedPage, book_id: int, title: Text, author: Text = "", year: Text = "", movement: Text = ""
) -> Response:
    page.workbench.books_edit(book_id, title, author, year, movement)
    return page.go("books")


@router.post("/books/{book_id:int}/remove")
def remove(page: RequestedPage, book_id: int, analyses: Flag = False) -> Response:
    page.workbench.remove("book", book_id, analyses)
    return page.go("books")


@router.get("/books/{book_id:int}/chapters")
def chapters(page: RequestedPage, book_id: int) -> Response:
    """Where a refused correction leaves the browser."""
    return page.go(f"books/{book_id}")


@router.post("/books/{book_id:int}/chapters")
def add_chapter(page: RequestedPage, book_id: int, starts: Text = "", chapter: Text = "") -> Response:
    try:
        page.workbench.books_chapter(book_id, starts=starts, chapter=chapter)
    except InputError as error:
        sent = {"starts": starts, "chapter": chapter}
        return _book(page, book_id, status=400, problems=[str(error)], sent=sent)
    return page.go(f"books/{book_id}")


@router.post("/books/{book_id:int}/chapters/reset")
def reset_chapters(page: RequestedPage, book_id: int) -> Response:
    page.workbench.books_chapters_reset(book_id)
    return page.go(f"books/{book_id}")


@router.post("/books/{book_id:int}/chapters/{number}")
def edit_chapter(
    page: RequestedPage, book_id: int, number: int, chapter: Text = "", part: Text = "", merge: Flag = False
) -> Response:
    if merge:
        page.workbench.books_chapter(book_id, number, merge=True)
    else:
        page.workbench.books_chapter(book_id, number, chapter=chapter, part=part)
    return page.go(f"books/{book_id}")


def _book(page: Page, book_id: int, **values: Any) -> Response:
    workbench = page.workbench
    if not (found := [each for each in workbench.books_list().records() if each["book_id"] == book_id]):
        raise NotFoundError(f"There is no book {book_id}.")

    def outline() -> Markup:
        return page.render(
            "pages/study/chapters.html",
            book_id=book_id,
            chapters=workbench.books_chapters(book_id).records(),
            is_corrected=workbench.has_corrected_chapters(book_id),
        )

    def doubts() -> Markup:
        return page.render("pages/study/notes.html", notes=workbench.book_doubts(book_id))

    return page.show(
        "study/book",
        book=found[0],
        citing=workbench.analyses_citing(book_id),
        outline=page.later(outline),
        doubts=page.later(doubts, "live-doubts"),
        **values,
    )
