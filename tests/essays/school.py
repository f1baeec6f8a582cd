"""A made-up school: essays made of model-written parts, and a tiny grader fitted on others like them."""

import json
import random
import re

import numpy as np

from entrelinhas.analysis.encoder.checkpoint import find
from entrelinhas.analysis.essays.argument import roles
from entrelinhas.analysis.essays.corrector.marks import Kind, Mark
from entrelinhas.analysis.essays.essay import Essay
from entrelinhas.analysis.essays.estimate.linear import Linear
from entrelinhas.analysis.essays.estimate.marking import Rater
from entrelinhas.analysis.essays.grid.blend import Blend
from entrelinhas.analysis.essays.grid.examiner import PARTS, ROLES
from entrelinhas.analysis.essays.proposal.elements import find_proposal
from entrelinhas.analysis.essays.proposal.tagger import TAGS
from entrelinhas.analysis.essays.reader import Reader
from entrelinhas.analysis.essays.text.draft import prepare
from entrelinhas.analysis.essays.text.spans import find_sentences
from entrelinhas.analysis.essays.theme.treatment import SIGNALS
from entrelinhas.analysis.essays.training.building import Graded, build
from entrelinhas.analysis.essays.weights import to_bytes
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
    np.save(folder / "vocabulary.npy", np.arange(checkpoint.config["vocab_size"]))
    _save_tiny_grid(folder / "grid", roles.vectors_of(graded[0].reading.meaning).shape[1])
    return folder


def _save_tiny_grid(folder, width):
    """Any order will do, every part is treated, and the evidence has no share in the levels."""
    folder.mkdir(exist_ok=True)
    even = np.full(roles.ROLES, 1 / roles.ROLES)
    weights = np.zeros((width + 1, roles.ROLES + 1))
    model = roles.RoleModel(weights[1:], weights[0], even, even, np.tile(even, (roles.ROLES, 1)))
    (folder / ROLES).write_bytes(to_bytes(model))
    (folder / PARTS).write_bytes(to_bytes(Linear(np.zeros(SIGNALS), 1.0)))
    Blend([{}] * 5, [0] * 5, [0] * 5, 1, [0] * 5).save(folder)


class WordedTagger:
    """Tags the usual wordings, in place of the tagger, which needs the real encoder."""

    @classmethod
    def load(cls, _):
        return cls()

    def __call__(self, meaning):
        draft = prepare(Essay(" ".join(meaning.sentences), None, "", "", ""))
        chances = np.tile(np.eye(len(TAGS))[0], (sum(map(len, meaning.words)), 1))
        for name, span in find_proposal(draft).items():
            inside = [at for at, word in enumerate(draft.words) if span.start <= word.start < span.end]
            chances[inside] = np.eye(len(TAGS))[TAGS.index(name)]
        return chances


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
    """To a random encoder every text is a salad and any passage odd, so those two rules are lifted.

    A made-up essay has no proposal or repertoire, so only rules cap it.
    """
    from entrelinhas.analysis.essays import grader, release
    from entrelinhas.analysis.essays.checks import rules
    from entrelinhas.analysis.essays.estimate.levels import capped
    from entrelinhas.analysis.essays.grid import examiner

    set_attribute(release, "SHIPPED", folder)
    set_attribute(release, "GRID", folder / "grid")
    set_attribute(examiner, "Tagger", WordedTagger)
    set_attribute(grader, "capped", lambda _, findings: capped(None, findings))
    set_attribute(grader, "Corrector", ListedCorrector)
    set_attribute(rules, "SALAD_PERPLEXITY", (1e9, 1e9))
    set_attribute(rules, "_disconnection", lambda *_: [])
