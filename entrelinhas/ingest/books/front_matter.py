"""Drops what publishers put around a work: Gutenberg's header and licence, credits, lists and indexes."""

import re

from entrelinhas.ingest.cleaning import fold

GUTENBERG_START = re.compile(
    r"\*{3} ?START OF TH\w+ PROJECT GUTENBERG[^*]{0,300}\*{3}|\*END\*THE SMALL PRINT.*"
)
GUTENBERG_END = re.compile(r"(?im)^\W*End of (?:th\w+ )?Project Gutenberg")
GUTENBERG_CREDIT = re.compile(
    r"\s*(?:Produced|E-text prepared|Produzido) (?:by|por) (?:.+\n){1,6}?(?=\s*\n|[^a-z\n]+\n)"
)
NOTICE = re.compile(
    r"(?i)https?://|www\.|\w@\w+\.\w|©|\bISBN\b|direitos reservados|biblioteca (?:virtual|digital)|"
    r"(?:obra|texto|livro|material).{,30} dom[íi]nio p[úu]blico|texto-base|digitalizad[oa] por|"
    r"redistribu[íi]do livremente|ficha catalogr[áa]fica|project gutenberg|proofreading team|^produced by|"
    r"^notas? d[eo] (?:editor|transcri)|copyright|^\W*\d+\.?[ªa]? edi[çc][ãa]o"
)
# A story or a poem may mention one of these too.
PUBLISHER = re.compile(
    r"(?i)biblioteca nacional|minist[ée]rio da (?:cultura|educa)|departamento nacional do livro|"
    r"n[úu]cleo de (?:educa[çc][ãa]o|pesquisas)|universidade da amaz[ôo]nia|dom[íi]nio p[úu]blico|"
    r"^(?:t[yi]po(?:graph|graf)ia|livraria|editora|imprensa nacional)\b"
)
SOURCE_NOTE = re.compile(r"(?i)texto-fonte|obra completa|[\w ]+: editora\b|publicado originalmente")
LIST_LABEL = re.compile(
    r"(?i)\W*(?:[íi]ndice(?: geral)?|sum[áa]rio|contents|(?:obras )?d[oa] (?:mesm[oa] )?au[ct]?th?ora?)\W*"
)
NUMBERED = re.compile(r"(?:(?i:cap[íi]tulo|parte|livro)\b.{0,30}|[IVXLC]+|\d{1,3})\W*")
THE_END = re.compile(r"(?i)\W*fim\W*")
OPENING_PARAGRAPHS = 400


def drop_gutenberg(text: str, dropped: list[str]) -> str:
    start, end = GUTENBERG_START.search(text), GUTENBERG_END.search(text, len(text) // 20)
    if not start and not end:
        return text
    first, last = start.end() if start else 0, end.start() if end else len(text)
    if credit := GUTENBERG_CREDIT.match(text, first):
        first = credit.end()
    dropped += filter(None, (text[:first].strip(), text[last:].strip()))
    # Its plain texts write italics as _so_ and dashes as --.
    return re.sub(r"(?<!-)--(?!-)", "—", re.sub(r"(?<!\w)_+|_+(?!\w)", "", text[first:last]))


def drop_front_and_back(paragraphs: list[str], is_typeset: bool, dropped: list[str]) -> list[str]:
    """A note on the source edition is left in a text that someone has prepared, one paragraph to a line."""
    head = paragraphs[:OPENING_PARAGRAPHS]
    body = next((at for at, each in enumerate(head) if _is_prose(each) and not _is_credit(each)), 0)
    unwanted = {at for at in range(body) if NOTICE.search(head[at]) or _names_a_publisher(head[at])}
    if is_typeset and any(each.lower().startswith("texto-fonte") for each in head[:body]):
        unwanted |= {at for at in range(body) if SOURCE_NOTE.match(head[at])}
    last = next((at for at in reversed(range(len(paragraphs))) if _ends_the_work(paragraphs[at])), 0)
    unwanted |= {at for at in range(last + 1, len(paragraphs)) if last and _is_credit(paragraphs[at])}
    longest = max(sum(map(len, paragraphs)) // 10, 1000)
    for found in (_front_list(head[:body]), _back_list(paragraphs, last)):
        # Verse has no prose to end a list, and must not go with it.
        if sum(len(paragraphs[at]) for at in found) <= longest:
            unwanted.update(found)
    dropped += [paragraphs[at] for at in sorted(unwanted)]
    return [each for at, each in enumerate(paragraphs) if at not in unwanted]


def _front_list(front: list[str]) -> range:
    """From its label up to the first text's heading, which may repeat one of its entries."""
    label = next((at for at, each in enumerate(front) if LIST_LABEL.fullmatch(each)), None)
    if label is None:
        return range(0)
    entries = [*map(fold, front)]
    repeated = (
        at for at in range(len(front) - 4, len(front)) if at > label and entries[at] in entries[label:at]
    )
    has_number = len(front) > 1 and NUMBERED.fullmatch(front[-2]) and not NUMBERED.fullmatch(front[-1])
    return range(label, max(next(repeated, len(front) - 1 - bool(has_number)), label + 1))


def _back_list(paragraphs: list[str], last: int) -> range:
    labels = (at for at in range(last + 1, len(paragraphs)) if LIST_LABEL.fullmatch(paragraphs[at]))
    return range(next(labels, len(paragraphs)), len(paragraphs))


def _ends_the_work(paragraph: str) -> bool:
    return bool(THE_END.fullmatch(paragraph)) or (_is_prose(paragraph, 25) and not _is_credit(paragraph))


def _is_prose(paragraph: str, fewest_words: int = 9) -> bool:
    words = paragraph.split()
    is_sentence = paragraph.rstrip('”"»)').endswith((".", "!", "?", "…", ":")) or len(words) > 40
    is_long = len(words) >= fewest_words or (paragraph[0] in "—–" and len(words) > 1)
    return is_sentence and is_long and sum(word[0].islower() for word in words) * 2 >= len(words)


def _is_credit(paragraph: str) -> bool:
    is_notice = NOTICE.search(paragraph[:600]) or SOURCE_NOTE.match(paragraph[:600])
    return len(paragraph) < 600 and bool(is_notice or _names_a_publisher(paragraph))


def _names_a_publisher(line: str) -> bool:
    """In a line of names, and not in a sentence."""
    if not PUBLISHER.search(line):
        return False
    words = [word for word in line.split() if len(word) > 3]
    return sum(word[0].islower() for word in words) * 3 <= len(words)


def is_after_a_credit(previous: str, line: str) -> bool:
    """Joined to the credit above it, a poem's first stanza would be dropped too."""
    return (
        line[0].isupper()
        and (_names_a_publisher(previous) or bool(NOTICE.search(previous)))
        and not _is_credit(line)
    )
