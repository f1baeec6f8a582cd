"""Time and peak memory of ingest, each stage, each query and each report, at one and ten times a size.

    python -m benchmarks.growth [books] [grading] [essays] [--only REGEX] [--slow]

Each line is a whole command, Python's start included. `--only` chooses among the queries and reports.
`--slow` adds those that embed many more sentences, or draw with t-SNE and UMAP.
"""

import argparse
import lzma
import shutil
from contextlib import ExitStack

from benchmarks import synthetic
from benchmarks.books import novels
from benchmarks.costs import Table
from benchmarks.support import DATA, FIVE, run_command, scratch_home

# Novels of about 55,000 words, with about 230 occurrences of the topic. The first two are near both means.
NOVELS = (
    "mascarenhas--a-maria-da-fonte",
    "joaquim-manuel-de-macedo--memorias-da-rua-do-ouvidor",
    "castelobranco--os-brilhantes-do-brasileiro",
    "adolfo-caminha--tentacao",
    "joaquim-manuel-de-macedo--a-moreninha",
    "castelobranco--amor-de-perdicao",
    "queiros--a-cidade-e-as-serras",
    "jose-de-alencar--sonhos-d-oro",
    "bernardo-guimaraes--historias-e-tradicoes-da-provincia-de-minas-gerais",
    "queiros-ortigao--o-misterio-da-estrada-de-sintra",
    "aluisio-azevedo--a-mortalha-de-alzira",
    "herculano--o-bobo",
    "jose-de-alencar--til",
    "castelobranco--a-brasileira-de-prazins",
    "bernardo-guimaraes--o-garimpeiro",
    "adolfo-caminha--a-normalista",
    "joaquim-manuel-de-macedo--luneta-magica",
    "jose-de-alencar--luciola",
    "castelobranco--a-queda-de-um-anjo",
    "campos--a-filha-do-cabinda",
)
ESSAY_QUERIES = (
    "status",
    "scores",
    "scores --review",
    "scores --collection examples",
    "scores --format csv",
    "explain 1",
    "disagreements",
    "copies",
    "copies --collection examples",
    "evaluate --by class",
    "sql 'SELECT avg(total) FROM final_grades'",
    "sql --engine duckdb 'SELECT avg(total) FROM final_grades'",
    "open().scores()",
    "report essays -o essays.html",
    "report essays --class 'Turma 7' -o class.html",
    "report essays --class 'Turma 7' --sheets -o sheets.html",
    "report model -o model.html",
    "export table final_grades -o grades.xlsx",
    "export snapshot -o snapshot.duckdb",
    "db backup backup.zip",
)


def books(new_home, options):
    workspaces = {}
    for count in (2, 20):
        library, folder = novels.unpack_library(home := new_home()), home / "novels"
        folder.mkdir()
        for name in NOVELS[:count]:
            shutil.move(library / f"{name}.txt", folder)
        workspaces[f"{count} novels"] = {"HOME": home, "NOVELS": folder, "ANOTHER": FIVE / "ursula.txt"}
    table = Table("Books", workspaces, options.only)
    novels.mine_in_stages(table)
    sizes = [f"{name}: {novels.describe(values['HOME'])}." for name, values in workspaces.items()]
    for values in workspaces.values():
        values |= novels.largest_family(values["HOME"])
    table.step("compare SENTENCE", "which runs the stage `words`")
    table.step("analysis save saved")
    table.queries([*novels.QUERIES, "around OCCURRENCE", "analysis export saved -o saved.html"])
    table.step("mine ANOTHER", "one more novel")
    if options.slow:
        table.step("report patterns -o patterns.html")
        table.step("topic suggest")
        for values in workspaces.values():
            run_command(values["HOME"], "embed", "passages")
        table.step("work", "after `embed passages`")
        table.queries(["passages 'fugiu de noite'"])
    print("", *sizes, sep="\n")


def grading(new_home, options):
    corpus = DATA / "essays/brasil-escola"
    with lzma.open(corpus / "essays.jsonl.xz", "rt", encoding="utf-8") as file:
        lines = file.readlines()
    workspaces = {}
    for count in (25, 250):
        values = workspaces[f"{count} essays"] = {"HOME": (home := new_home())}
        values |= {"ESSAYS": home / "essays.jsonl", "PROMPTS": corpus / "prompts.jsonl"}
        values["ESSAYS"].write_text("".join(lines[:: len(lines) // count][:count]), encoding="utf-8")
    table = Table("Real essays", workspaces, options.only)
    table.step("ingest essays ESSAYS --prompts PROMPTS")
    table.step("work --stage grade")


def essays(new_home, options):
    workspaces = {}
    for count in (10_000, 100_000):
        synthetic.grade_examples(home := new_home())
        path = synthetic.write_essays(home / "essays.csv", count, graded_one_in=10)
        workspaces[f"{count:,} essays"] = {"HOME": home, "ESSAYS": path}
    table = Table("Synthetic essays and scores", workspaces, options.only)
    table.step(f"ingest essays ESSAYS --collection {synthetic.COLLECTION}")
    for values in workspaces.values():
        synthetic.score(values["HOME"])
    table.step("mark 1 600 --grader Ana")
    table.queries(ESSAY_QUERIES)


def main():
    parts = {part.__name__: part for part in (books, grading, essays)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--only", default="")
    parser.add_argument("--slow", action="store_true")
    options = parser.parse_args()
    for name in options.parts:
        with ExitStack() as homes:

            def new_home():
                run_command(home := homes.enter_context(scratch_home()), "status")
                return home

            parts[name](new_home, options)


if __name__ == "__main__":
    main()
