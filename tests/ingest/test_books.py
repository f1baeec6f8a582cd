import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.ingest.books.editions import SAME_BOOK, resemblance, sketch
from entrelinhas.ingest.books.source_book import read_book
from entrelinhas.ingest.file import local_file
from entrelinhas.ingest.text.paragraphs import find_paragraphs
from tests.ingest.makers import serving, write_docx, write_pdf, write_zip
from tests.service_support import story_part
from tests.support import DATA, STORY, needs_data, rows, value, write

PARAGRAPHS = [line for line in STORY.read_text(encoding="utf-8").splitlines() if line]
TITLE, AUTHOR = "Um Conto", "Maria Modelo"
HTML = "".join(f'<p>{each}<span class="pagenum">[7]</span></p>' for each in PARAGRAPHS)


def words(text):
    return re.findall(r"[^\W_]+(?:-[^\W_]+)*", text)


def as_gutenberg(path):
    body = "\n\n".join(textwrap.fill(each, 70, break_on_hyphens=False) for each in PARAGRAPHS)
    header = f"The Project Gutenberg EBook\n\nTitle: {TITLE}\n\nAuthor: {AUTHOR}\n\nRelease Date: May 2, 2017"
    start, end = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK UM CONTO ***" for edge in ("START", "END"))
    return write(path, f"{header}\n\n{start}\n\nProduced by a model\n\n\n{body}\n\n{end}\nLicence")


def as_pdf(path):
    lines = ["MINISTÉRIO DA CULTURA", *(line for each in PARAGRAPHS for line in textwrap.wrap(each, 80))]
    starts = range(0, len(lines), 20)
    return write_pdf(
        path, *(["Contos do Brasil", *lines[at : at + 20], f"- {at // 20 + 3} -"] for at in starts)
    )


def as_epub(path):
    package = f"""<package xmlns:dc="urn:dc"><metadata><dc:title>{TITLE}</dc:title>
        <dc:creator>{AUTHOR}</dc:creator>
        <dc:date>2016-12-16</dc:date></metadata><manifest><item id="b" href="a%20b.xhtml"/>
        <item id="n" href="n.xhtml" properties="nav"/></manifest><spine>
        <itemref idref="n"/><itemref idref="b"/>        </spine></package>"""
    container = '<container><rootfile full-path="o/c.opf"/></container>'
    members = {"META-INF/container.xml": container, "o/c.opf": package, "o/n.xhtml": "Índice"}
    return write_zip(path, members | {"o/a b.xhtml": f'<meta charset="utf-8">{HTML}'})


def as_tei(path):
    about = f"<titleStmt><title>{TITLE}</title><author>Modelo, Maria (1800-1870)</author></titleStmt>"
    text = "".join(f"<p>{each}<note>Nota.</note></p>" for each in PARAGRAPHS)
    return write(path, f"<TEI><teiHeader>{about}<date>2021</date></teiHeader><text>{text}</text></TEI>")


EDITIONS = {
    "g.txt": as_gutenberg,
    "b.epub": as_epub,
    "b.xml": as_tei,
    "b.html": lambda path: write(
        path,
        f'<head><title>{TITLE}</title><meta name="author" content="{AUTHOR}"></head><nav>Menu</nav>{HTML}',
    ),
    "b.docx": lambda path: write_docx(
        path, PARAGRAPHS, title="Microsoft Word - x.rtf", author="Deise Digitadora"
    ),
    "b.pdf": as_pdf,
}


@pytest.mark.parametrize("name", EDITIONS)
def test_every_format_gives_the_words_and_only_the_description_that_it_really_has(tmp_path, name):
    book = read_book(local_file(EDITIONS[name](tmp_path / name)))
    assert words(book.text) == words("\n".join(PARAGRAPHS))
    assert book.description == ({} if name in ("b.docx", "b.pdf") else {"title": TITLE, "author": AUTHOR})


