"""The results of Dias (2022) that the project is held to."""

CENTRE = "O negro conservava-se"
TABLE_11 = [CENTRE, "O negro arrancou-se", "o negro riu-se", "O negro sacudiu", "O negro riu-se"]
# Each window, with enough of its sentence to tell it from others of the same words.
TABLE_12 = [
    ("O negro ficou", "impávido"),
    ("O negro olhou", "suspeito"),
    ("O negro apertou-lhe", "a mão"),
    ("o negro ,", "como acabava de dizer"),
    ("O negro insistia", "ainda"),
    ("o negro fixou", "ninhada"),
    ("o negro ,", "sossegado"),
    ("O escravo preferia", "mortalha"),
    ("o negro que", "contemplava"),
    ("O escravo não", "seduzido"),
    ("o negro ;", "repulsiva"),
    ("O negro arrancou-se", "braços"),
    ("O negro deixava", "indiferentemente"),
    ("O negro riu-se", "outra vez"),
    ("O negro sacudiu", "comprimida"),
    ("O negro afagou", "costumava"),
    ("o negro riu-se", "ventre"),
    ("O negro ria-se", "pavor"),
    ("o negro tornou-se", "exigente"),
    ("O negro encolheu", "ombros"),
    ("O negro riu-se", "riu-se;"),
    ("O negro pôs-se", "medonho"),
    ("O negro pareceu", "indignado"),
]


def table_12_found(workspace, **options):
    """How many of Table 12's windows are among the 40 nearest to its centre."""
    nearest = list(workspace.similar(CENTRE, "escravidao", limit=40, **options).itertuples())
    return sum(any(row.text == text and clue in row.sentence for row in nearest) for text, clue in TABLE_12)
