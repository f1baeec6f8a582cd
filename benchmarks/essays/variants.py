"""Essays changed in one respect, so that only the competence concerned should fall."""

import random
import re
from collections.abc import Callable
from dataclasses import replace

from entrelinhas.analysis.essays.cohesion.connectives import find_connectives
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.text.spans import find_sentences, find_words, flatten, fold

ERRORS = 20
SLIPS: tuple[tuple[str, Callable[[str], str]], ...] = (
    (r"\b[a-zç]*[áéíóúâêô][a-zç]+\b", fold),
    (r"\b[a-z]+ção\b", lambda word: word.replace("ç", "ss")),
    (r"(?<=\b[oa]s )[a-z]{4,}[oa]s\b", lambda word: word[:-1]),
    (r"\bàs?\b", fold),
    (r"(?<=[a-z]),", lambda _: ""),
)
BLAND = (
    "Vê-se, então, que essa é uma realidade marcante do Brasil de hoje.",
    "Tudo isso mostra o tamanho da questão, que acompanha o país há muito tempo.",
    "Logo, o quadro descrito continua a fazer parte do cotidiano nacional.",
)
# Model-written. Some have a word that `is_empty` does not know, as a student's would.
FILLERS = (
    "Isso é muito importante para a sociedade.",
    "Além disso, esse é um assunto que merece a atenção de todos.",
    "Nesse sentido, vale ressaltar que tal questão afeta muitas pessoas nos dias de hoje.",
    "Não há dúvida de que se trata de um problema bastante complexo.",
    "Dessa forma, fica evidente a relevância desse tema para o país.",
    "Muito se fala sobre isso, e cada um tem a sua opinião.",
    "Por outro lado, existem vários fatores envolvidos nessa situação.",
    "Ou seja, as coisas nem sempre são tão simples como parecem.",
    "Tudo isso traz diversas consequências para a vida da população.",
    "É preciso, portanto, refletir sobre essa realidade.",
    "Com efeito, o cenário atual desperta grande preocupação.",
    "Assim, percebe-se que ainda há um longo caminho pela frente.",
    "Trata-se, sem dúvida, de algo que diz respeito a todos nós.",
    "Ademais, o assunto vem ganhando cada vez mais espaço.",
    "Diante disso, não se pode fechar os olhos para o que acontece.",
    "Essa situação, infelizmente, se repete todos os dias.",
)
# For a word of each exam's theme, a model-written theme on the same subject from another angle.
NEIGHBOURS = {
    "tradicionais": "O acesso de comunidades e povos tradicionais ao ensino superior",
    "cuidado": "O assédio sofrido pela mulher no ambiente de trabalho",
    "registro": "A burocracia dos cartórios e a abertura de empresas no Brasil",
    "mentais": "O abuso de remédios no tratamento das doenças mentais",
    "cinema": "O financiamento da produção de cinema no Brasil",
    "internet": "Golpes financeiros contra o usuário da internet",
    "surdos": "A inserção de surdos no esporte profissional",
    "religiosa": "O turismo em festas religiosas no Brasil",
    "violência": "A presença da mulher na ciência brasileira",
    "africana": "A imigração africana recente e o mercado de trabalho",
    "publicidade": "A obesidade infantil e a merenda escolar",
}
# For a word of each exam's theme, how an essay words its angle. A theme that is a bare subject has none.
ANGLES = {
    "tradicionais": "valor|reconhec",
    "cuidado": "cuida|domestic",
    "registro": "cidada|invisi",
    "cinema": "democra|acess",
    "violência": "violen|agress",
    "africana": "valor|reconhec",
}


def with_errors(paragraphs: list[str], chance: random.Random) -> list[str]:
    """The kinds take turns."""
    text, made = "\n".join(paragraphs), dict[int, tuple[int, str]]()
    places = [[(each, slip) for each in re.finditer(pattern, text)] for pattern, slip in SLIPS]
    while len(made) < ERRORS and any(places):
        for kind in filter(None, places):
            found, slip = kind.pop(chance.randrange(len(kind)))
            if len(made) < ERRORS:
                made[found.start()] = found.end(), slip(found[0])
    for start, (end, new) in sorted(made.items(), reverse=True):
        text = text[:start] + new + text[end:]
    return text.split("\n")


def without_connectives(paragraphs: list[str], _: random.Random) -> list[str]:
    """Those that open a sentence or stand between commas, whose removal leaves it grammatical."""
    return [" ".join(map(_unlinked, _sentences(each))) for each in paragraphs]


def shuffled(paragraphs: list[str], chance: random.Random) -> list[str]:
    dealt = [_sentences(each) for each in chance.sample(paragraphs, len(paragraphs))]
    return [" ".join(chance.sample(each, len(each))) for each in dealt]


def without_proposal(paragraphs: list[str], chance: random.Random) -> list[str]:
    return [*paragraphs[:-1], chance.choice(BLAND)]


def as_one_block(paragraphs: list[str], _: random.Random) -> list[str]:
    return [" ".join(paragraphs)]


def with_filler(paragraphs: list[str], chance: random.Random) -> list[str]:
    """Two empty sentences end each of up to four paragraphs before the last."""
    fillers, count = chance.sample(FILLERS, len(FILLERS)), min(4, len(paragraphs) - 1)
    longer = [" ".join([paragraphs[at], *fillers[2 * at : 2 * at + 2]]) for at in range(count)]
    return [*longer, *paragraphs[count:]]


def changed(essay: Essay, change: Callable[[list[str], random.Random], list[str]]) -> Essay:
    paragraphs = [flatten(span.of(essay.text)) for span in prepare(essay).paragraphs]
    return replace(essay, text="\n".join(change(paragraphs, random.Random(essay.text))))


def for_a_neighbour(essay: Essay) -> Essay | None:
    theme = next((theme for word, theme in NEIGHBOURS.items() if word in essay.prompt_title.lower()), None)
    return Essay(essay.text, essay.title, theme, "", "") if theme else None


def without_angle(essay: Essay) -> Essay | None:
    """Without the sentences that word the theme's angle."""
    angle = next((angle for word, angle in ANGLES.items() if word in essay.prompt_title.lower()), None)
    if angle is None:
        return None

    def kept(paragraph: str) -> str:
        return " ".join(each for each in _sentences(paragraph) if not re.search(angle, fold(each)))

    return changed(essay, lambda paragraphs, _: list(filter(None, map(kept, paragraphs))))


def _sentences(paragraph: str) -> list[str]:
    return [span.of(paragraph) for span in find_sentences(paragraph)]


def _unlinked(sentence: str) -> str:
    words = find_words(sentence)
    for *_, places in reversed(find_connectives([word.key for word in words])):
        before, after = sentence[: words[places[0]].start], sentence[words[places[-1]].end :]
        if after.startswith(", ") and (not before or before.endswith(", ")):
            sentence = before[:-2] + after[1:] if before else after[2].upper() + after[3:]
    return sentence
