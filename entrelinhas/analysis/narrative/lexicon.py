"""The closed lists of words that the rules rest on, in modern spelling."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


SAYING = _set("""
    dizer perguntar responder exclamar bradar gritar murmurar replicar retorquir retrucar redarguir
    redargüir acrescentar balbuciar sussurrar segredar cochichar resmungar rosnar berrar clamar vociferar
    gaguejar indagar inquirir interrogar ponderar objetar atalhar obtemperar contravir ciciar tartamudear
    resmonear titubear prosseguir aventurar sentenciar trovejar rugir regougar grunhir ajuntar aduzir
    retornar respingar monologar
""")
"""Verbs that nearly always report when they follow a pause in a speech."""

ALSO_SAYING = SAYING | _set("""
    continuar tornar volver voltar acudir observar concluir interromper repetir insistir explicar declarar
    afirmar pensar refletir suspirar soluçar gemer pedir suplicar implorar rogar ordenar aconselhar advertir
    lembrar notar comentar confirmar concordar protestar emendar corrigir propor sugerir opinar considerar
    falar contar informar anunciar avisar assegurar asseverar garantir jurar prometer confessar intervir
    começar principiar terminar rematar fazer chamar proferir articular pronunciar escrever ler cantar
    recitar repreender ralhar recomendar intimar arriscar insinuar argumentar alegar aprovar apoiar assentir
    contestar desabafar gracejar zombar queixar lamentar lastimar reclamar ameaçar praguejar bramir urrar
    uivar cismar meditar raciocinar calcular acentuar completar resumir decidir exigir instar teimar
    interpelar questionar repor retomar bramar cortar adicionar agradecer cumprimentar saudar exortar
    declamar discorrer narrar acrescer contrapor acusar
""")
"""With those that report only where the words around them say so."""

MEN = _set("""
    senhor sr. sr snr. snr seu sor dom doutor dr. dr padre pe. frei fr. tio pai mestre compadre primo mano
    irmão nhô nhonhô sinhô ioiô sô capitão coronel major tenente alferes sargento general comendador
    conselheiro desembargador cônego vigário abade bispo monsenhor professor rei el-rei príncipe infante
    imperador barão visconde conde marquês duque mr. mister monsieur sir lord lorde
""")
WOMEN = _set("""
    senhora sra. sra sr.a sr.ª snra. snr.ª srta. senhorita dona sinhá siá sá s'ora sora nhá nhã nhanhã iaiá
    tia mãe prima mana irmã comadre sóror soror madre rainha princesa infanta imperatriz baronesa
    viscondessa condessa marquesa duquesa madame madama mme. mme mademoiselle mlle. miss mrs. lady
""")
TITLES = MEN | WOMEN | {"d."}
RANKS = _set("barão baronesa visconde viscondessa conde condessa marquês marquesa duque duquesa")
"""These make a person of a place: o barão de Lavos."""

PEOPLE = (TITLES - {"seu", "d.", "dom", "sá"}) | _set("""
    homem mulher moço moça rapaz rapariga menino menina criança velho velha ancião anciã jovem mancebo
    donzela dama cavalheiro cavaleiro pessoa sujeito indivíduo criatura gente filho filha neto neta avô avó
    marido esposo esposa noivo noiva viúvo viúva sobrinho sobrinha cunhado cunhada sogro sogra genro nora
    padrinho madrinha afilhado afilhada amigo amiga amante companheiro companheira vizinho vizinha hóspede
    dono patrão patroa amo ama escravo escrava cativo cativa criado criada servo serva mucama mucamba pajem
    moleque molecote moleca negro negra preto preta mulato mulata crioulo crioula pardo parda cabra caboclo
    cabocla mestiço mestiça africano africana branco índio índia selvagem liberto liberta forro feitor
    capataz administrador fazendeiro lavrador camponês pescador caçador tropeiro sertanejo vaqueiro peão
    cocheiro boleeiro lacaio copeiro cozinheiro cozinheira lavadeira costureira jardineiro porteiro caixeiro
    vendeiro taverneiro negociante comerciante operário trabalhador marinheiro soldado guarda oficial
    comandante chefe guerreiro fidalgo fidalga escudeiro médico boticário advogado juiz delegado escrivão
    tabelião ministro deputado senador bacharel estudante poeta artista frade freira monge sacerdote reitor
    prior cura pároco sacristão mendigo ladrão assassino estrangeiro desconhecido desconhecida português
    inglês francês italiano espanhol brasileiro doente enfermo enferma órfão órfã pequeno pequena garoto
    interlocutor rival parceiro parceira camarada colega empregado agregado
""")

PLACES = _set("""
    rua largo praça travessa beco ladeira estrada caminho cidade vila aldeia bairro província comarca
    freguesia reino ilha serra morro monte rio ribeira lagoa baía praia porto cais campo vale fazenda quinta
    sítio engenho chácara igreja convento mosteiro teatro hotel café jornal batalha castelo torre ponte
""")

HOLY = _set("""
    deus jesus cristo senhor senhora virgem são santo santa s. nossa nosso satanás satã diabo demônio
    lúcifer providência céu onipotente criador altíssimo eterno redentor tupã alá júpiter vênus cupido apolo
""")
NO_NAMES = _set("""
    v. vm. vmc. vmcê. ex. exa. ex.a ex.ª exª. exc. excia. sa. sª. s.a s.ª vossa excelência senhoria
    majestade alteza mercê você vosmecê vossemecê reverendíssima exmo. exma. ilmo. ilma. ah oh ai olá ora
    adeus hem hein
""")

POLITE = _set("""
    senhor senhora senhores senhoras senhorita sinhô sinhá nhonhô nhanhã iaiá ioiô doutor dona vosmecê
""")
"""With an article, a speaker uses these for "you"."""

COLOURS = _set("""
    branco negro preto pardo moreno louro loiro ruivo amarelo vermelho verde azul roxo cinzento castanho
    alvo escuro
""")

PEOPLES = _set("raça população povo classe família elemento mão-de-obra")
"""Beside these, a word such as "negra" speaks of people too."""

PRONOUNS = _set("ele ela eles elas eu nós este esta aquele aquela todos alguém")
OWN = _set("eu me mim comigo meu minha meus minhas nós nosso nossa")
SPOKEN = _set("""
    você vocês vosmecê tu te ti contigo teu tua teus tuas vós vos vosso vossa aqui cá isto hoje amanhã ontem
    sim ora adeus oh ah olhe olha
""")
"""Words that speakers use, and narrators seldom."""

LINKS = _set("que porque enquanto quando como e cujo cuja já ainda quase depois sempre")
"""A reporting clause may go on with these after a comma."""

ARTICLES = _set("o a os as do da dos das ao à aos às pelo pela pelos pelas no na")
OF = _set("de do da dos das dele dela deste desta desse dessa daquele daquela")
DEGREES = _set("mais muito tão menos quase bem todo toda meio")
