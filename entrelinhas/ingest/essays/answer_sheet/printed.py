"""Recognises the lines that a school prints on an answer sheet. Each wording is one that no essay has."""

import re
from enum import Enum, auto
from functools import lru_cache


class Kind(Enum):
    SCHOOL = auto()  # the letterhead, the test's name, a page number, the grader's grid
    MOTIVATING = auto()  # TEXTO I
    SOURCE = auto()  # Disponível em: ...
    PROPOSAL = auto()  # PROPOSTA DE REDAÇÃO, INSTRUÇÕES
    INSTRUCTION = auto()
    DRAFT = auto()  # RASCUNHO
    ANSWER = auto()  # FOLHA DE REDAÇÃO
    GRADER = auto()  # PARA USO DO CORRETOR


LONGEST_LINE, SHORT_SENTENCE = 15, 7  # words
LONGEST_PRINTED = 1500  # characters
BULLET = r"(?:[-–•●▪◦*·\uf0b7\uf0a7]|\d\d?(?:\.\d)*[.)–-]?|[a-hIVX]{1,3}[.)]) ?"
_ESSAY = r"reda[çc][ãa]o"
_MORE = r"(?: ?[-–—:|/(,] ?.*)?"
_CAPITAL = r"(?-i:[A-ZÀ-Ý])"
_TERM = r"\d ?[º°o] (?:bi|tri|se)mestre|enem(?: 20\d\d)?|20\d\d|ensino m[ée]dio|l[íi]ngua portuguesa"
_SITTING = r"[bt]r?imestral|mensal|diagn[óo]stica|avaliativa"
_SUBJECT = rf"{_ESSAY}|produ[çc][ãa]o (?:textual|de texto)|portugu[êe]s"
_COMPETENCE = r"(?:compet[êe]ncia|comp\.|c) ?(?:[1-5]|I{1,3}|IV|V)"
_SCHOOL = [
    r"governo (?:do estado|do distrito|municipal)\b.*|prefeitura (?:municipal|d[aeo]) .*",
    r"secretaria (?:de estado|estadual|municipal|d[ae] educa).*|minist[ée]rio da educa[çc][ãa]o",
    r"(?:diretoria|coordenadoria|superintend[êe]ncia|ger[êe]ncia) (?:regional|de ensino).*",
    r"(?:escola (?:estadual|municipal|t[ée]cnica estadual|de (?:ensino|refer[êe]ncia))|col[ée]gio|cursinho|"
    r"instituto (?:federal|estadual|de educa[çc][ãa]o)|centro (?:educacional|de ensino|estadual))"
    rf" (?:d[aeo]s? )?{_CAPITAL}.*",
    r"(?-i:E\. ?[EM]\.|(?:EE|EEEF?M|EEEP|EEM|EMEF|EREM|ETEC|CIEP|CEEP) ).+",
    r"(?:avalia[çc][ãa]o|prova|atividade|simulad(?:o|[ãa]o)|oficina|trabalho|laborat[óo]rio|teste)"
    rf"(?: (?:\d+|{_SITTING}|final|parcial))*(?: d[eo])? (?:{_SUBJECT}|{_TERM}){_MORE}",
    rf"(?:avalia[çc][ãa]o|prova|atividade) (?:{_SITTING}){_MORE}|simulado(?: \d+)?",
    rf"(?:{_SUBJECT})[-–—| ]+(?:modelo |n[º°] ?)?(?:{_TERM}|\d+)(?:[-–—|/ ]+\d.*)?",
    r"\d ?[º°o] (?:bi|tri|se)mestre.*|produ[çc][ãa]o textual|exame nacional do ensino m[ée]dio\W*\d*",
    r".*(?:\bCEP:? ?\d{5}|\b(?:tel|fone|telefone)[.:( ]+\d\d\W+\d|\bCNPJ\W+\d).*|www\.\S+",
    r"ensino (?:fundamental|m[ée]dio)(?: e (?:m[ée]dio|t[ée]cnico))?|(?:total|n[úu]mero) de linhas\W*\d*",
    r"(?:\d{1,4} ){3,}\d{1,4}",
    r"(?:rua|av\.|avenida) .*, (?:n[º°] ?)?\d+\b.*",
    r"(?:p[áa]g(?:ina|\.)? ?)?\W*\d\d?(?: ?(?:de|/) ?\d\d?)?\W*",
    rf"bo[am] (?:prova|sorte|{_ESSAY}|trabalho|escrita|produ[çc][ãa]o)\W*",
    r"(?:assinatura|visto) d[oa] .{,30}",
    rf"(?:(?:{_COMPETENCE}|total|nota(?: final)?|compet[êe]ncias?|pontos)\b[\W\d]*)+",
    rf"{_COMPETENCE} ?[-–—:(].*|0\W+40\W+80\W+120\W+160\W+200\W*",
]
_NUMERAL = r"(?:(?-i:[IVX]{1,4}|[A-E])|0?\d)\b"
_ORDER = (
    r"redija|escreva|elabore|produza|desenvolva|leia|selecione|organize|apresente|utilize|use|evite|dê|"
    r"fa[çc]a|copie|ultrapasse|transcreva|respeite|preencha|assine|revise|passe|crie|atribua|coloque|digite|"
    r"lembre-se|considere|fuja|rasure|entregue|defenda|observe|(?:se )?esque[çc]a|atente|mantenha|identifique"
)
_SHEET_WORDS = (
    rf"\b(?:{_ESSAY}|disserta\w+|(?:\d+|trinta|sete)\)? linhas|folha (?:de|pr[óo]pria|definitiva)|rascunho|"
    r"norma[- ](?:padr[ãa]o|culta)|modalidade escrita|motivador\w*|um t[íi]tulo|(?:seu|um|o) texto|"
    r"(?:textos?|trechos?|fragmentos?) (?:abaixo|acima|a seguir|de apoio)|letra leg[íi]vel|rasuras?|"
    r"caneta (?:azul|preta|esferogr|de tinta)\w*|proposta de interven[çc][ãa]o|(?:[ad]o|sobre o) tema|"
    r"artigo de opini[ãa]o|"
    r"defesa de seu ponto|primeira pessoa|as instru[çc][õo]es|nota zero|cabe[çc]alho)\b"
)
_INSTRUCTION = [
    rf"(?:n[ãa]o )?(?:{_ORDER})\b(?=[^.!?]*{_SHEET_WORDS})",
    r"(?:a partir|com base|considerando|ap[óo]s|tendo|levando|tomando|baseando|em seguida|agora)\b"
    r"[^.]*(?:,|(?= redija))"
    rf" (?:redija|escreva|elabore|produza|desenvolva|fa[çc]a) "
    rf"(?:uma? |sua |seu )?(?:texto|{_ESSAY}|disserta)",
    rf"(?:[oa] )?(?:seu |sua )?(?:texto(?: definitivo)?|{_ESSAY}|rascunho(?: da {_ESSAY})?) (?:n[ãa]o )?"
    r"(?:dever?[áa]? (?:ser (?:escrit|feit|redigid|entregue|digitad)|ter|conter|ultrap)|que apresentar c)",
    rf"receber[áa] nota zero|ser[áa] (?:atribu[íi]da nota zero|(?:anulada|zerada) a {_ESSAY})",
    r"tiver at[ée] \d|fugir ao tema",
    r"apresentar (?:parte do texto|nome, assinatura|proposta de interven\w+ que)",
    r"(?:m[íi]nimo|m[áa]ximo)(?: de|:) \d+ (?:e .{,20})?linhas",
    r"(?:escreva|redija|disserte) sobre |n[ãa]o rasure|(?:textos|reda[çc][õo]es) [^.]*\d linhas",
    rf"voc[êe] dever?[áa]? (?:escrever|redigir|produzir) uma? (?:texto|{_ESSAY})",
]
_PROPOSAL = (
    rf"(?:proposta(?: d[ea] (?:{_SUBJECT})(?: \d+)?| \d+)|(?-i:PROPOSTA$)|enunciado|"
    rf"(?:instru[çc][õo]es|orienta[çc][õo]es)"
    rf"(?: gerais| (?:para|d[ae]) (?:a )?(?:sua )?(?:{_SUBJECT}|prova))?)"
)
_WHOLE_LINES = {
    Kind.MOTIVATING: [
        rf"(?:textos? (?:motivador(?:es)?|de apoio|base)(?: {_NUMERAL})?|texto {_NUMERAL}|"
        r"colet[âa]nea(?: de textos)?)\.?(?: ?[-–—:] ?.*)?"
    ],
    Kind.PROPOSAL: [rf"{_PROPOSAL}(?: ?[-–—:] ?.*)?"],
    Kind.DRAFT: [rf"(?:folha de )?rascunho(?: da {_ESSAY})?\W*"],
    Kind.ANSWER: [
        rf"folha (?:oficial )?(?:de {_ESSAY}|de respostas?|definitiva)(?: ?[-–—] .*|\W*)",
        rf"(?:(?:sua |minha |espa[çc]o para (?:a |sua )?)?{_ESSAY}|resposta|texto)\W*",
        rf"(?:texto|vers[ãa]o|{_ESSAY}) (?:definitiv[oa]|final|do aluno)\W*",
        r"(?:escreva|digite|cole|comece) "
        rf"(?:aqui|(?:a |o )?(?:sua {_ESSAY}|seu texto) (?:aqui|abaixo)).{{,30}}",
    ],
    Kind.GRADER: [
        r"(?:(?:para |de )?uso(?: exclusivo)?|(?:espa[çc]o )?reservado|coment[áa]rios?|observa[çc][õo]es|"
        r"corre[çc][ãa]o) (?:d[oa]|ao|à)(?: ?\(a\))? (?:corretor|professor|avaliador)\S*(?: ?:.*)?",
        r"(?:grade|crit[ée]rios) de (?:corre|avalia)[çc][ãa]o\W*|n[ãa]o escreva (?:abaixo|nest).*",
    ],
    Kind.SOURCE: [
        r"\(?(?:dispon[íi]vel em\W+(?:http|www)|fonte ?:|acess(?:o|ado) em:? \d|adaptado de|https?://).{,250}",
        r"\([^()]{,120}\b(?:1[89]|20)\d\d\b[^()]{,30}\)\.?",
        r"\(?(?:texto )?adaptado\W*|dispon[íi]vel em ?:.{,250}",
        r"(?-i:[A-ZÀ-Ý]{3,}, [A-ZÀ-Ý](?:\.|[a-zà-ÿ]+\.)).{,200}\b(?:1[89]|20)\d\d\b.{,60}",
    ],
}
WHOLE_LINES = {kind: re.compile("|".join(each), re.IGNORECASE) for kind, each in _WHOLE_LINES.items()}
SCHOOL = re.compile("|".join(_SCHOOL), re.IGNORECASE)
SHEET_WORDS = re.compile(_SHEET_WORDS, re.IGNORECASE)
_NOTICE = (
    r"(?:aten[çc][ãa]o|obs\w*|importante|lembrete|proposta|comando|(?:quest[ãa]o|atividade)(?: \d+)?)\W+"
)
INSTRUCTION = re.compile(rf"(?i)(?:{BULLET})?(?:{_NOTICE})?(?:{'|'.join(_INSTRUCTION)})")
OPENS_INSTRUCTIONS = re.compile(rf"(?i){_PROPOSAL} ?[-–—:] ?")
ENDS_IN_A_SOURCE = re.compile(
    r"(?i)(?:dispon[íi]vel em:? \S+|acess(?:o|ado) em:? \d.{,30}|"
    r"\((?:texto )?(?:adaptado|fragmento)[^)]*\))\W*$"
)
SENTENCE_START = re.compile(r"(?<=[.!?;])[”\"]? (?=[A-ZÀ-Ý])")
LONGEST_REMARK = 25  # words


