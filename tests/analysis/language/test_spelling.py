import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from entrelinhas.analysis.language import word_lists
from entrelinhas.analysis.language.spelling import modernise

OLD = """
    Elle>ele aquella>aquela amára>amara creado>criado captivo>cativo idéia>ideia pharmacia>farmácia
    hontem>ontem sciencia>ciência assucar>açúcar sahia>saía paiz>país êle>ele vôo>voo tranqüilo>tranquilo
    sómente>somente acção>ação agua>água Deos>deus respondeo>respondeu á>à d'ella>dela n’um>num lh'o>lho
    amal-a>amá-la fallá-lo>falá-lo dizel-o>dizê-lo dir-me-ha>dir-me-á tel-o-ha>tê-lo-á sentára-se>sentara-se
    pallidissimas>palidíssimas es\u00adcravo>escravo
"""
MODERN = """
    avó avô pais país carro caro pacto pato facto fato apto inapto sabia sábia sabiá esta está e é pode pôde
    por pôr tem têm secretaria secretária fabrica fábrica duvida dúvida publico público amara amará
    coser cozer comprimentos cumprimentos água língua herói papéis saída amámos connosco show hall amá-la
    fê-lo dir-me-á vende-lo guarda-chuva mal-estar d'água sr. 1850 ...
"""
SYLLABLES = "a á e ê i o ll ph y h ct z s r m - -lo l-a d'"


@pytest.mark.parametrize("pair", OLD.split())
def test_respells_old_words(pair):
    old, modern = pair.split(">")
    assert modernise(old) == modern


def test_leaves_modern_words_alone():
    assert [modernise(word) for word in MODERN.split()] == MODERN.split()


def test_every_listed_old_spelling_leads_to_a_word_that_stays():
    results = {modernise(word) for word in word_lists.old_spellings()}
    assert results
    assert {word for word in results if modernise(word) != word} == set()


@settings(max_examples=500)
@given(st.text(max_size=12) | st.lists(st.sampled_from(SYLLABLES.split()), max_size=8).map("".join))
def test_is_idempotent_and_lower_case(word):
    modern = modernise(word)
    assert modernise(modern) == modern == modern.lower()
    assert bool(modern) == bool(word)


def test_spelling_and_inflection_need_no_heavy_library():
    script = (
        "from entrelinhas.analysis.language.inflection import inflections; inflections('captivo');"
        "import sys; print([name for name in ('spacy', 'torch', 'numpy') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
