"""Connectives as they are spelt, by the relation they express. The learned estimate counts these."""

from collections.abc import Sequence
from typing import NamedTuple

from entrelinhas.analysis.essays.text.spans import keys

RELATIONS = {
    "addition": "além disso, além do mais, além de, ademais, outrossim, também, bem como, assim como, "
    "não só, não apenas, mas também, como também, somado a isso, ainda mais, inclusive, igualmente, "
    "adicionalmente, paralelamente, aliás, ainda por cima, da mesma forma, do mesmo modo, além do que",
    "contrast": "mas, porém, contudo, todavia, entretanto, no entanto, embora, apesar de, apesar disso, "
    "ainda que, mesmo que, não obstante, por outro lado, em contrapartida, em contraste, ao contrário, "
    "pelo contrário, conquanto, ainda assim, mesmo assim, por um lado, se bem que, por mais que",
    "cause": "porque, pois, visto que, já que, uma vez que, haja vista, devido a, em virtude de, dado que, "
    "tendo em vista, porquanto, posto que, na medida em que, por causa de, em razão de, afinal",
    "consequence": "por isso, consequentemente, por conseguinte, de modo que, de forma que, com isso, "
    "de maneira que, como consequência, em consequência, por consequência, como resultado, então, "
    "por esse motivo, por essa razão, em vista disso, diante disso",
    "conclusion": "portanto, logo, assim, dessa forma, desta forma, desse modo, deste modo, dessa maneira, "
    "desta maneira, sendo assim, assim sendo, em suma, em síntese, em resumo, destarte, dessarte, enfim, "
    "por fim, finalmente, diante do exposto, em conclusão, por último",
    "purpose": "para que, a fim de, com o objetivo de, com o intuito de, com a finalidade de, com o fito de, "
    "com o propósito de, de modo a, de forma a, para tanto, para isso",
    "condition": "caso, desde que, contanto que, a menos que, à medida que, enquanto",
    "example": "por exemplo, ou seja, isto é, a exemplo de, em outras palavras, tal como, de fato, "
    "com efeito, sobretudo, principalmente, certamente, sem dúvida, analogamente, de maneira análoga",
    "reference": "nesse sentido, neste sentido, nesse contexto, neste contexto, nesse viés, sob esse viés, "
    "nessa perspectiva, sob essa perspectiva, sob essa ótica, nesse cenário, nesse âmbito, conforme, "
    "de acordo com",
    "sequence": "em primeiro lugar, em segundo lugar, primeiramente, a princípio, de início, inicialmente, "
    "em primeira análise, em segunda análise, em seguida, posteriormente, antes de tudo, a priori",
}
PHRASES = {
    tuple(keys(phrase)): (phrase, relation)
    for relation, phrases in RELATIONS.items()
    for phrase in phrases.split(", ")
}
# For each first word, the length of its longest phrase.
LONGEST = {phrase[0]: len(phrase) for phrase in sorted(PHRASES, key=len)}
CONTRACTIONS = dict.fromkeys(("do", "da", "dos", "das"), "de") | dict.fromkeys(("ao", "aos", "as"), "a")


class Connective(NamedTuple):
    phrase: str
    relation: str
    words: range


def find_connectives(words: Sequence[str]) -> list[Connective]:
    """The longest match at each place, among folded words."""
    found, at = [], 0
    while at < len(words):
        size = 1
        for length in range(min(LONGEST.get(words[at], 0), len(words) - at), 0, -1):
            *head, last = words[at : at + length]
            if match := PHRASES.get((*head, last)) or PHRASES.get((*head, CONTRACTIONS.get(last, last))):
                found.append(Connective(*match, range(at, at + length)))
                size = length
                break
        at += size
    return found
