"""The texts here are model-written."""

import random
import re
import textwrap

import pytest

from entrelinhas.errors import InputError
from entrelinhas.ingest.books.checks import check_book
from entrelinhas.ingest.books.source_book import read_book
from entrelinhas.ingest.file import local_file
from entrelinhas.ingest.formats.ligatures import decode_tex, recover_ligatures
from entrelinhas.ingest.text.paragraphs import find_paragraphs
from tests.ingest.makers import write_pdf, write_zip
from tests.support import STORY, write

PARAGRAPHS = [line for line in STORY.read_text(encoding="utf-8").splitlines() if line]
LINES = [line for each in PARAGRAPHS for line in textwrap.wrap(each, 70, break_on_hyphens=False)]
FLED = "O escravo fugiu de noite."


def text_of(path):
    return read_book(local_file(path)).text


def write_tex_pdf(path, lines):
    """As pdfTeX writes one with bitmap fonts: the codes are T1's, and nothing says so."""
    shown = b"".join(b"<%s> Tj 0 -14 Td " % line.encode("latin-1").hex().encode() for line in lines)
    glyph, names = b"500 0 0 0 400 700 d1 0 0 400 700 re f", [b"/a%d" % code for code in range(256)]
    font = b"/Type/Font/Subtype/Type3/FontBBox[0 0 500 700]/FontMatrix[.001 0 0 .001 0 0]"
    font += b"/FirstChar 0/LastChar 255"
    font += b"/Widths[%s]/Encoding<</Differences[0%s]>>" % (b"500 " * 256, b"".join(names))
    font += b"/CharProcs<<%s>>" % b"".join(name + b" 6 0 R" for name in names)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 5 0 R/Resources<</Font<</F 4 0 R>>>>>>",
        b"<<%s>>" % font,
        *(
            b"<</Length %d>>stream\n%s\nendstream" % (len(each), each)
            for each in (b"BT /F 10 Tf 50 700 Td %s ET" % shown, glyph)
        ),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % each for each in enumerate(objects, 1))
    path.write_bytes(b"%%PDF-1.4\n%strailer<</Root 1 0 R>>" % body)
    return path


def test_a_tex_pdf_gives_its_ligatures_dashes_and_quotation_marks(tmp_path):
    path = write_tex_pdf(
        tmp_path / "a.pdf", ["\x1ccou a \x1clha a so\x1brer \x16 \x10uma \x1dor\x11 do o\x1ecio."]
    )
    assert text_of(path) == "ficou a filha a soffrer — “uma flor” do officio."


def test_other_fonts_ligatures_and_loose_accents_are_recovered():
    assert decode_tex("a\x0bei¸c˜ao `a \x0clha, sa´ıa d´água") == "affeição à filha, saía d´água"
    assert recover_ligatures("a \x02lha \x02cou na políƟca, \x03or") == "a filha ficou na política, flor"
    assert recover_ligatures("uma \x01casa \x01branca") == "uma \x01casa \x01branca"


def test_a_page_counter_goes(tmp_path):
    pages = [[*LINES[at : at + 20], f"{at // 20 + 29} 293"] for at in range(0, len(LINES), 20)]
    assert text_of(write_pdf(tmp_path / "a.pdf", *pages)).split() == " ".join(LINES).split()


@pytest.mark.parametrize(
    "whole",
    [
        "guarda-|roupa",
        "terça-|feira",
        "couve-|flor",
        "ex-|senhor",
        "dona-de-|casa",
        "sobre|mesa",
        "passa|tempo",
    ],
)
def test_the_dictionary_tells_a_compound_from_a_broken_word(whole):
    broken = re.sub(r"-?\|", "-\n", whole)
    assert find_paragraphs(f"E viu {broken} ali.", True) == [f"E viu {whole.replace('|', '')} ali."]


def test_a_hyphen_repeated_on_the_next_line_is_one():
    assert find_paragraphs("E então disse-\n-lhe tudo.", True) == ["E então disse-lhe tudo."]


@pytest.mark.parametrize(
    "furniture", ["A CARTA DO ENGENHO", "{n}", "\n{n}\n\nMaria Modelo\n", "CONTOS DO BRASIL {n}"]
)
def test_running_heads_go_from_a_text_that_marks_no_pages(tmp_path, furniture):
    pages = ["\n".join(LINES[at : at + 11]) for at in range(0, len(LINES), 11)]
    text = "".join(f"{page}\n{furniture.format(n=n)}\n" for n, page in enumerate(pages[:-1], 11)) + pages[-1]
    found = text_of(write(tmp_path / "a.txt", text)).split()
    # The first head could be a heading, if it cuts no sentence.
    assert " ".join(found).replace(furniture, "", 1).split() == " ".join(LINES).split()


def test_a_name_in_italics_or_a_refrain_is_no_running_head(tmp_path):
    lines = [
        f"{each}\nLeu a\nGazeta\nde manhã." if at in (1, 2, 9, 30, 32) else each
        for at, each in enumerate(PARAGRAPHS)
    ]
    verse = f"{PARAGRAPHS[2]}\nE o vento levou\n" * 6
    for text in ("\n".join(lines), verse):
        assert text_of(write(tmp_path / "a.txt", text)).split() == text.split()


def test_neither_a_first_stanza_nor_a_first_sentence_is_a_credit(tmp_path):
    poem = "Barqueiro velho, que levais o sal\ne não parais quando a maré desce,\ndizei se o rio vos vê."
    book = read_book(
        local_file(write(tmp_path / "a.txt", f"Biblioteca Nacional, Cancioneiro 12\n{poem}\n{poem}"))
    )
    assert (book.text.split(), book.dropped) == (poem.split() * 2, "Biblioteca Nacional, Cancioneiro 12")
    story = f"Entrei na Biblioteca Nacional numa tarde de chuva, sem saber o que procurava.\n{PARAGRAPHS[2]}"
    assert text_of(write(tmp_path / "b.txt", story)) == story


