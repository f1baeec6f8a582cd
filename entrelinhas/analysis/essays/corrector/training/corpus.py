"""Builds the lexicon, and the sources of examples, from the data folder."""

from pathlib import Path
from random import Random

from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.training import brasil_escola, rarities, treebanks, uol, vocabulary
from entrelinhas.analysis.essays.corrector.training.examples import Example, labelled
from entrelinhas.analysis.essays.corrector.training.faults import Faults
from entrelinhas.analysis.essays.corrector.training.fitting import Source
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon, write_lines

SHORTEST, LEAST_LABELLED = 6, 0.35
SEARCHED_FOR_RARITIES = 14_000


def prepare(data: Path, hunspell: Path, folder: Path) -> dict[str, list[Example]]:
    """Writes the lexicon in the folder. Nothing comes from the prompts that are held out."""
    texts = [record["essay"] for record in (*uol.essays(data, "train"), *brasil_escola.essays(data))]
    vocabulary.write_words(texts, vocabulary.write_dictionary(hunspell, folder), folder)
    write_lines(folder / "slips.txt.xz", [])
    proposer = Proposer(Lexicon.load(folder))
    found = {
        "uol": list(uol.paragraphs(data, proposer.lexicon)),
        "brasil-escola": list(brasil_escola.paragraphs(data, proposer)),
        "news": list(treebanks.paragraphs(data)),
    }
    slips = vocabulary.find_slips([*found["uol"], *found["brasil-escola"]], proposer)
    write_lines(folder / "slips.txt.xz", sorted(map(" ".join, slips.items())))
    proposer = Proposer(Lexicon.load(folder))
    return {
        name: _shuffled([labelled(each, proposer) for each in paragraphs if len(each.slots) >= SHORTEST])
        for name, paragraphs in found.items()
    }


def sources(examples: dict[str, list[Example]], proposer: Proposer, faults: Faults) -> list[Source]:
    """The graders' corrections are scarce, so they are read often, and with the fewest errors added."""
    corrected = [
        example
        for example in examples["uol"]
        if sum(slot.edit is not None for slot in example) >= LEAST_LABELLED * len(example)
    ]
    rare = rarities.with_room(examples["brasil-escola"][::-1][:SEARCHED_FOR_RARITIES], faults)
    return [
        Source(corrected, passes=3.5, densities=(0, 0, 0.5, 1), missed=0.1),
        Source(examples["brasil-escola"], passes=0.4, densities=(0, 0.7, 1, 1.5, 2), missed=0.3),
        Source(examples["news"], passes=1.5, densities=(0, 1, 1.5, 2)),
        Source(_shuffled(list(rare)), passes=2, densities=(0, 2, 2, 3), missed=0.2),
        Source(_shuffled(list(rarities.written(proposer))), passes=16, densities=(0, 0, 1)),
    ]


def _shuffled(examples: list[Example]) -> list[Example]:
    return Random(0).sample(examples, len(examples))
