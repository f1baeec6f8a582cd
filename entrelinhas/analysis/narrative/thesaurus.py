"""Near-synonyms among the nouns for people in nineteenth-century prose, by lemma. Model-written.

An encoder knows little of words that its training text seldom had, and many of these are such.
"""

_SETS = """
    escravo cativo servo mucama mucamba moleque
    liberto forro alforriado
    criado servo lacaio pajem fâmulo aia mucama moleque
    negro preto africano crioulo moleque
    mulato pardo mestiço cabra cafuzo
    índio indígena selvagem gentio bugre tapuia caboclo
    senhor amo patrão dono sinhô sinhá
    feitor capataz administrador
    fazendeiro lavrador agricultor proprietário
    mulher senhora dama dona matrona
    moça rapariga donzela menina senhorita virgem
    moço rapaz mancebo jovem
    menino criança garoto pequeno miúdo
    velho ancião idoso
    homem sujeito indivíduo cavalheiro
    marido esposo consorte
    esposa mulher consorte companheira
    noivo namorado pretendente amante
    mãe mamãe mamã
    pai papai papá
    amigo companheiro camarada parceiro colega
    prostituta cortesã meretriz rameira
    padre sacerdote vigário pároco cura abade cônego reitor prior capelão
    frade monge religioso frei
    freira monja religiosa sóror
    rei monarca soberano imperador
    fidalgo nobre aristocrata
    soldado militar praça guerreiro oficial
    marinheiro marujo marítimo
    médico doutor cirurgião boticário
    juiz magistrado desembargador corregedor
    advogado bacharel procurador
    negociante comerciante mercador vendeiro taverneiro
    operário trabalhador jornaleiro
    camponês aldeão roceiro sertanejo caipira matuto
    mendigo pedinte indigente
    ladrão bandido salteador gatuno
    assassino homicida capanga jagunço
    poeta escritor literato
    estudante acadêmico aluno discípulo
    professor mestre
    estrangeiro forasteiro imigrante
"""


def synonyms(lemma: str) -> list[str]:
    sets = (line.split() for line in _SETS.splitlines())
    return sorted({word for words in sets if lemma in words for word in words} - {lemma})
