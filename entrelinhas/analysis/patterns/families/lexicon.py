"""The lemmas that say little of a target, and those that say the same. Both lists are model-written."""

# Light verbs, words of degree, order and place, and endearments.
_GENERAL = """
    ser estar ter haver fazer dar pôr ir vir ver ficar poder dever querer saber deixar achar parecer tornar
    levar trazer passar chegar tomar começar continuar acabar conhecer encontrar chamar atribuir tratar
    grande maior menor pequeno primeiro último único próprio mesmo outro certo tal novo verdadeiro dito
    simples mero todo muito pouco meio tanto igual semelhante qualquer diverso vário inteiro completo
    direito esquerdo querido caro prezado coisa vez parte modo maneira espécie lado pé lugar nome objeto
    respeito causa fim tempo dia momento ponto caso
"""
# On each line, near-synonyms. The encoder's vectors put antonyms as close, so they cannot stand in for this.
_ALIKE = """
    pobre infeliz mísero miserável desgraçado desditoso coitado desventurado malfadado inditoso infortunado
    belo bonito lindo formoso gentil encantador gracioso mimoso galante airoso
    feio medonho horrendo hediondo horrível disforme
    mau malvado perverso maligno malévolo ruim
    cruel bárbaro feroz desumano brutal desalmado impiedoso sanguinário
    infame vil abjeto indigno ignóbil torpe desprezível
    imoral desmoralizado devasso depravado corrompido corrupto libertino dissoluto lascivo
    falso traiçoeiro pérfido refalsado hipócrita fingido dissimulado traidor desleal
    bom bondoso excelente benigno
    honesto virtuoso honrado honestíssimo recatado
    puro casto inocente cândido imaculado
    santo sagrado sacrossanto
    carinhoso extremoso desvelado terno afetuoso amoroso meigo
    fiel leal dedicado devotado
    amado estimado adorado predileto idolatrado
    velho idoso ancião
    jovem juvenil
    rico opulento abastado
    nobre fidalgo ilustre
    humilde submisso obediente dócil
    altivo orgulhoso soberbo arrogante
    vaidoso presunçoso presumido
    atrevido insolente petulante
    esperto astuto ardiloso sagaz matreiro
    tolo parvo estúpido imbecil néscio
    valente corajoso bravo intrépido destemido
    covarde medroso
    forte robusto vigoroso possante
    fraco débil frágil
    doente enfermo
    morto defunto finado falecido
    fugido fugitivo foragido
    livre liberto forro
    triste melancólico tristonho pesaroso
    alegre contente risonho jovial
    feliz ditoso venturoso
    aflito angustiado ansioso
    louco doido insensato desvairado delirante
    ardente abrasador fervente febril inflamado fogoso apaixonado
    violento furioso impetuoso frenético
    imenso enorme infinito desmedido
    profundo intenso fundo
    supremo extremo
    eterno perpétuo imortal inextinguível
    doce suave brando
    amargo acerbo pungente lancinante
    terrível tremendo pavoroso
    secreto oculto
    maternal materno
    paternal paterno
    fraternal fraterno
    branco alvo
    preto negro
    vermelho rubro encarnado
    pálido lívido descorado
    escuro sombrio tenebroso
    brilhante cintilante luminoso resplandecente reluzente fulgurante
    frio gelado gélido
    úmido molhado
    magro descarnado
    longo comprido
    fito fixo cravado pregado
    fechado cerrado
    silencioso mudo calado
    calmo sereno tranquilo plácido
    levantar erguer alçar
    baixar abaixar
    fechar cerrar
    fitar fixar cravar
    esconder ocultar encobrir
    enxugar limpar
    agarrar segurar
    causar inspirar provocar despertar infundir incutir
    sentir experimentar
    sofrer padecer
    castigar punir açoitar surrar chicotear
    matar assassinar
    libertar alforriar
    proteger amparar defender
    enganar iludir
    ofender insultar ultrajar injuriar
    odiar detestar aborrecer
    amar adorar idolatrar
    temer recear
    tremer estremecer
    chorar soluçar
    gastar esbanjar dissipar
    roubar furtar
    pedir rogar suplicar implorar
    soltar exalar
    abandonar desamparar
"""

GENERAL = frozenset(_GENERAL.split())
FIRST_SYNONYM = {lemma: line.split()[0] for line in _ALIKE.splitlines() for lemma in line.split()}