@lru_cache(maxsize=1024)
def kind_of(line: str) -> Kind | None:
    if not line or len(line) > LONGEST_PRINTED:
        return None
    if kind := next((kind for kind, pattern in WHOLE_LINES.items() if pattern.fullmatch(line)), None):
        return kind
    if INSTRUCTION.match(line):
        return Kind.INSTRUCTION
    is_short = len(line.split()) <= 2 * LONGEST_LINE and not (line.endswith(".") and is_prose(line))
    return Kind.SCHOOL if is_short and SCHOOL.fullmatch(line) else None


def split_instruction(line: str) -> list[str]:
    """Parts an instruction from an essay that was typed straight after it."""
    opening = OPENS_INSTRUCTIONS.match(line)
    if not opening and not INSTRUCTION.match(line):
        return [line]
    starts = [opening.end() if opening else 0, *(each.end() for each in SENTENCE_START.finditer(line))]
    for start, end in zip(starts, [*starts[1:], len(line)], strict=True):
        sentence = line[start:end]
        if start and not INSTRUCTION.match(sentence) and not SHEET_WORDS.search(sentence):
            is_essay = len(line[start:].split()) > LONGEST_REMARK and not INSTRUCTION.match(line, starts[-1])
            return [line[:start].strip(), line[start:]] if is_essay else [line]
    return [line]


def is_prose(text: str) -> bool:
    return len(text.split()) > (SHORT_SENTENCE if text.endswith(".") else LONGEST_LINE)
