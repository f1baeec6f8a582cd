import pytest

from entrelinhas.analysis.essays.corrector.corrector import SHIPPED
from entrelinhas.analysis.essays.corrector.options import Proposer
from entrelinhas.analysis.essays.corrector.words.lexicon import Lexicon


@pytest.fixture(scope="session")
def lexicon():
    return Lexicon.load(SHIPPED)


@pytest.fixture(scope="session")
def proposer(lexicon):
    return Proposer(lexicon)
