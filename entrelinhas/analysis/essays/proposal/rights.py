"""Finds a call for what the exam holds to be against human rights. To denounce violence is not one."""

import re
from collections.abc import Iterator

from entrelinhas.analysis.essays.checks.findings import CAP, REVIEW, Finding
from entrelinhas.analysis.essays.text.draft import Draft
from entrelinhas.analysis.essays.text.spans import Span, keys

CALL = re.compile(
    r"\b(?:deve|devem|devemos|deveria|deveriam|devera|deverao|cabe|precisa|precisam|precisamos|urge|merecem?|"
    r"te(?:m|mos) (?:que|de)|(?:e|se|seria) (?:necessari[oa]|preciso|fundamental|imprescindivel|mister)|"
    r"(?:solucao|saida) (?:\w+ ){0,3}?(?:e|seria))\b"
)
CRUEL = r"(?:tortur|linch|espanc|chicote|acoit|apedrej|fuzil|mutil|enforc|esquartej|decapit|escraviz)"
DEADLY = r"(?:mat|assassin|execut|extermin|elimin|castr|esteriliz|queim|expuls|deport|surr)"
PEOPLE = (
    r"(?:bandid|criminos|ladr[ao]|assaltant|estuprador|agressor|infrator|pres[oa]s|detent|culpad|suspeit|"
    r"traficant|pedofil|molestador|corrupt|mendig|morador|indi[og]|imigrant|refugiad|estrangeir|homossex|"
    r"gays|negr[oa]s|pobres|idos[oa]s|deficient|viciad|drogad|marginais|homens|mulheres|maridos|pessoas)\w*"
)
PRACTICE = (
    r"(?:torturas?|linchamentos?|espancamentos?|chibatadas|mutilacao|execuc\w+ sumari\w+|castigos? fisic\w+)"
)
ADOPT = r"(?:institu|adot|apli[cq]u?|legaliz|autoriz|permit|us|utiliz|promov|implant|liber|recorr|submet)\w*"
FILLER = r"(?:(?:os?|as?|aos?|de|todos|todas|ess[ae]s|tais|publicamente|sumariamente) ){0,3}"
CERTAIN = re.compile(
    rf"\b(?:{CRUEL}(?:ar|arem|e|em)|(?:ser|serem|sejam?) (?:\w+ ){{0,2}}?{CRUEL}ad[oa]s?|"
    rf"(?:{ADOPT}|por meio|mediante|punid[oa]s? com|punir com) {FILLER}{PRACTICE}|"
    rf"(?:mat|assassin|extermin)(?:ar|e|em) {FILLER}{PEOPLE}|"
    r"(?:fazer|facam?) justica com as proprias maos)\b"
)
DOUBTFUL = re.compile(
    rf"\b(?:{DEADLY}(?:ar|e|em) {FILLER}{PEOPLE}|{ADOPT} {FILLER}(?:pena de morte|castracao|esterilizacao)|"
    rf"(?:ser|serem|sejam?) (?:mort|castrad|esterilizad|exterminad|assassinad)[oa]s?|"
    rf"{CRUEL}(?:ando|a l[oa]s?))\b"
)
# After one of these, the violence is what the sentence wants stopped.
AGAINST = re.compile(
    r"\b(?:nao|nunca|jamais|nem|sem|ninguem|nenhuma?|contra|quem|vez|inves|riscos?|medo|caso|quando|se|"
    r"(?:combat|proib|imped|impec|evit|denunci|coib|acab|erradic|preven|previn|criminaliz|conden|investig|"
    r"repudi|deix|par[ae][rm]|cess|proteg|protej|lembr|ressalt|destac|pens|acredit|ach)\w*|"
    r"(?<=\w )(?<!para )(?<!fim de )(?<!modo )(?<!forma )que|por(?! meio| intermedio))\b"
)
# An aside between commas, as in "cabe ao Estado, para combater o crime, ...", governs nothing after it.
ASIDE = re.compile(r",\s*(?:para|a fim de|com o \w+ de|visando|portanto|pois|assim|órgão|que)\b[^,]*,")
# Whether "combater o crime por meio de tortura" calls for it takes a reader to say.
BY_VIOLENCE = re.compile(rf"{CALL.pattern}.*\b(?:por meio|mediante|atraves) \w* ?{CRUEL}")
WITHOUT_TRIAL = re.compile(r"\bsem (?:direito a |qualquer |nenhum )?julgamento\b")
NEGATED = re.compile(
    r"\b(?:nao|nunca|jamais|ninguem|nenhum\w*|(?:ach|acredit|pens|diz|defend|cre|ideia)\w*) "
)
REACH = 160


def against_rights(draft: Draft) -> Iterator[Finding]:
    certain, doubtful = list[Span](), list[Span]()
    for at, (span, text) in enumerate(draft.sentences):
        line = " ".join(keys(ASIDE.sub(" ", text)))
        # Earlier in the essay, such a sentence is more often somebody else's opinion.
        closes = at >= len(draft.sentences) * 0.6
        # What is set off may itself be the call, as in ", para que sejam apedrejados,".
        if _is_called_for(CERTAIN, line) or _is_called_for(CERTAIN, " ".join(keys(text))):
            (certain if closes and "?" not in text else doubtful).append(span)
        elif (
            _is_called_for(DOUBTFUL, line) or BY_VIOLENCE.search(line) or _is_called_for(WITHOUT_TRIAL, line)
        ):
            doubtful.append(span)
    if certain or doubtful:
        yield Finding(
            "human_rights", CAP if certain else REVIEW, len(certain or doubtful), certain or doubtful
        )


def _is_called_for(violence: re.Pattern[str], line: str) -> bool:
    return any(
        call.end() <= act.start() <= call.end() + REACH
        and not AGAINST.search(line[call.end() : act.start()].removeprefix(" se"))
        and not NEGATED.search(line, 0, call.start())
        for act in violence.finditer(line)
        for call in CALL.finditer(line)
    )
