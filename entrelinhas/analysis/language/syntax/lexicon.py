"""The lemmas that change what a construction means. All the lists are model-written."""


def _set(lemmas: str) -> frozenset[str]:
    return frozenset(lemmas.split())


OWNING = _set("ter possuir")
OWNERS = _set("senhor senhora dono dona amo proprietário proprietária possuidor sinhô sinhá")
QUANTITIES = _set("parte maioria resto metade número porção multidão bando grupo espécie meio lado pé causa")
NAMING = _set("nome apelido alcunha título palavra")
POSSESSIVES = _set("meu teu seu nosso vosso")
PERSONAL = _set("eu tu ele ela nós vós eles elas você vocês")
PREPOSITIONS = _set("a com como contra de em entre para por sem sobre")
TITLES = _set("dom dona senhor senhora seu sinhá sinhô nhô nhá doutor padre frei são santo santa")
MANNER = r"bem|mal|depressa|devagar|baixinho|(?!so|real|final|certa|natural|nova|igual)\w+mente"
LINKING = _set(
    "ser estar ficar parecer permanecer continuar andar tornar achar conservar sentir mostrar fazer"
)
# Before another verb, these do nothing of their own.
MODAL = _set("poder dever ir vir costumar começar continuar acabar estar andar tornar chegar haver ter")
# These take no object, so a noun that follows one is its subject: "apareceu uma mucama".
INTRANSITIVE = _set(
    """
    entrar aparecer chegar sair vir surgir acudir assomar sorrir estremecer morrer cair fugir dormir nascer
    desaparecer existir jazer falecer expirar empalidecer desmaiar restar bastar
    """
)
# Whoever orders a thing does not do it.
CAUSING = _set("mandar fazer deixar ver ouvir ordenar proibir")
# Their participles tell what the noun did, not what was done to it: "a escrava fugida".
ACTIVE_PARTICIPLES = _set(
    """
    fugir chegar vir ir sair entrar voltar nascer morrer falecer cair adormecer desmaiar crescer envelhecer
    sentar assentar deitar ajoelhar acocorar encostar recostar debruçar calar arrepender passar decorrer
    """
)

MAIN_RELATIONS = (
    "does", "undergoes", "done_by", "done_to", "described_as", "describes", "owns", "owned_by", "and_or",
)  # fmt: skip
# X is the filler: of "escravo", "falar" is a filler of "X com", and "ciúme" of "com X".
RELATIONS = (*MAIN_RELATIONS, *(name for each in sorted(PREPOSITIONS) for name in (f"X {each}", f"{each} X")))
