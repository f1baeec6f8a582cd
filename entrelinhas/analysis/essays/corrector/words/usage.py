"""Words that are taken for one another, and words of speech. The lists are model-written.

A list only offers a change: the network decides from the sentence whether it is needed.
"""

import re


def _table(text: str) -> dict[str, str]:
    pairs = (entry.partition(">") for entry in text.split(","))
    return {" ".join(wrong.split()): " ".join(right.split()) for wrong, _, right in pairs}


CONFUSED = _table(
    """
    mas>mais, mais>mas, más>mas, a>há, à>há, á>há, há>a, ha>há, mal>mau, mau>mal, porque>por que,
    por que>porque, porquê>porque, o porque>o porquê, por quê>por que, onde>em que, aonde>onde, trás>traz,
    traz>trás, tras>traz, aja>haja, ajam>hajam, haja>aja, ouve>houve, perca>perda, percas>perdas, mim>eu,
    afim>a fim, senão>se não, se não>senão, agente>a gente, a cerca>acerca, de mais>demais, se quer>sequer,
    a ver>haver, haver>a ver, sessão>seção, seção>sessão, cessão>sessão, eminente>iminente,
    iminente>eminente, descriminação>discriminação, descriminar>discriminar, descriminados>discriminados,
    descriminadas>discriminadas, comprimento>cumprimento, cumprimento>comprimento, mandado>mandato,
    mandato>mandado, tráfego>tráfico, tráfico>tráfego, censo>senso, senso>censo, concerto>conserto,
    concertar>consertar, infligir>infringir, infringir>infligir, acento>assento, ratificar>retificar,
    retificar>ratificar, imigrar>emigrar, descrição>discrição, desapercebido>despercebido, estar>está,
    dar>dá, ver>vê, viajem>viagem, tão pouco>tampouco, menas>menos, invés>vez, cujo o>cujo, cuja a>cuja,
    cujos os>cujos, cujas as>cujas, ao invés>em vez,
    com tudo>contudo, cujo a>cuja, cujo os>cujos, cujo as>cujas
    """
)
# Where the right is empty, no single phrase would do in its place.
INFORMAL = _table(
    """
    pra>para, pras>para as, pro>para o, pros>para os, prum>para um, pruma>para uma, tá>está, ta>está,
    tô>estou, tava>estava, tavam>estavam, tamo>estamos, tamos>estamos, vc>você, vcs>vocês, cê>você,
    pq>porque, q>que, tb>também, tbm>também, mt>muito, mto>muito, hj>hoje, td>tudo, msm>mesmo, qnd>quando,
    ñ>não, né>, a gente>, da gente>, grana>dinheiro, galera>, tipo assim>, um monte>, que nem>como, bacana>,
    treta>conflito, zoar>zombar, zoação>zombaria, trampo>trabalho, pra caramba>, nem aí>, daí>, bagulho>,
    mó>, top>, sei lá>, numa boa>, tipo>como, super>muito, tão>estão, botar>colocar, legal>, cara>, caras>,
    aí>, rola>
    """
)
# These are also proper Portuguese, so the list alone is no evidence against them.
SOMETIMES_FORMAL = re.compile(
    "que nem|daí|aí|um monte|da gente|top|mó|pro|numa boa|q|tipo|super|tão|botar|legal|caras?|rola"
)
EXISTENTIAL = _table("tem>há, têm>há, tinha>havia, tinham>havia, teve>houve, terá>haverá")
SPLIT = _table(
    """
    concerteza>com certeza, derrepente>de repente, oque>o que, porisso>por isso, encima>em cima, envez>em vez
    """
)
ADDED_CRASE = _table(
    """
    a>à, as>às, á>à, ás>às, aquele>àquele, aquela>àquela, aqueles>àqueles, aquelas>àquelas, aquilo>àquilo
    """
)
DROPPED_CRASE = {right: wrong for wrong, right in ADDED_CRASE.items() if wrong.isascii()} | {
    "á": "a",
    "ás": "as",
}
PRONOUNS = frozenset({"se", "me", "te", "nos", "lhe", "lhes"})
ATTRACTING = frozenset(
    "não nunca jamais que quando já onde quem ninguém nada também ainda como qual".split()  # noqa: SIM905
)
# Opening a sentence, these are followed by a comma.
LINKING = re.compile(
    r"além disso|ademais|portanto|contudo|entretanto|todavia|no entanto|outrossim|por fim|por conseguinte|"
    r"(?:dessa|desta) (?:forma|maneira)|(?:desse|deste) modo|nesse (?:sentido|contexto|viés)|diante disso|"
    r"sendo assim|por outro lado|em suma|ou seja|por exemplo|em (?:primeiro|segundo) lugar|dessarte|destarte"
)
LONGEST_LINK = 3
