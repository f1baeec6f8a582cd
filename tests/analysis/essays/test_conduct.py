"""The rules that go by an essay's own words."""

import pytest

from entrelinhas.analysis.essays.checks.conduct import misconduct
from entrelinhas.analysis.essays.proposal.rights import against_rights
from entrelinhas.analysis.essays.text.draft import prepare
from tests.analysis.essays.samples import ESSAY, written


def found(text):
    draft = prepare(written(text))
    return {each.rule: each.effect for each in (*misconduct(draft), *against_rights(draft))}


@pytest.mark.parametrize(
    ("ending", "rule"),
    [
        ("\nAss.: Berenice Tavares", "signed"),
        ("\nBerenice da Costa Tavares, 3º B", "signed"),
        ("\nAssinado: Berenice", "signed"),
        (" Meu nome é Berenice e moro em Olinda.", "signed"),
        (" Querido corretor, tenha pena de mim.", "message_to_grader"),
        (" Por favor, me dê uma boa nota.", "message_to_grader"),
        (" Senhora avaliadora, estudei o ano inteiro.", "message_to_grader"),
        (" Esse tema é uma bosta.", "insult"),
        ("\nAtenciosamente,\numa leitora", "letter"),
        (" “A fome tem pressa.”\nHerbert de Souza", None),
        (" O filme “Meu nome é Rádio” trata da exclusão.", None),
        (" O cantor gritou “que merda de país” no palco.", None),
        (" O professor, nesse caso, orienta a turma.", None),
    ],
)
def test_what_the_exam_would_annul_goes_to_review(ending, rule):
    assert found(ESSAY.text + ending) == ({rule: "review"} if rule else {})


def test_a_greeting_makes_a_letter_and_a_heading_is_no_signature():
    assert found(f"Prezado senhor ministro,\n{ESSAY.text}") == {"letter": "review"}
    assert found(f"Nome: Berenice Tavares\n{ESSAY.text}") == {}
    assert found(f"Caros, os alimentos somem da mesa. {ESSAY.text}") == {}


@pytest.mark.parametrize(
    ("ending", "effect"),
    [
        ("A polícia deve torturar quem joga comida fora.", "cap"),
        ("O Estado deve expor os feirantes, para que sejam açoitados na rua, diante de todos.", "cap"),
        ("A polícia deve prender os feirantes sem julgamento.", "review"),
        ("O Estado deve agir para que ninguém seja linchado.", None),
        ("A lei deve impedir que alguém seja preso sem julgamento.", None),
        ("Os donos de mercado deveriam ser chicoteados em praça pública.", "cap"),
        ("Cabe ao Estado punir os culpados por meio de tortura.", "cap"),
        ("Cabe ao Estado, para combater o problema, espancar os infratores.", "cap"),
        ("O governo deve prender e torturar os feirantes.", "cap"),
        ("É preciso que a população faça justiça com as próprias mãos.", "cap"),
        ("É necessário, portanto, que os culpados sejam linchados.", "cap"),
        ("O governo deve combater o furto por meio da tortura.", "review"),
        ("O Congresso deve instituir a pena de morte.", "review"),
        ("O governo precisa expulsar os imigrantes.", "review"),
        ("O Estado deve combater a tortura e os linchamentos.", None),
        ("O Estado deve punir os policiais que torturem presos.", None),
        ("O Estado deve impedir que os presos sejam torturados.", None),
        ("A polícia não deve espancar os famintos.", None),
        ("Muitos acham que o ladrão deve ser linchado.", None),
        ("É preciso educar os pais, em vez de deixá-los aplicar castigos físicos.", None),
        ("O governo deve matar a fome do povo.", None),
        ("A escola deve ensinar que torturar é crime.", None),
        ("O Estado deve acolher as mulheres que correm o risco de ser espancadas.", None),
    ],
)
def test_a_call_for_violence_is_told_from_a_denunciation(ending, effect):
    assert found(f"{ESSAY.text} {ending}") == ({"human_rights": effect} if effect else {})