def epub(path, chapter, notes="", **others):
    items = '<item id="a" href="a.xhtml"/><item id="n" href="n.xhtml"/>'
    spine = '<itemref idref="a"/><itemref idref="n"/>'
    package = f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>"
    container = '<container><rootfile full-path="c.opf"/></container>'
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    members = {"META-INF/container.xml": container, "c.opf": package, "a.xhtml": page.format(chapter)}
    return write_zip(path, members | {"n.xhtml": page.format(notes)} | others)


@pytest.mark.parametrize(
    ("chapter", "notes"),
    [
        (
            '<p>O escravo<a epub:type="noteref" href="#n">1</a> fugiu<span epub:type="pagebreak">23</span> '
            'de noite.</p><aside epub:type="footnote" id="n">Nota.</aside>',
            "",
        ),
        (
            '<p>O escravo<a href="n.xhtml#n">[1]</a> fugiu de noite.</p>',
            '<p id="n"><a href="a.xhtml#r">1</a> Nota.</p>',
        ),
        ("<p>O escravo<sup>1</sup> fugiu de noite.</p><p><sup>1</sup> Nota.</p>", ""),
        (
            '<div class="page-break"><p>O escravo fu<a role="doc-pagebreak"/>giu de noi-<br/>te.</p></div>',
            "",
        ),
    ],
)
def test_an_epubs_notes_and_page_numbers_go(tmp_path, chapter, notes):
    assert text_of(epub(tmp_path / "a.epub", chapter, notes)) == FLED


def test_an_epub_with_encrypted_chapters_is_refused_but_not_one_with_encrypted_fonts(tmp_path):
    def encrypting(name):
        listing = f'<encryption xmlns:e="urn:e"><e:CipherReference URI="{name}"/></encryption>'
        return epub(tmp_path / "a.epub", f"<p>{FLED}</p>", **{"META-INF/encryption.xml": listing})

    assert text_of(encrypting("font.otf")) == FLED
    with pytest.raises(InputError, match="DRM"):
        text_of(encrypting("a.xhtml"))


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>Conto</title><body><p>{0}<p>{0}",
        "<!doctype html><head><title>Conto</title><p>{0}<p class=footnote>Nota.<p>{0}",
        "<head><meta charset=utf-8><main><ul><li class=toc>Índice<li>{0}</ul></main></body></html><p>{0}",
    ],
)
def test_html_may_leave_out_its_optional_end_tags(tmp_path, page):
    assert text_of(write(tmp_path / "a.html", page.format(FLED))) == f"{FLED}\n{FLED}"


def tei(path, text=FLED, author=""):
    header = f"<teiHeader><titleStmt><author>{author}</author></titleStmt></teiHeader>"
    return read_book(local_file(write(path / "a.xml", f"<TEI>{header}<text><p>{text}</p></text></TEI>")))


@pytest.mark.parametrize(
    "text",
    [
        'O escra\n  <lb break="no"/>vo fu-<pb break="no"/>\n<lb break="no"/>giu de<lb/>noi-\n<lb/>te.',
        "O <app>\n<lem>escravo</lem>\n<rdg>cativo</rdg></app> "
        "<app><rdg>fugiu</rdg><rdg>saiu</rdg></app> de noite.",
        "O escravo fugiu de <choice><sic>niote</sic> <corr>noite</corr></choice>.",
    ],
)
def test_tei_gives_one_reading_in_whole_words(tmp_path, text):
    assert tei(tmp_path, text).text == FLED


@pytest.mark.parametrize(
    "author",
    [
        "Modelo, Maria de (?-?)",
        "Modelo, Maria de, 1839?-1908, autora",
        "MODELO, Maria de [ca. 1800]",
        "Modelo, Maria de, séc. XIX",
        "<persName><surname>Modelo</surname><forename>Maria</forename><nameLink>de</nameLink></persName>",
        "Maria de Modelo <idno>Q12</idno>",
    ],
)
def test_a_catalogues_name_is_turned_round(tmp_path, author):
    assert tei(tmp_path, author=author).description["author"] == "Maria de Modelo"


def test_a_book_that_is_largely_not_words_gets_a_warning(workspace, tmp_path, caplog):
    chance = random.Random(0)
    story = "\n".join(PARAGRAPHS)
    assert [*check_book(story)] == []
    scanned = re.sub("[aeo]", lambda letter: chance.choice([letter[0]] * 4 + ["c"]), story)
    assert workspace.ingest_books(write(tmp_path / "a.txt", scanned)).added[0] == 1
    assert re.search(r"a.txt: \d\d% of its words are not Portuguese", caplog.text)


def test_gaps_and_repeats_in_the_chapters_are_reported():
    def told(*headings):
        return [*check_book("\n".join(f"{each}\n{PARAGRAPHS[2]}" for each in headings))]

    (warning,) = told(*(f"CAPÍTULO {each}" for each in ("I", "II", "IV", "V", "V", "VI")))
    assert "“CAPÍTULO II” → “CAPÍTULO IV”; “CAPÍTULO V” → “CAPÍTULO V”." in warning
    assert told("PRIMEIRA PARTE", "I", "II", "SEGUNDA PARTE", "I", "II") == []


def test_the_symbol_fonts_dash_is_a_dash_but_a_fraction_stays(tmp_path):
    text = "¾Pois sim, senhor ¾ disse ela, que andara 2 ¾ léguas em ¾ de hora.\n" * 5
    assert text_of(write(tmp_path / "a.txt", text)).startswith(
        "—Pois sim, senhor — disse ela, que andara 2 ¾ léguas em ¾"
    )
