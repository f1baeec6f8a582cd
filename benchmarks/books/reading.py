"""Times the pages that search, sketch, compare and read.

    python -m benchmarks.books.reading HOME

HOME is a workspace in which `escravidao` has been mined, such as the library's benchmark leaves.
Each time is the median of five requests for a page with its results, none of them answered from a cache.
"""

import statistics
import sys
import time

import requests

import entrelinhas
from entrelinhas.web.server import serving

PHRASES = ["um cativo triste", "a mucama calada", "o feitor bárbaro", "seu antigo dono", "velha ama negra"]
PAGES = [
    "search?q=escrav*", "search?q=escrav*&sort=left", "search?q=escrav*&voice=speech",
    'search?q=[lemma="escravo"] []{{0,3}} [tag="VERB"]', "search?q=escrav*&tab=frequencies",
    "search?q=escrav*&tab=frequencies&by=author", "search?q=escrav*&tab=along",
    "search?q={phrase}&tab=similar&topic=escravidao", "sketch?node=escravo",
    "sketch?node=escravo&against=senhor",
    "sketch?node=escravo&classes=true", "sketch?node=escravo&passages=true&relation=does&filler=fugir",
    "keywords?a=year=..1880", "keywords?a=speech=speech&size=2", "characters", "characters?tab=voices",
    "characters/{character_id}", "read/{book_id}?sentence={sentence_id}",
]  # fmt: skip
IDS = (
    "SELECT character_id, book_id, sentence_id FROM mentions JOIN characters c USING (character_id, book_id) "
    "ORDER BY c.mentions DESC, start_offset LIMIT 1"
)


def main(home):
    with (
        entrelinhas.open(home) as workspace,
        serving(workspace.settings, port=0) as address,
        requests.Session() as browser,
    ):
        # What a server's worker would have done.
        workspace.work()
        workspace.sketch("escravo", classes=True)
        workspace.similar("uma frase qualquer", "escravidao")
        root, ids = browser.get(address).url, workspace.sql(IDS).iloc[0]
        for page in PAGES:
            times = []
            for run, phrase in enumerate(PHRASES):
                started = time.perf_counter()
                response = browser.get(
                    root + page.format(**ids, phrase=phrase), params={"run": run}, headers={"X-Live": "live"}
                )
                times.append(time.perf_counter() - started)
                response.raise_for_status()
                if "data-busy" in response.text or 'role="alert"' in response.text:
                    sys.exit(f"{page} gave no results.")
            print(f"{1000 * statistics.median(times):6.0f} ms  {page}")


if __name__ == "__main__":
    main(sys.argv[1])
