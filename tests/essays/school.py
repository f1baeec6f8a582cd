"""A made-up school: essays made of model-written parts, and a tiny grader fitted on others like them."""

import json
import random
import re

from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.estimate.marking import Rater
from entrelinhas.analysis.essays.reader import Reader
from entrelinhas.analysis.essays.text.spans import find_sentences
from entrelinhas.analysis.essays.training.building import Graded, build
from entrelinhas.translation import Message
from tests.analysis.essays.intrusions import INTRUSIONS

SUBJECTS = [
    "vacinas doenças hospitais",
    "florestas queimadas madeireiras",
    "ônibus bicicletas congestionamentos",
    "livros bibliotecas leitores",
    "presídios detentos sentenças",
    "idosos aposentadorias asilos",
    "celulares aplicativos senhas",
    "enchentes bueiros encostas",
    "salários sindicatos greves",
    "museus acervos quadros",
    "refugiados fronteiras vistos",
    "estádios torcidas atletas",
]
OPENERS = ["Além disso,", "No entanto,", "Nesse sentido,", "Hoje,", "Em geral,", "Por isso,", "No país,"]
VERBS = ["afetam", "exigem", "revelam", "agravam", "sustentam", "limitam", "ampliam", "transformam"]
ENDINGS = [
    "sem apoio",
    "nas cidades",
    "no interior",
    "com frequência",
    "há décadas",
    "de modo desigual",
    "na prática",
]


def compose(subject, seed):
    """An essay and its marks, which grow with its length."""
    chance, nouns = random.Random(f"{subject} {seed}"), subject.split()
    level = chance.randint(2, 5)

    def sentence():
        first, second = chance.sample(nouns, 2)
        verb, (one, other) = chance.choice(VERBS), chance.sample(ENDINGS, 2)
        return f"{chance.choice(OPENERS)} {chance.randint(2, 999)} {first} {one} {verb} {second} {other}."

    text = "\n".join(" ".join(sentence() for _ in range(level + 1)) for _ in range(3))
    return Essay(text, None, f"Sobre {subject}", "", ""), [40 * level] * 5


def write_class(path, subjects=4, each=10, harshness=0, grader="Ana"):
    records = []
    for subject in SUBJECTS[:subjects]:
        for seed in range(100, 100 + each):
            essay, marks = compose(subject, seed)
            record = {
                "id": len(records),
                "essay": essay.text,
                "prompt": essay.prompt_title,
                "shift": "AB"[seed % 2],
            }
            records.append(record | {"grades": [mark - harshness for mark in marks], "grader": grader})
    return write_essays(path, records)


def write_essays(path, records):
    path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    return path


def save_tiny_grader(folder, encoder, shift=0):
    checkpoint = find(str(encoder))
    reader = Reader(checkpoint, checkpoint, "cpu")
    essays, marks = zip(
        *(compose(subject, seed) for subject in SUBJECTS[2:] for seed in range(12)), strict=True
    )
    graded = [
        Graded(reading, {"lenient": [mark + shift for mark in given]})
        for reading, given in zip(reader.read(essays), marks, strict=True)
    ]
    graded += [
        Graded(each.reading, {"strict": [mark - shift - 80 for mark in each.marks["lenient"]]})
        for each in graded
    ]
    outsiders = reader.meanings([[span.of(text) for span in find_sentences(text)] for text in INTRUSIONS])
    build(graded, outsiders, {"lenient": Rater(1, 0), "strict": Rater(0, 1)}).save(
        folder, dict.fromkeys(("style", "meaning"), checkpoint.pin)
    )
    return folder


class ListedCorrector:
    """Marks a few listed slips, in place of the corrector, whose encoder is large."""

    SLIPS = (
        ("obrigassão", Kind.SPELLING, "obrigação", Message("Spelling")),
        (r"(?<=Porém)(?= )", Kind.MISSING_COMMA, ",", None),
        (r"(?<=jovens), ?(?=[a-z])", Kind.SURPLUS_COMMA, " ", None),
        (r"\bberenice\b", Kind.CAPITAL, "Berenice", None),
    )

    def __init__(self, *_):
        pass

    def correct(self, texts):
        return [
            sorted(
                (
                    Mark(*found.span(), *said, 1.0)
                    for slip, *said in self.SLIPS
                    for found in re.finditer(slip, text)
                ),
                key=lambda mark: mark.start,
            )
            for text in texts
        ]


def use_tiny_grader(folder, set_attribute=setattr):
    """To a random encoder every text is a salad and any passage odd, so those two rules are lifted."""
    from entrelinhas.analysis.essays import grader, release
    from entrelinhas.analysis.essays.checks import rules

    set_attribute(release, "SHIPPED", folder)
    set_attribute(grader, "Corrector", ListedCorrector)
    set_attribute(rules, "SALAD_PERPLEXITY", (1e9, 1e9))
    set_attribute(rules, "_disconnection", lambda *_: [])
