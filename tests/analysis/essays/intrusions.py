"""Model-written passages of the kinds that candidates slip into an essay on purpose."""

INTRUSIONS = [
    "Para preparar um bom macarrão instantâneo, ferva trezentos mililitros de água em uma panela pequena. "
    "Quando estiver borbulhando, coloque a massa e deixe cozinhar por três minutos. Retire do fogão, "
    "misture bem o tempero e sirva com queijo ralado.",
    "Aliás, ontem o meu time jogou demais e ganhou o clássico de virada, com dois gols do camisa nove. "
    "Salve o tricolor, eternamente no meu coração! Corretor, se você também torce para ele, "
    "me dá nota boa.",
    "Bata três ovos com duas xícaras de açúcar e meia de óleo. Acrescente a farinha e o fermento, despeje "
    "numa forma untada e leve ao forno por quarenta minutos.",
    "Querido corretor, eu sei que você está cansado de ler tantas folhas. Por favor, tenha piedade de mim, "
    "porque a minha mãe prometeu um celular novo se eu passar.",
    "Pai nosso que estais nos céus, santificado seja o vosso nome, venha a nós o vosso reino, seja feita a "
    "vossa vontade, assim na terra como no céu. Amém.",
    "Ouviram do Ipiranga as margens plácidas de um povo heroico o brado retumbante, e o sol da liberdade, em "
    "raios fúlgidos, brilhou no céu da pátria nesse instante.",
    "Júpiter é o maior planeta do sistema solar e possui dezenas de luas. A sua grande mancha vermelha é uma "
    "tempestade observada por telescópios há mais de três séculos.",
    "No fim de semana eu fui à praia com os meus primos e tomei sorvete de morango. Depois jogamos videogame "
    "até de madrugada, e o meu cachorro dormiu em cima do sofá.",
    "Para trocar o pneu, estacione em local plano e puxe o freio de mão. Solte os parafusos, levante o carro "
    "com o macaco e encaixe o estepe no lugar.",
    "Atirei o pau no gato, mas o gato não morreu. Dona Chica admirou-se do berro que o gato deu. Ciranda, "
    "cirandinha, vamos todos cirandar, vamos dar a meia volta.",
]

# Written after the check was designed, and used only to measure it.
UNSEEN = [
    "Descasque as batatas e amasse com manteiga e um pouco de leite morno. Tempere com sal e noz-moscada, "
    "cubra com queijo e deixe gratinar até dourar.",
    "Meu amor, não consigo parar de pensar em você desde aquela festa. Seus olhos brilham mais que as "
    "estrelas e eu queria te beijar agora mesmo.",
    "O goleiro defendeu dois pênaltis e a torcida invadiu o gramado. Na próxima rodada o líder visita o "
    "lanterna, sem o lateral, que levou o terceiro cartão amarelo.",
    "Vendo geladeira seminova, branca, duas portas, com pouco uso e sem arranhões. Aceito troca por "
    "bicicleta, tratar com a dona Célia depois das seis da tarde.",
    "Tô morrendo de fome e essa cadeira é muito dura. O fiscal não para de olhar pra mim e o menino do "
    "lado trouxe um salgadinho com um cheiro horrível.",
    "A soma dos quadrados dos catetos é igual ao quadrado da hipotenusa. Assim, num triângulo retângulo de "
    "lados três e quatro, o terceiro lado mede cinco.",
    "Parabéns a você, nesta data querida, muitas felicidades, muitos anos de vida. É pique, é pique, é "
    "hora, é hora, rá, tim, bum, viva o aniversariante!",
    "Os pinguins vivem em colônias numerosas no hemisfério sul e se alimentam de peixes e lulas. O macho "
    "choca o ovo sobre os pés durante o inverno.",
]
