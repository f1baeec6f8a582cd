"""Times the scholar's pages.

    python -m benchmarks.books.pages HOME

HOME is a workspace in which `escravidao` has been mined, such as the library's benchmark leaves.
A page comes at once with a progress bar, and then asks for its figures. Each time is the median of five
requests, none of them answered from a cache.
"""

import statistics
import sys
import time

import requests

import entrelinhas
from entrelinhas.web.server import serving

TABS = ("families", "words", "passages", "distribution", "comparison", "map")
PHRASES = ["um cativo triste", "a mucama calada", "o feitor bárbaro", "seu antigo dono", "velha ama negra"]
PAGES = [
    "books", "books/revision", "books/{book_id}", "analyses", "patterns/{pattern_id}",
    *(f"topic?topic=escravidao&tab={tab}" for tab in TABS),
    "topic?topic=escravidao&tab=distribution&speech=speech",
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


def median_milliseconds(browser, address, ids, headers):
    times = []
    for run, phrase in enumerate(PHRASES):
        started = time.perf_counter()
        response = browser.get(address.format(**ids, phrase=phrase), params={"run": run}, headers=headers)
        times.append(time.perf_counter() - started)
        response.raise_for_status()
        if 'data-busy="later"' in response.text or 'role="alert"' in response.text:
            sys.exit(f"{address} gave no results.")
    return 1000 * statistics.median(times)


def main(home):
    with (
        entrelinhas.open(home) as workspace,
        serving(workspace.settings, port=0) as address,
        requests.Session() as browser,
    ):
        # What a server's worker would have done.
        workspace.work()
        workspace.patterns("escravidao", where="speech=speech")
        workspace.sketch("escravo", classes=True)
        workspace.similar("uma frase qualquer", "escravidao")
        ids = {
            "pattern_id": workspace.patterns("escravidao").pattern_id[0],
            **workspace.sql(IDS).iloc[0],
        }
        root = browser.get(address).url
        print("  page  figures")
        for page in PAGES:
            plain, whole = (
                median_milliseconds(browser, root + page, ids, headers)
                for headers in ({}, {"X-Live": "live"})
            )
            print(f"{plain:6.0f} {whole:8.0f} ms  {page}")


if __name__ == "__main__":
    main(sys.argv[1])
