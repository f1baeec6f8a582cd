"""Model-written themes that an essay on almost any subject could rightly answer."""

VAGUE = [
    "Os desafios da sociedade contemporânea",
    "Um problema que precisa ser resolvido",
    "O mundo que queremos deixar",
    "Entre a cruz e a espada",
    "Escolhas, caminhos e consequências",
    "O preço do nosso silêncio",
    "Nem tudo que reluz é ouro",
    "Atualidades: escolha um assunto polêmico",
    "Problemas sociais brasileiros no século XXI",
    "Uma pedra no meio do caminho",
    "Dissertação argumentativa do segundo bimestre",
    "O futuro começa agora",
    "Quem planta vento colhe tempestade",
    "Direitos e deveres de todos nós",
    "O país que temos e o país que sonhamos",
    "Pequenos gestos, grandes mudanças",
    "As duas faces da mesma moeda",
    "Caminhos para uma vida melhor",
    "O papel do jovem diante dos problemas atuais",
    "Avaliação diagnóstica de língua portuguesa",
]
