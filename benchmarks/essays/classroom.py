"""What a teacher waits for: a class of 40 from a cold start, and one pasted essay on a running server.

    python -m benchmarks.essays.classroom [OTHER_CHECKOUT]

The class is also graded by the other checkout, if one is given. The grader, once loaded, is timed beside five
passes of a BERT base through transformers, which is how the published open graders run. Models are cached.
"""

import json
import re
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

import requests

from benchmarks.costs import measure
from benchmarks.essays.build_grid import sample
from benchmarks.essays.corpus import load
from benchmarks.support import scratch_home, seconds

CLASS, PASTED, COMPARED = 40, 5, 16
PAGE_PAUSE = 1.0
HERE = Path(__file__).parents[2]


def cold_start(essays, checkout):
    with scratch_home() as home:
        path = home / "class.jsonl"
        records = ({"essay": each.text, "prompt": essays[0].prompt_title} for each in essays)
        path.write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
        cost = measure("grade CLASS", {"HOME": home, "CLASS": path, "CHECKOUT": checkout})
    print(f"{len(essays)} essays, {checkout.name}: {cost.seconds:.1f} s, {cost.megabytes:,.0f} MB")


def _paste(browser, root, essay):
    page = browser.post(root + "uploads", {"text": essay.text, "other-assignment": essay.prompt_title})
    while "data-busy" in page.text:
        time.sleep(PAGE_PAUSE)
        page = browser.get(page.url)
    assert 'class="reasons"' in page.text


def pasted(essays):
    """From sending the form until the essay's page has its grade, asked for as often as its script does."""
    with scratch_home() as home, requests.Session() as browser:
        command = [sys.executable, "-m", "entrelinhas", "--home", home, "serve", "--port", "0"]
        with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
            try:
                address = next(
                    found for line in server.stderr if (found := re.search("(http://[^/]+).*", line))
                )
                root, browser.headers["Origin"] = browser.get(address[0]).url, address[1]
                times = [seconds(partial(_paste, browser, root, essay)) for essay in essays]
            finally:
                server.terminate()
    print(f"A pasted essay: {median(times[1:]):.2f} s, and {times[0]:.1f} s for a new workspace's first")


def beside_five_passes(essays):
    import torch
    import transformers

    from entrelinhas.analysis.encoder.checkpoint import MULTILINGUAL_BERT, find
    from entrelinhas.analysis.encoder.precision import fastest_precision
    from entrelinhas.analysis.essays.grader import Grader

    checkpoint = find(MULTILINGUAL_BERT)
    tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint.folder)
    model = transformers.AutoModel.from_pretrained(checkpoint.folder)

    @torch.no_grad()
    def five_passes(texts):
        for text in texts * 5:
            model(**tokenizer(text, truncation=True, return_tensors="pt"))

    grader = Grader(precision=fastest_precision(checkpoint, None))
    grader.grade(essays[:2])
    five_passes([essays[0].text])
    ours, theirs = (
        seconds(lambda: grader.grade(essays[2:])),
        seconds(lambda: five_passes([each.text for each in essays[2:]])),
    )
    count = len(essays) - 2
    print(f"Essays a second: {count / ours:.2f}; five passes {count / theirs:.2f} ({theirs / ours:.1f}x)")


def main():
    rows = sample([row for row in load() if row.test], {"brasil-escola": 10_000})
    essays = [row.essay for row in rows if row.theme == rows[0].theme]
    assert len(essays) >= CLASS
    for checkout in (HERE, *map(Path, sys.argv[1:])):
        cold_start(essays[:CLASS], checkout.resolve())
    pasted(essays[: PASTED + 1])
    beside_five_passes(essays[: COMPARED + 2])


if __name__ == "__main__":
    main()
