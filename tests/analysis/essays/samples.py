"""Model-written texts for the tests."""

import random
import textwrap
from dataclasses import replace

from entrelinhas.analysis.essays.essay import Essay

THEME = "Desafios para combater o desperdício de alimentos no Brasil"
SUPPORT = (
    "Um relatório recente estima que cada brasileiro jogue fora dezenas de quilos de comida por ano, "
    "sobretudo arroz, feijão, carne e hortaliças compradas em excesso nas feiras e nos supermercados. "
    "As perdas começam ainda na colheita e aumentam nas estradas, onde caminhões sem refrigeração "
    "transportam frutas durante dias sob calor intenso até chegarem às centrais de abastecimento. "
    "Bancos de alimentos recolhem produtos próximos do vencimento e os entregam a creches, asilos e "
    "cozinhas comunitárias, mas ainda atendem a uma parcela pequena dos municípios do país."
)
PARAGRAPHS = [
    "No documentário Ilha das Flores, famílias disputam restos de comida que foram recusados até pelos "
    "porcos. Décadas depois, a cena continua atual, pois toneladas de alimentos vão para o lixo enquanto "
    "milhões de pessoas passam fome. Nesse sentido, o desperdício persiste por causa da logística precária "
    "e dos hábitos de consumo da população.",
    "Em primeiro lugar, a infraestrutura deficiente compromete a produção agrícola antes que ela alcance a "
    "mesa. Rodovias esburacadas e armazéns inadequados estragam grãos e verduras, o que eleva os preços. "
    "Além disso, o pequeno produtor raramente dispõe de crédito para conservar a safra. Dessa forma, quem "
    "tem menos renda paga pela ineficiência de toda a cadeia.",
    "Ademais, a cultura da fartura naturaliza o descarte dentro de casa. Segundo o sociólogo Zygmunt "
    "Bauman, a sociedade de consumo transforma tudo em mercadoria passageira. Além disso, muitos clientes "
    "rejeitam legumes nutritivos apenas pela aparência, de modo que o comércio prefere jogá-los fora. "
    "Assim, um recurso essencial perde o seu valor social.",
    "Portanto, é urgente enfrentar o problema. O Ministério da Agricultura, órgão responsável pelo "
    "abastecimento, deve ampliar a rede de armazéns públicos, por meio de parcerias com cooperativas, a fim "
    "de reduzir as perdas no campo. Somente assim a realidade retratada no filme ficará no passado.",
]
ESSAY = Essay("\n".join(PARAGRAPHS), None, THEME, "", SUPPORT)

ENGLISH = (
    "Food waste is one of the most serious problems of our time. While millions of people are hungry, "
    "supermarkets and families throw away tons of food that could have been eaten. This happens because "
    "the roads are bad and because we buy more than we need. The government should build warehouses and "
    "teach children to plan their meals, so that less is lost. If we do not act now, the problem will only "
    "grow, and it is the poor who will pay for it with their health and with their future."
)
SPANISH = (
    "El desperdicio de alimentos es uno de los problemas más graves de nuestro tiempo. Mientras millones de "
    "personas pasan hambre, los mercados y las familias tiran toneladas de comida. Esto ocurre porque las "
    "carreteras son malas y porque compramos más de lo necesario. El gobierno debe construir almacenes y "
    "enseñar a los niños a planificar sus comidas, pero también hay que cambiar la cultura del consumo con "
    "campañas en las escuelas y en los barrios de todo el país."
)
STORY = (
    "Era uma manhã fria quando Joana acordou e correu até a feira. Ela olhou para as barracas, suspirou e "
    "começou a recolher os tomates que estavam no chão. Seu Antônio, que vendia frutas ali, chamou a menina "
    "e perguntou o que ela fazia com aquela comida. Joana sorriu e respondeu que levava tudo para a avó. "
    "O velho ficou calado, pegou uma sacola e encheu de laranjas que iam para o lixo. Naquela noite, a avó "
    "preparou uma sopa enorme e convidou os vizinhos. Todos comeram, riram e cantaram até tarde. No dia "
    "seguinte, Joana voltou à feira, abraçou o amigo e disse que nunca tinha visto tanta alegria em casa."
)
POEM = """O pão que sobra na mesa
faz falta em outro lugar
a fome é dura certeza
de quem não tem o jantar

A fruta cai na calçada
ninguém se abaixa a colher
a lata fica lotada
e o povo sem de comer

O arroz ficou na panela
o leite azedou no fogão
menino espia a janela
sonhando com um pedaço de pão

Quem joga fora a comida
não sabe o que é precisar
desperdiça a própria vida
e esquece de partilhar"""


def written(text, **changes):
    return replace(ESSAY, text=text, **changes)


def wrapped(text, width, between="\n"):
    return between.join(textwrap.fill(paragraph, width) for paragraph in text.split("\n"))


def scrambled(text, seed=0):
    words = text.split()
    random.Random(seed).shuffle(words)
    return " ".join(words)
