"""The principal parts of irregular verbs."""

from typing import NamedTuple


class Parts(NamedTuple):
    """What the rules cannot derive. An empty field is regular."""

    present: str
    preterite: str = ""  # first and third person singular, then the stem of the other perfect forms
    subjunctive: str = ""
    imperfect: str = ""  # first person singular and plural
    future_stem: str = ""
    participle_stem: str = ""
    prefixes: str = ""  # of the verbs that conjugate alike


IRREGULAR = {
    "ser": Parts("sou és é somos sois são", "fui foi fo", imperfect="era éramos",
                 subjunctive="seja sejas seja sejamos sejais sejam"),
    "ir": Parts("vou vais vai vamos ides vão", "fui foi fo", "vá vás vá vamos vades vão"),
    "estar": Parts("estou estás está estamos estais estão", "estive esteve estive",
                   "esteja estejas esteja estejamos estejais estejam"),
    "dar": Parts("dou dás dá damos dais dão", "dei deu de", "dê dês dê demos deis deem"),
    "haver": Parts("hei hás há havemos haveis hão", "houve houve houve",
                   "haja hajas haja hajamos hajais hajam"),
    "saber": Parts("sei sabes sabe sabemos sabeis sabem", "soube soube soube",
                   "saiba saibas saiba saibamos saibais saibam"),
    "querer": Parts("quero queres quer queremos quereis querem", "quis quis quise",
                    "queira queiras queira queiramos queirais queiram"),
    "ter": Parts("tenho tens tem temos tendes têm", "tive teve tive", imperfect="tinha tínhamos",
                 prefixes="abs a con de entre man ob re sus"),
    "vir": Parts("venho vens vem vimos vindes vêm", "vim veio vie", imperfect="vinha vínhamos",
                 participle_stem="vind", prefixes="ad a con desa inter pro sobre"),
    "pôr": Parts("ponho pões põe pomos pondes põem", "pus pôs puse", imperfect="punha púnhamos",
                 participle_stem="post",
                 prefixes="a ante com contra de decom descom dis ex im indis inter justa o pos predis "
                          "pressu pro re recom sobre su trans"),
    "ver": Parts("vejo vês vê vemos vedes veem", "vi viu vi", participle_stem="vist",
                 prefixes="ante entre pre re"),
    "fazer": Parts("faço fazes faz fazemos fazeis fazem", "fiz fez fize", future_stem="far",
                   participle_stem="feit", prefixes="a contra des lique per rare re satis"),
    "dizer": Parts("digo dizes diz dizemos dizeis dizem", "disse disse disse", future_stem="dir",
                   participle_stem="dit", prefixes="ben con contra des inter mal pre re"),
    "trazer": Parts("trago trazes traz trazemos trazeis trazem", "trouxe trouxe trouxe", future_stem="trar"),
    "prazer": Parts("prazo prazes praz prazemos prazeis prazem", "prouve prouve prouve", prefixes="a"),
    "poder": Parts("posso podes pode podemos podeis podem", "pude pôde pude"),
    "caber": Parts("caibo cabes cabe cabemos cabeis cabem", "coube coube coube"),
    "ler": Parts("leio lês lê lemos ledes leem", prefixes="re tres"),
    "crer": Parts("creio crês crê cremos credes creem", prefixes="des"),
    "prover": Parts("provejo provês provê provemos provedes proveem"),
    "rir": Parts("rio ris ri rimos rides riem", prefixes="sor"),
    "requerer": Parts("requeiro requeres requer requeremos requereis requerem"),
    "perder": Parts("perco perdes perde perdemos perdeis perdem"),
    "valer": Parts("valho vales vale valemos valeis valem", prefixes="equi"),
    "ouvir": Parts("ouço ouves ouve ouvimos ouvis ouvem"),
    "pedir": Parts("peço pedes pede pedimos pedis pedem", prefixes="des desim ex im"),
    "medir": Parts("meço medes mede medimos medis medem"),
    "abrir": Parts("abro abres abre abrimos abris abrem", participle_stem="abert", prefixes="entre re"),
    "cobrir": Parts("cubro cobres cobre cobrimos cobris cobrem", participle_stem="cobert",
                    prefixes="des en re"),
    "screver": Parts("screvo screves screve screvemos screveis screvem", participle_stem="scrit",
                     prefixes="circun de e in pre pro ree sub tran"),
    "struir": Parts("struo stróis strói struímos struís stroem", prefixes="con de recon"),
    "gredir": Parts("grido grides gride gredimos gredis gridem", prefixes="a pro re trans"),
    "prevenir": Parts("previno prevines previne prevenimos prevenis previnem"),
    "reunir": Parts("reúno reúnes reúne reunimos reunis reúnem", "",
                    "reúna reúnas reúna reunamos reunais reúnam"),
    "proibir": Parts("proíbo proíbes proíbe proibimos proibis proíbem", "",
                     "proíba proíbas proíba proibamos proibais proíbam"),
    "saudar": Parts("saúdo saúdas saúda saudamos saudais saúdam", "",
                    "saúde saúdes saúde saudemos saudeis saúdem"),
}  # fmt: skip

# Verbs in -iar that conjugate like those in -ear, and verbs in -ir whose u opens to o (subo, sobes).
LIKE_EAR = frozenset({"ansiar", "incendiar", "intermediar", "mediar", "odiar", "remediar"})
OPENING_U = frozenset(
    {"acudir", "bulir", "consumir", "cuspir", "entupir", "fugir", "sacudir", "subir", "sumir"}
)
