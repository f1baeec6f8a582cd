"""What the exam annuls at sight: a signature, a word to the grader, an insult, a letter.

Wording alone is weak evidence, and a class is not the exam, so these only go to the teacher.
"""

import re
from collections.abc import Iterator

from entrelinhas.analysis.essays.checks.findings import REVIEW, Finding
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.layout import find_lines
from entrelinhas.analysis.essays.text.spans import Span, find_sentences, flatten, fold

NAME = r"[A-ZÀ-Ý][a-zà-ÿ]+(?: (?:d[aeo]s? |e )?[A-ZÀ-Ý][a-zà-ÿ]*\.?){1,4}"
SIGNED = re.compile(
    r"(?:^|[.!?] )\W*(?i:ass(?:inado|inatura)?|nome|alun[oa]|autora?|candidat[oa])\s*(?::|\.:?) ?[A-ZÀ-Ý]|"
    r"(?<![“\x22])\b(?i:meu nome é|me chamo|(?:assinado|escrito) por mim,?) [A-ZÀ-Ý]|"
    rf"\b[Ee]u, {NAME},|^\W*(?i:assinado|escrito por|por),? {NAME}\W*$"
)
BARE_NAME = re.compile(rf"[-–— ]*{NAME}(?:[,–— -]+(?:\d|[Tt]urma|[Aa]lun).{{0,40}})?\.?")
GRADER = r"(?:corretor|avaliador|examinador|banca|professor)(?:a|es|as)?"
TO_THE_GRADER = re.compile(
    rf"(?:^|[,(] ?)(?:(?:car[oa]s?|querid[oa]s?|prezad[oa]s?|senhora?|sra?\.?|ola|oi),? {GRADER}\b|"
    r"(?:corretor|avaliador)a?, )|"
    r"\b(?:(?:minha|esta|essa) redacao|me (?:de|da|deem) (?:uma? )?(?:boa )?(?:nota|mil|1000)|"
    r"(?:mereco|preciso d[ae]\w*) (?:\w+ ){0,2}(?:nota|passar)|preciso (?:muito )?passar n[oa]|"
    r"quem (?:esta|estiver|for) (?:corrigindo|corrigir)|"
    r"obrigad[oa] (?:pela (?:atencao|leitura|correcao)|por (?:ler|corrigir))|"
    r"desculp\w+ (?:pel[ao]s?|[ao]s?) (?:minha |meus )?(?:letra|erros))\b"
)
INSULT = re.compile(
    r"\b(?:porra|caralho|merdas?|bostas?|fod[ae]-?se|fod(?:a|er|id[oa]s?)|puta que|filh[oa]s? da puta|fdp|"
    r"tomar no cu|vao? se (?:foder|ferrar|danar|lascar)|vai se (?:foder|ferrar|danar|lascar)|babacas?|"
    r"arrombad[oa]s? d[oa]|seus? (?:idiotas?|otarios?|imbecis|imbecil)|bando de (?:idiotas|otarios|imbecis)|"
    r"(?:tema|prova) (?:idiota|imbecil|ridicul[oa]|estupid[oa]))\b"
)
QUOTED = re.compile(r"""["“][^"”]*["”]""")
GREETING = re.compile(
    r"\W*(?:prezad[oa]s?|car[oa]s?|querid[oa]s?|excelentissim[oa]|exm[oa]|ilustrissim[oa]|estimad[oa]s?|"
    r"senhora?) [^,:!]{1,60}[,:!]"
)
FAREWELL = re.compile(
    r"\W*(?:atenciosamente|cordialmente|respeitosamente|com carinho|um abraco)\s*(?:[,.]|$)"
)
FIRST_LINES = 3


def misconduct(draft: Draft) -> Iterator[Finding]:
    text = draft.essay.text
    lines = find_lines(text)
    sentences = find_sentences(text, draft.paragraphs[0].start)
    # A word inside quotation marks is somebody else's.
    own = {span: fold(QUOTED.sub("", flatten(span.of(text)))) for span in sentences}
    greetings = [span for span in lines[:FIRST_LINES] if _opens_line(GREETING, text, span)]
    found = {
        "signed": _signatures(draft, sentences),
        "message_to_grader": [span for span, line in own.items() if TO_THE_GRADER.search(line)],
        "insult": [span for span, line in own.items() if INSULT.search(line)],
        "letter": greetings + [span for span, line in own.items() if FAREWELL.match(line)],
    }
    return (Finding(rule, REVIEW, len(spans), spans) for rule, spans in found.items() if spans)


def _opens_line(pattern: re.Pattern[str], text: str, line: Span) -> bool:
    return line.of(text)[0].isupper() and bool(pattern.match(fold(line.of(text))))


def _signatures(draft: Draft, sentences: list[Span]) -> list[Span]:
    """A name in the heading is the school's own way of filing essays, and is left alone."""
    text = draft.essay.text
    found = [span for span in sentences if SIGNED.search(flatten(span.of(text)))]
    if not found and len(sentences) > 1 and BARE_NAME.fullmatch(flatten(sentences[-1].of(text))):
        # After a quotation, a name is its author's.
        return [] if sentences[-2].of(text).rstrip(".!?")[-1:] in '"”' else sentences[-1:]
    return found
