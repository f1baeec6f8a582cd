"""Brings the Portuguese catalogues up to date with the source, for `make messages`."""

from collections import defaultdict
from fnmatch import fnmatch
from functools import partial
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from entrelinhas import translation

SOURCE = Path(translation.__file__).parent
FOLDER = translation.CATALOGUES["pt"]
# A message goes to the first catalogue with a pattern that its file's path matches.
CATALOGUES = {
    "grader.po": "analysis/essays/*",
    "books.po": "*/books* */language/* */narrative/* */patterns* */reading* */sketch* */study/* */topic* "
    "*/analysis.* */comparison.html */corpus.html */distribution.* */family.html */method.txt",
    "files.po": "ingest/*",
    "essays.po": "*/essay* */gradebook* */grading/* */school/* */assignments.py */calibration.py "
    "*/classes.py */corrections.html */marked.html */names.html */sheet* */theme*",
    "messages.po": "*",
}
METHODS = [("**.py", "python"), ("**/templates/**", "jinja2.ext:babel_extract")]
OPTIONS = {"**/templates/**": {"silent": "false"}}
KEYWORDS = {"Message": None, "_": None, "ngettext": (1, 2), "pgettext": ((1, "c"), 2)}
# Babel's own header has dates, and its entries have line numbers. Both would conflict in every merge.
HEADER = rb"""msgid ""
msgstr ""
"Language: pt_BR\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"
"Content-Type: text/plain; charset=utf-8\n"

"""


def extract() -> dict[Path, Catalog]:
    """The source's messages, by the file that translates them."""
    found: dict[Path, Catalog] = defaultdict(Catalog)
    for file, _, msgid, _, context in extract_from_dir(SOURCE, METHODS, OPTIONS, KEYWORDS):
        name = next(
            name for name, paths in CATALOGUES.items() if any(map(partial(fnmatch, file), paths.split()))
        )
        found[FOLDER / name].add(msgid, context=context)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def main() -> None:
    translated = [each for path in FOLDER.glob("*.po") for each in read(path) if each.id and not each.fuzzy]
    for path, template in extract().items():
        catalogue = read(path) if path.exists() else pofile.read_po(BytesIO(HEADER))
        # A message that another catalogue has, or had, takes its translation from there.
        for each in translated:
            if template.get(each.id, each.context) and not catalogue.get(each.id, each.context):
                catalogue[each.id] = each.clone()
        # A reworded message keeps its old translation, marked fuzzy and not shown until it is checked.
        catalogue.update(template)
        for message in catalogue:
            # Babel takes "95% intervals" for a placeholder.
            message.flags &= {"fuzzy"}
        with path.open("wb") as file:
            file.write(HEADER)
            pofile.write_po(
                file, catalogue, width=0, omit_header=True, sort_output=True, ignore_obsolete=True
            )


if __name__ == "__main__":
    main()
