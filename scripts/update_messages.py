"""Brings the Portuguese catalogues up to date with the source, for `make messages`."""

from collections import defaultdict
from pathlib import Path

from babel.messages import Catalog, pofile
from babel.messages.extract import extract_from_dir

from entrelinhas import translation

SOURCE = Path(translation.__file__).parent
FOLDER = translation.CATALOGUES["pt"]
ESSAYS = Path("analysis", "essays")
# A message goes to the first of these catalogues whose folder holds its file.
CATALOGUES = {"marks.po": ESSAYS / "corrector", "reasons.po": ESSAYS, "messages.po": Path()}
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
        name = next(name for name, folder in CATALOGUES.items() if Path(file).is_relative_to(folder))
        found[FOLDER / name].add(msgid, context=context)
    return found


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def main() -> None:
    for path, template in extract().items():
        catalogue = read(path) if path.exists() else Catalog("pt_BR")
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
