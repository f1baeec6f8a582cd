"""Times the pages of books, topics and families.

    python -m benchmarks.books.study HOME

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
PAGES = [
    "books", "books/revision", "books/{book_id}", "analyses", "patterns/{pattern_id}",
    *(f"topic?topic=escravidao&tab={tab}" for tab in TABS),
    "topic?topic=escravidao&tab=distribution&speech=speech",
]  # fmt: skip


def median_milliseconds(browser, address, headers):
    times = []
    for run in range(5):
        started = time.perf_counter()
        response = browser.get(address, params={"run": run}, headers=headers)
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
        ids = {
            "pattern_id": workspace.patterns("escravidao").pattern_id[0],
            "book_id": workspace.books_list().sort_values("words").book_id.iloc[-1],
        }
        root = browser.get(address).url
        print("  page  figures")
        for page in PAGES:
            plain, whole = (
                median_milliseconds(browser, root + page.format(**ids), headers)
                for headers in ({}, {"X-Live": "live"})
            )
            print(f"{plain:6.0f} {whole:8.0f} ms  {page}")


if __name__ == "__main__":
    main(sys.argv[1])