def test_a_second_format_is_noticed_and_what_was_dropped_can_be_seen(workspace, tmp_path, caplog):
    workspace.ingest_books(as_gutenberg(tmp_path / "g.txt"))
    assert "Licence" in value(workspace, "SELECT dropped FROM book_editions")
    other = write(tmp_path / "old.txt", "\n".join(PARAGRAPHS).replace("ele", "elle").replace("í", "i"))
    assert workspace.ingest_books(other).added[0] == 0
    assert f"another edition of {TITLE!r}" in caplog.text
    assert workspace.ingest_books(write(tmp_path / "v1.txt", "\n".join(PARAGRAPHS[:24]))).added[0] == 1
    assert workspace.ingest_books(other, force=True).added[0] == 1


def test_a_corrected_file_replaces_its_book_and_rulings_follow_their_words(mined):
    mined.sql("INSERT INTO ruling SELECT topic_id, book_id, start_offset, true FROM occurrence", write=True)
    path = write(mined.settings.home.with_name("story.txt"), "Uma frase nova.\n" + "\n".join(PARAGRAPHS))
    mined.sql("UPDATE book SET source = %s", [str(path)], write=True)
    assert mined.ingest_books(path).updated[0] == 1
    mined.work()
    ruled = (
        "SELECT count(*), count(is_excluded) FROM occurrence LEFT JOIN ruling USING (book_id, start_offset)"
    )
    ((occurrences, rulings),) = rows(mined, ruled)
    assert occurrences == rulings > 0
    assert value(mined, "SELECT text FROM sentences WHERE position = 0") == "Uma frase nova."


def test_a_metadata_file_describes_books_without_undoing_corrections(workspace, tmp_path):
    for number in range(2):
        write(tmp_path / "in" / f"{number}.txt", story_part(number))
    table = write(tmp_path / "m.csv", "Arquivo;Título;Ano\n0.txt;Zero;1870\n1.txt;Um;século\n", "cp1252")
    assert "line 3" in workspace.ingest_books(tmp_path / "in", table).attrs["problems"][0]
    workspace.books_edit("Zero", year=1871)
    assert workspace.ingest_books(tmp_path / "in", table).unchanged[0] == 2
    assert value(workspace, "SELECT year FROM books WHERE title = 'Zero'") == 1871


@pytest.mark.parametrize(
    ("listed", "authors", "problems"),
    [
        ("bk/machado/contos.txt,M\nlima\\contos.txt,L", ["L", "M"], 0),
        ("contos.txt,M\nlima/contos,L", ["L", "M"], 0),
        ("machado/contos.txt,M", [None, "M"], 0),
        ("contos.txt,M\ncontos.txt,L", [None, None], 2),
        ("contos.txt,M", [None, None], 2),
        ("machado/contos.txt,M\nlima/contos.txt,L\nlima/contos.txt,X", [None, "M"], 1),
    ],
)
def test_folders_tell_apart_books_of_one_file_name(workspace, tmp_path, listed, authors, problems):
    for number, folder in enumerate(("lima", "machado")):
        write(tmp_path / "bk" / folder / "contos.txt", story_part(number))
    result = workspace.ingest_books(tmp_path / "bk", write(tmp_path / "m.csv", f"file,author\n{listed}\n"))
    assert len(result.attrs["problems"]) == problems
    assert list(value(workspace, "SELECT array_agg(author ORDER BY source) FROM books")) == authors


def test_a_bad_year_costs_a_row_only_its_year(workspace, tmp_path, caplog):
    table = write(tmp_path / "m.csv", "file,title,author,year\na.txt,Contos,Lima,c. 1870\n")
    (problem,) = workspace.ingest_books(write(tmp_path / "a.txt", story_part(0)), table).attrs["problems"]
    assert "c. 1870" in problem
    assert "not listed" not in caplog.text
    assert rows(workspace, "SELECT title, author, year FROM books") == [("Contos", "Lima", None)]


POEM = "Minha terra tem palmeiras,\nOnde canta o sabiá."


