"""Finds the intervention proposal and its five elements, by the wording that introduces each."""

import re
from bisect import bisect_right
from itertools import accumulate

from entrelinhas.analysis.essays.draft import Draft
from entrelinhas.analysis.essays.text import WORD, Span, fold

ELEMENTS = ("agent", "action", "means", "effect", "detail")
TOKEN = re.compile(rf"{WORD.pattern}|[,;:()–—]|(?<=\s)-(?=\s)")
# Proposals are sought in this last part of the essay.
CLOSING_SHARE = 0.45


def _pattern(source: str) -> re.Pattern[str]:
    """Patterns read folded tokens, each followed by one space."""
    return re.compile(rf"(?<!\S)(?:{source})")


REST = r"(?:\w+ ){0,14}"
OF = r"(?:de|d[ao]s?) "
NOT_A_VERB = "lugar|mulher|qualquer|celular|escolar|familiar|popular"
INFINITIVE = rf"(?:(?!{NOT_A_VERB})\w{{2,}}[aeio]r(?:em)?|ser|ter|dar) "
NEEDED = (
    "necessari|precis|imprescindive|fundamenta|essencia|mister|important|importancia|indispensave|urgent|"
    "imperativ|imperios|crucia|vita|primordia|dever|papel|ideal|viave|cabive|responsabilidade|obrigacao"
)
CALL = _pattern(
    r"(?:dev(?:e|em|emos|eria|eriam|era|erao|a|am)|precis(?:a|am|amos|ara|aria)|cabe(?:ra|ria|m)?|compete|urge|"
    r"convem|necessita(?:m|mos)?|necessidade|poderia|poderiam|podem?|te(?:m|mos|ria) (?:que|de)|basta|"
    rf"(?:solucao|medida|alternativa) (?:\w+ ){{0,4}}?(?:e|seria)|"
    rf"(?:e|sao|seria|sera|se|sendo) (?:\S+ ){{0,4}}?(?:{NEEDED})\w*) "
)
AGENT = _pattern(
    r"(?:governos?|governantes|estados?|ministerios?|mec|poder(?:es)? publicos?|congresso|senado|camara|"
    r"legislativo|executivo|judiciario|secretarias?|prefeituras?|municipios|orgaos?|autoridades|escolas?|"
    r"universidades|instituic\w+|professores|educadores|midias?|imprensa|emissoras|familias?|pais e|os pais|"
    r"aos pais|ongs?|organizac\w+|onu|oms|ibama|funai|anvisa|sus|empresas|industrias|setor|policia|"
    r"conselhos?|agencias?|tribunal|sociedade|populacao|cidadaos?|comunidade|uniao|plataformas|"
    r"influenciadores) "
    rf"(?:(?:federal|estadual|municipal|public[oa]s?|nacional|civil|brasileir[oa]) |{OF}\w+ )*"
)
# After these an institution is a place, an owner or a beneficiary, not the one who acts.
NOT_ACTING = re.compile(
    r"(?<!\S)(?<!parte )(?<!dever )(?<!papel )(?<!acao )(?<!dade )(?:n[ao]s?|em|d[ao]s?|de|noss[ao]) $"
)
SUBJUNCTIVE = (
    r"(?:cri|promov|invist|realiz|elabor|desenvolv|fac|ampli|implement|fiscaliz|oferec|disponibiliz|divulgu|"
    r"intensifiqu|aument|garant|incentiv|estabelec|destin|inclu|insir|conscientiz|organiz|atu|busqu|proponh|"
    r"adot|fornec|melhor|apliqu|pun|haj|sej|tom|tenh|"
    r"aprov|inform|orient|ensin|reforc|execut|institu)[ae]m? "
)
NOUN = r"(?:criacao|implementacao|realizacao|promocao|elaboracao|ampliacao|fiscalizacao|investimentos?) "
ACTION = _pattern(
    rf"(?:{INFINITIVE}|{SUBJUNCTIVE}|{NOUN})(?:(?!por |para |atraves |mediante |a fim )\w+ ){{0,12}}"
)
VAGUE = re.compile(
    r"\w+ (?:\w+ )?(?:tomad|feit|medidas $|que )|(?:ressalt|destac|pontu|salient|lembr|analis|discut|entend|"
    r"perceb|observ|not|conclu|afirm|diz|mencion|cit|compreend|ver)[aei]r "
)
MEANS = _pattern(
    rf"(?:(?:por (?:meio|intermedio)|atraves|a partir(?! (?:disso|d\w+ (?:expost|observac|fatos|informac)))|"
    r"com (?:o|a) (?:auxilio|apoio|ajuda|uso)|por via) "
    rf"|mediante |via |utilizando |usando |criando |promovendo |realizando |investindo ){REST}"
)
EFFECT = _pattern(
    r"(?:a fim |afim |para que |com (?:o |a )?(?:objetivo|intuito|finalidade|fito|proposito|fim|intencao) |"
    rf"com vistas? |no intuito |visando |objetivando |de (?:modo|forma|maneira) (?:a|que) |"
    rf"para (?:, )?(?:assim )?(?:, )?{INFINITIVE}){REST}"
)
OUTCOME = re.compile(
    r"(?:(?:so|somente|apenas) )?(?:assim|dess[ae] (?:forma|modo|maneira)|dest[ae] (?:forma|modo)|com isso|"
    rf"feito isso|espera se|consequentemente|logo) (?:, )?{REST}"
)
DETAIL = _pattern(
    r"(?:[,(–—-] (?:(?:o |a )?(?:principal )?(?:orgao|instancia|responsave\w+|instituicao|entidade)|"
    r"como|que|[oa]s? qua(?:l|is)|n[oa]s? qua(?:l|is)|cuj[oa]s?|onde|ou seja|isto e|"
    r"haja vista|visto que|pois|ja que) |"
    rf"tais como |por exemplo |a exemplo |[–—] |em (?:parceria|conjunto) |junt(?:o|amente) )(?:, )?{REST}"
)
ELABORATION = re.compile(rf"(?:ess[ae]s?|est[ae]s?|tal|tais|ness[ae]s?|isso) {REST}")


