"""Writes some topics' top twenty families in the five novels, and two baselines, for a reader to judge.

python -m benchmarks.books.families HOME FOLDER [TOPIC...]

Each topic gets three lists, under shuffled letters; key.txt says which is which. The baselines count the
n-grams that have a target: by their tags, and by their words where the tags show a content word.
"""

import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

import entrelinhas
from benchmarks.support import DATA, FIVE

TOPICS = {
    "escravidao": None,
    "mulher": [
        "mulher=mulher,mulheres", "moça=moça,moças,donzela,donzelas", "mãe=mãe,mães",
        "menina=menina,meninas,rapariga,raparigas", "esposa=esposa,esposas,viúva,viúvas",
    ],
    "sentimento": [
        "amor=amor,amores", "paixão=paixão,paixões", "ódio=ódio,ódios,rancor,raiva", "medo=medo,terror,pavor",
        "dor=dor,dores,tristeza", "alegria=alegria,alegrias,prazer,prazeres",
    ],
    # The ranking was worked out on the three above, and never on this one.
    "homem": ["homem=homem,homens", "pai=pai,pais", "marido=marido,esposo", "rapaz=rapaz,rapazes,mancebo"],
}  # fmt: skip
TOP, PASSAGES = 20, 4
NGRAMS = """
    SELECT o.occurrence_id, string_agg(w.modern, ' ' ORDER BY w.position) AS wording,
        string_agg(CASE w.position WHEN o.position THEN 'TARGET' ELSE w.pos END, ' ' ORDER BY w.position)
            AS tags
    FROM occurrences o
    CROSS JOIN (VALUES (-1, 0), (0, 1), (-2, 0), (-1, 1), (0, 2)) span (first, last)
    JOIN words w ON w.sentence_id = o.sentence_id AND w.position - o.position BETWEEN first AND last
    WHERE o.topic = %s
    GROUP BY o.occurrence_id, first, last
    HAVING count(*) FILTER (WHERE w.is_word) = last - first + 1
    ORDER BY 1, 2
"""
MEMBERS = "SELECT occurrence_id, wording FROM pattern_members WHERE pattern_id = %s ORDER BY 1"


def families(workspace, topic):
    """Each list maps a pattern to its uses, which are an occurrence and a wording."""
    return {
        family.template: [*workspace.sql(MEMBERS, [family.pattern_id]).itertuples(index=False)]
        for family in workspace.patterns(topic, limit=TOP).itertuples()
    }


def commonest(ngrams, name):
    uses = defaultdict(list)
    for ngram in ngrams:
        uses[getattr(ngram, name)].append(ngram)
    return dict(sorted(uses.items(), key=lambda entry: (-len(entry[1]), entry[0]))[:TOP])


def describe(patterns, quotations):
    for rank, (pattern, uses) in enumerate(patterns.items(), 1):
        commonest = Counter(use.wording for use in uses).most_common(6)
        wordings = ", ".join(f"{text} {count}" for text, count in commonest)
        yield f"{rank}. {pattern} ({len(uses)} uses: {wordings})"
        for use in random.Random(pattern).sample(uses, min(PASSAGES, len(uses))):
            quoted = quotations.loc[use.occurrence_id]
            yield f"    {quoted.before}[{quoted.form}]{quoted.after} ({quoted.book})"


home, folder, *topics = sys.argv[1:]
Path(folder).mkdir(parents=True, exist_ok=True)
key = []
with entrelinhas.open(home) as workspace:
    for topic in topics or TOPICS:
        workspace.topic_add(topic, TOPICS[topic])
    workspace.ingest_books(FIVE, DATA / "books/five.csv")
    workspace.work()
    quotations = workspace.sql("TABLE quotations").set_index("occurrence_id")
    for topic in topics or TOPICS:
        ngrams = [*workspace.sql(NGRAMS, [topic]).itertuples()]
        with_content = [each for each in ngrams if {"NOUN", "VERB", "ADJ"} & set(each.tags.split())]
        lists = [
            ("families", families(workspace, topic)),
            ("n-grams of tags", commonest(ngrams, "tags")),
            ("n-grams of words, filtered by tag", commonest(with_content, "wording")),
        ]
        random.Random(topic).shuffle(lists)
        for letter, (name, patterns) in zip("ABC", lists, strict=True):
            text = "\n".join(describe(patterns, quotations))
            Path(folder, f"{topic}-{letter}.txt").write_text(text + "\n", encoding="utf-8")
            key.append(f"{topic}-{letter}: {name}\n")
Path(folder, "key.txt").write_text("".join(key), encoding="utf-8")