@pytest.mark.parametrize(
    ("old", "new", "books"),
    [
        ("\n".join(PARAGRAPHS[:15]), "\n".join(PARAGRAPHS), 1),
        ("\n".join(PARAGRAPHS), "\n".join(PARAGRAPHS[:15]), 1),
        (POEM, POEM.replace("canta", "cantava"), 1),
        (POEM, "Minha alma tem saudades,\nQue o tempo não levará.", 2),
        ("\n".join(PARAGRAPHS[:15]), "\n".join(PARAGRAPHS[15:]), 2),
    ],
    ids=["extended", "cut", "one word", "another poem", "another story"],
)
def test_only_a_related_text_at_the_same_path_replaces_a_book(workspace, tmp_path, old, new, books):
    workspace.ingest_books(write(tmp_path / "a.txt", old))
    assert workspace.ingest_books(write(tmp_path / "a.txt", new)).updated[0] == (books == 1)
    assert value(workspace, "SELECT count(*) FROM books") == books


def test_a_book_loads_from_a_url_whose_secrets_are_never_shown(shell, workspace, tmp_path):
    as_epub(tmp_path / "b.epub")
    with serving(tmp_path) as host:
        result = shell(
            "ingest", "books", *(f"http://ana:segredo@{host}/{name}.epub?k=segredo" for name in "bx")
        )
    assert "404" in result.stderr
    assert "segredo" not in result.stderr + value(workspace, "SELECT source FROM books")


def test_an_index_is_dropped_but_never_the_verse_after_it(tmp_path):
    front = ["ÍNDICE", "A carta", "O engenho", "A carta", "I"]
    prose = read_book(local_file(write(tmp_path / "a.txt", "\n".join(front + PARAGRAPHS[2:]))))
    assert prose.text.split("\n") == ["A carta", "I", *PARAGRAPHS[2:]]
    verse = "\n".join(
        [PARAGRAPHS[2], "ÍNDICE", *(f"Verso {number}, que o mar levou!" for number in range(99))]
    )
    assert read_book(local_file(write(tmp_path / "b.txt", verse))).text == verse


def test_a_pdf_without_text_is_called_a_scan(workspace, tmp_path):
    assert "scanned" in workspace.ingest_books(write_pdf(tmp_path / "a.pdf", [], [])).attrs["problems"][0]


@pytest.mark.parametrize(
    "whole",
    [
        "escra|vidão",
        "disse-|lhe",
        "dis|se",
        "ergueu-|se",
        "gen|te",
        "amá-|lo",
        "cava|lo",
        "Pai-|Raiol",
        "ca|sa",
    ],
)
def test_a_hyphen_at_a_lines_end_stays_only_where_the_word_has_one(whole):
    broken = re.sub(r"-?\|", "-\n", whole)
    assert find_paragraphs(f"E então {broken} ali.", True) == [f"E então {whole.replace('|', '')} ali."]


@given(st.integers(40, 110), st.sampled_from(["\n", "\n\n"]), st.sampled_from(["", "    "]))
def test_unwrapping_keeps_every_word_at_any_width(width, gap, indent):
    wrapped = gap.join(textwrap.fill(each, width, initial_indent=indent) for each in PARAGRAPHS)
    found = find_paragraphs(wrapped)
    assert words("\n".join(found)) == words("\n".join(PARAGRAPHS))
    assert found == PARAGRAPHS or (gap, indent) == ("\n", "")


@needs_data
@pytest.mark.parametrize(
    ("found", "clean"),
    [
        ("pdftotext-as-vitimas-algozes.txt", "five/as-vitimas-algozes.txt"),
        ("mec-memorias-postumas.pdf", "five/memorias-postumas-de-bras-cubas.txt"),
        ("ursula.epub", "five/ursula.txt"),
        ("gutenberg-54829-h-bras-cubas.htm", "as-found/gutenberg-54829-8-bras-cubas.txt"),
    ],
)
def test_a_downloaded_edition_gives_nearly_the_words_of_the_clean_text(found, clean):
    one, other = (read_book(local_file(DATA / "books" / each)).text for each in (f"as-found/{found}", clean))
    assert (Counter(words(one)) & Counter(words(other))).total() > 0.998 * max(
        map(len, map(words, (one, other)))
    )
    assert resemblance(sketch(one), sketch(other)) > SAME_BOOK


@needs_data
def test_a_clean_text_keeps_all_its_words():
    for path in (DATA / "books" / "five").iterdir():
        assert words(read_book(local_file(path)).text) == words(path.read_text("utf-8").replace("\xad", ""))