class _Tokens:
    """A sentence as folded tokens, which can point back to the essay's text."""

    def __init__(self, text: str, span: Span) -> None:
        self._found = list(TOKEN.finditer(text, *span))
        folded = [f"{fold(token[0])} " for token in self._found]
        self._ends = list(accumulate(map(len, folded)))
        self.line = "".join(folded)

    def locate(self, match: re.Match[str]) -> Span:
        start = match.start() + (2 if match[0].startswith(", ") else 0)
        first, last = (self._found[bisect_right(self._ends, at)] for at in (start, match.end() - 1))
        return Span(first.start(), last.end())


def find_proposal(draft: Draft) -> dict[str, Span]:
    """The elements of the most complete proposal, which is the one that the exam counts."""
    ends = list(accumulate(len(sentence.text) for sentence in draft.sentences))
    closing = [
        _Tokens(draft.essay.text, sentence.span)
        for sentence, end in zip(draft.sentences, ends, strict=True)
        if end > ends[-1] * (1 - CLOSING_SHARE)
    ]
    proposals = [_elements(closing[at], closing[at + 1 : at + 3]) for at in reversed(range(len(closing)))]
    return max(proposals, key=len, default={})


def _elements(sentence: _Tokens, following: list[_Tokens]) -> dict[str, Span]:
    line = sentence.line
    if not (call := CALL.search(line)):
        return {}
    action = next((each for each in ACTION.finditer(line, call.end()) if not VAGUE.match(each[0])), None)
    agents = (each for each in AGENT.finditer(line) if not NOT_ACTING.search(line, 0, each.start()))
    agent = next(agents, None)
    if not action and not agent:
        return {}
    subject = min(each.start() for each in (agent, action) if each)
    matches = (agent, action, MEANS.search(line), EFFECT.search(line), DETAIL.search(line, subject))
    found = {name: sentence.locate(match) for name, match in zip(ELEMENTS, matches, strict=True) if match}
    for later in following:
        if elaboration := ELABORATION.match(later.line):
            found.setdefault("detail", later.locate(elaboration))
            if means := MEANS.search(later.line):
                found.setdefault("means", later.locate(means))
        if effect := OUTCOME.match(later.line) or (elaboration and EFFECT.search(later.line)):
            found.setdefault("effect", later.locate(effect))
    return {name: found[name] for name in ELEMENTS if name in found}
