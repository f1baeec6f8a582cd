import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entrelinhas.analysis.narrative import cast
from entrelinhas.analysis.narrative.names import find_names
from entrelinhas.analysis.narrative.speakers import find_speakers
from entrelinhas.analysis.narrative.speech import find_speeches

# Speech is between braces.
PASSAGES = [
    "— {Fica aqui}, disse o feitor, {porque eu mando}.",
    "— {Que queres}? perguntou ela, sorrindo com doçura. {Fala}!",
    "— {Não posso} — respondeu o escravo, baixando os olhos. — {O senhor sabe}.",
    "— {Bem}, interveio o guarda, embainhando a espada; {está tudo terminado}!",
    "— {Tudo o que quiserem}! franqueou ele. {Eu pago}.",
    "— {Vamos}! — E saiu da sala.",
    "— {Ele disse que vinha, e não veio}.",
    "— {Tenho um filho — o meu único bem — e não o deixo}.",
    "O velho olhou para ela e disse: — {Tu és livre}!",
    "A casa — velha e baixa — ficava no alto do morro.",
    "«{Vamos embora}», disse ele, «{que é tarde}.»",
    "“{Onde estás}?” gritou a mãe. Ninguém respondeu.",
    '"{Nunca}, pensou ele, {serei teu}."',
    'Chamavam-lhe o "Barbudo", e ele lia o "Jornal do Comércio".',
    '— {Ah}! —"exclamou o mancebo"— {sois vós}!',
    "— {Sim, senhor}.\n— respondeu o criado, saindo.",
    "{Quando a senhora quiser}... — disse da porta a criada.",
]


def spoken(text):
    return [
        text[at].form
        for each in find_speeches(text)
        for span in each.spans
        for at in span
        if text[at].is_word
    ]


def expected(marked):
    return re.findall(r"\w+", " ".join(re.findall(r"\{(.*?)\}", marked)))


@pytest.mark.parametrize("marked", PASSAGES)
def test_speech_is_told_from_narration(read, marked):
    assert spoken(read(re.sub("[{}]", "", marked))) == expected(marked)


@pytest.mark.parametrize("dash", ["--", "-", "–", "―", "—", "‒"])
@pytest.mark.parametrize("space", ["", " "])
def test_any_dash_will_do(read, dash, space):
    written = f"{dash}{space}Não posso, {dash}{space}respondeu o escravo.{space}{dash}{space}Deixe-me ir."
    assert spoken(read(written)) == ["Não", "posso", "Deixe-me", "ir"]


@pytest.mark.parametrize(
    ("written", "speakers"),
    [
        ("— Sim, disse em voz baixa D. Glória.", ["Glória"]),
        ("— Sim, respondeu a escrava Rosa a Miguel.", ["Rosa"]),
        ("— Sim, disse ao feitor o velho escravo.", ["escravo"]),
        ("— Sim, disse ela ao Sr. Miguel.", [None]),
        ("— Sim, respondi.\n— Não, disse eu.", ["narrator", "narrator"]),
        ("O Sr. Miguel levantou-se e exclamou:\n— Basta!\n— Por quê?", ["Miguel", None]),
        ("O Sr. Miguel disse:\n“Eu nasci longe daqui.\n“Vim para cá menino.”", ["Miguel", "Miguel"]),
    ],
)
def test_the_speaker_is_given_only_where_the_text_names_one(read, written, speakers):
    text = read(written)
    names = find_names(text)
    named = {at: number for number, name in enumerate(names, 1) for at in name.with_title}
    found = find_speakers(text, find_speeches(text), named)
    assert [text.spelt(names[id_ - 1].span) if id_ else noun for id_, noun, _ in found] == speakers


PIECES = [
    "—",
    "--",
    "«",
    "»",
    '"',
    "'",
    ",",
    ".",
    "?",
    ":",
    ";",
    "\n",
    "disse",
    "ele",
    "Sim",
    "D.",
    "Ana",
    "de",
    "E",
    "saiu",
]


@given(st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(["", " ", " "])), min_size=1, max_size=30))
def test_any_punctuation_gives_speeches_in_order_that_never_overlap(read, pieces):
    text = read("".join(piece + space for piece, space in pieces))
    speeches = find_speeches(text)
    tokens = [at for speech in speeches for span in speech.spans for at in span]
    assert tokens == sorted(set(tokens))
    assert set(tokens) <= {at for paragraph in text.paragraphs for at in paragraph}
    assert len(find_speakers(text, speeches, {})) == len(speeches)
    assert all(cast.group_aliases(cast.weigh(text, find_names(text))))
