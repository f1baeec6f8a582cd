"""As Vítimas-Algozes from file to patterns, beside sentence-transformers embedding its relevant sentences.

python -m benchmarks.books.novel
"""

import resource

import entrelinhas
from benchmarks.books.thesis import table_12_found
from benchmarks.support import FIVE, run_command, scratch_home, seconds

with scratch_home() as home:
    ours = seconds(
        lambda: run_command(home, "mine", FIVE / "as-vitimas-algozes.txt", "--topic", "escravidao")
    )
    memory = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 2**20
    with entrelinhas.open(home) as workspace:
        print(workspace.topic_list().drop(columns="terms").to_string(index=False))
        print(f"Table 12: {table_12_found(workspace)} of 23 among the 40 nearest")
        name = workspace.sql("SELECT name FROM models WHERE role = 'book-encoder'").name[0]
        relevant = "SELECT text FROM sentences WHERE sentence_id IN (SELECT sentence_id FROM occurrences)"
        sentences = workspace.sql(relevant).text.tolist()

from sentence_transformers import SentenceTransformer

model = SentenceTransformer(name, device="cpu")
peer = seconds(lambda: model.encode(sentences))
print(f"mine, from no database: {ours:.1f} s and {memory:.2f} GB")
print(f"sentence-transformers, {len(sentences)} sentences, {name}: {peer:.1f} s ({peer / ours:.1f}x)")
