"""The UOL essays with their graders' corrections, and their fixed split by prompt."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

from entrelinhas.analysis.essays.corrector.edits import Edit, Gap
from entrelinhas.analysis.essays.corrector.tokens import Token, find_passages
from entrelinhas.analysis.essays.corrector.training.examples import Corrected, Correction, Slot, read_records
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon

Split = Literal["train", "dev", "test"]
Record = dict[str, Any]

TEST_SHARE, DEV_SHARE = 0.16, 0.10
GAPS = {",": Gap.COMMA, ".": Gap.STOP}


def split_of(prompt: int) -> Split:
    drawn = crc32(f"prompt {prompt}".encode()) / 2**32
    return "test" if drawn < TEST_SHARE else "dev" if drawn < TEST_SHARE + DEV_SHARE else "train"


def essays(data: Path, split: Split) -> list[Record]:
    records = read_records(data / "essays" / "uol" / "corrections.jsonl.xz")
    return [record for record in records if split_of(record["id_prompt"]) == split]


def paragraphs(data: Path, lexicon: Lexicon) -> Iterator[Corrected]:
    for record in essays(data, "train"):
        for tokens in find_passages(record["essay"], lexicon.is_word):
            yield corrected(tokens, record)


def corrected(tokens: list[Token], record: Record) -> Corrected:
    paragraph = Corrected([Slot(token.form) for token in tokens])
    for start, end in record["faulted"]:
        for at in _within(tokens, start, end):
            paragraph.set(at, edit=None, gap=None)
    edits = [edit for edit in record["edits"] if tokens[0].start <= edit["start"] <= tokens[-1].end]
    # Rewording comes first, so that the doubt around it does not erase a plain correction.
    for edit in sorted(edits, key=lambda edit: edit["kind"] != "wording"):
        covered, right = _within(tokens, edit["start"], edit["end"]), edit["right"]
        before = sum(token.end <= edit["start"] for token in tokens) - 1
        if edit["kind"] == "wording":
            for at in (before, *covered):
                paragraph.set(at, gap=None)
        if covered and tokens[covered[0]].form == "." and right in ("", ","):
            paragraph.set(covered[0], edit=Edit.JOIN_SENTENCES)
        elif covered:
            paragraph.corrections.append(Correction(covered[0], len(covered), right))
        elif not right[:1].isalpha():
            paragraph.set(before, gap=GAPS.get(right[:1]))
        elif before + 1 < len(tokens):
            paragraph.corrections.append(Correction(before + 1, 1, f"{right} {tokens[before + 1].form}"))
    paragraph.corrections.sort()
    return paragraph


def _within(tokens: list[Token], start: int, end: int) -> list[int]:
    return [at for at, token in enumerate(tokens) if token.start < end and start < token.end]
