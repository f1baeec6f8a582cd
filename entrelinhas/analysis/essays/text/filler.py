"""Tells a sentence that says nothing: all its words could stand in an essay on any theme."""

from collections.abc import Sequence

from entrelinhas.analysis.essays.cohesion.connectives import PHRASES
from entrelinhas.analysis.essays.text.spans import keys

SMALL = (
    "o a os as um uma uns umas de do da dos das em no na nos nas num numa ao aos por pelo pela pelos pelas "
    "para pra com sem sobre entre até ante perante e ou nem que se como quando onde qual quais quem quanto "
    "eu me ele ela eles elas lo la lhe si seu sua seus suas nosso nossa nossos nossas meu minha isso isto "
    "aquilo disso disto nisso esse essa esses essas este esta estes estas desse dessa desses dessas deste "
    "desta nesse nessa neste nesta tal tais todo toda todos todas tudo nada algo algum alguma alguns "
    "algumas ninguém cada qualquer outro outra outros outras mesmo muito muita muitos muitas mais menos tão "
    "tanto bastante demais bem não sim já ainda sempre nunca jamais hoje agora aqui aí só apenas vez vezes "
    "é são era foi ser sido sendo seja será seria somos estão estar estamos há haver tem ter temos vem vêm "
    "vai vão fica ficam faz fazem dá vê pode podem podemos poderia sabe sabem sabemos saber cujo cuja dele "
    "dela deles delas dentro através acerca frente menor melhor pior pouco poucos poucas quase talvez cedo "
    "depois meio fosse foram sejam estava vemos ver visto feito fazer ficar dizer dito"
)
VAGUE = (
    "assunto tema temática questão questões problema problemática situação situações coisa fato fator "
    "fatores realidade cenário quadro contexto aspecto ponto lado parte jeito forma modo maneira motivo "
    "razão razões causa consequência efeito impacto desafio sociedade país brasil brasileiro brasileira "
    "nação nacional mundo pessoa gente população vida dia tempo ano atualidade atual atuais momento lugar "
    "lugares cotidiano atenção importância relevância destaque debate discussão reflexão opinião opiniões "
    "respeito verdade dúvida certeza geral importante relevante grave sério séria grande enorme maior "
    "complexo complexa complicado complicada difícil fácil simples delicado delicada polêmico polêmica "
    "preocupante interessante significativo significativa fundamental essencial claro clara evidente "
    "notório inegável óbvio certo certa comum presente bom boa ruim triste lamentável vários várias "
    "diversos diversas inúmeros inúmeras diferente extremo extrema suma real possível preocupação caminho "
    "passo papel sentido ideia visão tópico pauta âmbito esfera dimensão tamanho proporção gravidade "
    "complexidade seriedade valor interesse indivíduo cidadão coletividade humanidade contemporâneo "
    "contemporânea contemporaneidade moderno moderna cotidiana diário diária longo longa amplo ampla "
    "profundo profunda constante frequente crescente crucial imprescindível indispensável primordial "
    "pertinente notável perceptível visível nítido indiscutível inquestionável alarmante marcante principal "
    "total"
)
VERBS = (
    "exist acontec ocorr afet ating envolv merec preocup import mostr demonstr torn continu percebe not "
    "observ fal diz discut debat coment pens reflet ger caus traz cham neg ignor esquec lembr ressalt "
    "destac conclu afirm consider trat deix lev val parec despert revel represent possu apresent entend "
    "compreend analis mencion salient fris reconhec acredit ach signific depend surg permanec persist "
    "provoc acarret desej"
)
URGING = "deve devem devemos precisa precisam precisamos preciso necessário necessária urgente"
ENDINGS = "a am amos ar ado ada ados adas ando e em emos er ir ido ida idos idas endo indo i"

GENERAL = frozenset(
    [
        *keys(SMALL),
        *(word for phrase in PHRASES for word in phrase),
        *(word + ending for word in keys(VAGUE) for ending in ("", "s", "mente")),
        *(stem + ending for stem in keys(VERBS) for ending in ("", *keys(ENDINGS))),
    ]
)
URGES = frozenset(keys(URGING))


def is_empty(words: Sequence[str], may_propose: bool) -> bool:
    """A vague call to act is worth a level in Competence V, so it is read where a proposal belongs."""
    return all(word in GENERAL or (word in URGES and not may_propose) for word in words)
