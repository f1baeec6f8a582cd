"""The wording that introduces each element of a proposal."""

import re


def _pattern(source: str) -> re.Pattern[str]:
    """Patterns read folded tokens, each followed by one space."""
    return re.compile(rf"(?<!\S)(?:{source})")


REST = r"(?:\w+ ){0,14}"
OF = r"(?:de|d[ao]s?) "
NOT_A_VERB = (
    "(?:lugar|mulher|qualquer|celular|escolar|familiar|popular|apesar|poder|particular|partir|carater) "
)
INFINITIVE = rf"(?:(?!{NOT_A_VERB})\w{{2,}}(?:[aei]|po)r(?:em)?|ser|ter|dar) "
NEEDED = (
    "necessari|precis|imprescindive|fundamenta|essencia|mister|important|importancia|indispensave|urgent|"
    "imperativ|imperios|crucia|vita|primordia|dever|papel|ideal|viave|cabive|responsabilidade|obrigacao|"
    "fulcra|impreterive|inadiave|prement|indubitave"
)
CALL = _pattern(
    r"(?<!nao )(?:dev(?:e|em|emos|eria|eriam|era|erao|a|am)|precis(?:a|am|amos|ara|aria)|"
    r"(?P<falls>cabe(?:ra|ria|m|ndo)?|compete|impende|incumbe)|urge|convem|necessita(?:m|mos)?|"
    r"(?P<may>necessidade|poderia|poderiam|podem?|podera)|te(?:m|mos|ria) (?:que|de)|basta|"
    rf"(?:solucao|medida|alternativa) (?:\w+ ){{0,4}}?(?:e|seria)|"
    rf"(?:e|sao|seria|sera|se|sendo) (?:\S+ ){{0,4}}?(?:{NEEDED})\w*) "
)
INSTITUTION = _pattern(
    r"(?:governos?|governantes|estados?|ministerios?|mec|poder(?:es)? publicos?|congresso|senado|camara|"
    r"legislativo|executivo|judiciario|secretarias?|prefeituras?|municipios|orgaos?|autoridades|escolas?|"
    r"universidades|instituic\w+|professores|educadores|midias?|imprensa|emissoras|familias?|pais e|os pais|"
    r"aos pais|ongs?|organizac\w+|onu|oms|ibama|funai|anvisa|sus|empresas|industrias|setor|policia|"
    r"conselhos?|agencias?|tribunal|sociedade|populacao|cidadaos?|comunidade|uniao|plataformas|"
    r"influenciadores|(?:con)?federac\w+|associac\w+|comites?|entidades?) "
    rf"(?:(?:federal|estadual|municipal|public[oa]s?|nacional|civil|brasileir[oa]) |{OF}\w+ )*"
)
# After these an institution is a place, an owner or a beneficiary, not the one who acts.
NOT_ACTING = re.compile(
    r"(?<!\S)(?<!parte )(?<!dever )(?<!papel )(?<!acao )(?<!dade )(?:n[ao]s?|em|d[ao]s?|de|noss[ao]) $"
)
# Whoever else is called on is known by its place: after "cabe a" or "é preciso que", or before "deve".
NOT_AN_AGENT = r"(?:problem|situac|quest|medida|aca?o |acoes|mesm|tema|assunto|caso|uso |\w+(?:ismo|dade) )"
PARTY = rf"(?!{NOT_AN_AGENT})(?P<party>\w+ (?:(?!{INFINITIVE}|que |se |nao )\w+ ){{0,6}}?)"
ASIDE = r"(?:[,(–—-] (?:\w+ ){1,14}[,)–—-] ){0,2}"
ARTICLE = r"(?:[oa]s?|cada) "
CALLED_AFTER = re.compile(rf"{ASIDE}(?:aos?|as?) {PARTY}(?=[,(–—-] |{INFINITIVE})")
CALLED_BEFORE = re.compile(rf"(?:^|, |(?<!\S)que ){ARTICLE}{PARTY}{ASIDE}$")
MEASURE = (
    r"(?:cri|promov|inv[ie]st|realiz|elabor|desenvolv|fa[cz]|ampli|implement|implant|fiscaliz|oferec|ofert|"
    r"disponibiliz|divulgu?|intensifi(?:qu|c)|aument|garant|incentiv|estabelec|destin|inclu|ins[ie]r|"
    r"conscientiz|organiz|proponh|adot|fornec|melhor|apli(?:qu|c)|pun|aprov|inform|orient|ensin|reforc|"
    r"execut|institu|financi|capacit|contrat|constru|distribu|regulament|exi[jg]|proib|redu[cz]|estimul|"
    r"foment|fortalec|lanc|veicul|produz|direcion|assegur|denunci|retir|selecion|revog|envi|edu(?:qu|c))"
)
SUBJUNCTIVE = rf"(?:{MEASURE}|atu|busqu|haj|sej|tom|tenh)[ae]m? "
NOUN = r"(?:criacao|implementacao|realizacao|promocao|elaboracao|ampliacao|fiscalizacao|investimentos?) "
CALLED_THAT = re.compile(rf"{ASIDE}que {ASIDE}{ARTICLE}{PARTY}{ASIDE}(?!sej|haj){SUBJUNCTIVE}")
ACTION = _pattern(
    r"(?<!para )(?<!fim de )(?<!intuito de )(?<!objetivo de )(?<!finalidade de )(?<!visando )(?<!ou )"
    rf"(?={INFINITIVE}|{SUBJUNCTIVE}|{NOUN})"
    rf"(?=(?P<words>\w+ (?:(?!por |para |atraves |mediante |a fim )\w+ ){{0,12}}))"
)
# With nobody called on, only a verb that names a measure tells a proposal from a wish.
CONCRETE = re.compile(rf"(?:(?:ser|serem|sejam?) )?{MEASURE}(?:[aei]r(?:em)?|[ae]m?|[ai]d[oa]s?) |{NOUN}")
VAGUE = re.compile(
    rf"(?!{MEASURE}[aei]r (?:com )?que )"
    r"\w+ (?:\w+ )?(?:tomad|medidas $|providencias $|que |algo |alguma coisa |consciencia |cuidado )|"
    r"(?:ser|serem|sejam?) (?!(?:\w+ )?\w+(?:[ai]d|st|it)[oa]s? )|"
    r"(?:ressalt|destac|pontu|salient|lembr|analis|entend|perceb|observ|not|conclu|afirm|diz|mencion|cit|"
    r"compreend|ver|est|fic|pens|reflet|consider|sab|exist|caus|ocorr|acontec)[aei]r(?:em)? "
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
