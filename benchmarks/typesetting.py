"""The share of pages that show raw TeX outside "Text as written", and the CPU time that a page takes.

python benchmarks/typesetting.py FILE  # its rows have a problem and a solution
"""

import html
import re
import sys
import time
from pathlib import Path

from atomgraph import Verifier
from atomgraph.records import Columns, read_rows
from atomgraph.render.html import report_element

RAW_TEX = re.compile(r"\\[A-Za-z()\[\]\\]|[_^]\{|\$\$|\$[A-Za-z]")
AS_WRITTEN = re.compile(r'<details class="as-written">.*?</details>', re.DOTALL)


def readable_text(page: str) -> str:
    """What is shown, and the captions that pointing at a node shows."""
    page = AS_WRITTEN.sub("", page)
    return html.unescape(" ".join([re.sub("<[^>]*>", "", page), *re.findall('aria-label="([^"]*)"', page)]))


def main(path: Path) -> None:
    samples = (row.sample for row in read_rows([path], Columns(solutions=("solution",))) if row.sample)
    pages, raw, seconds = 0, 0, 0.0
    for report in Verifier().verify_many(samples):
        start = time.process_time()
        page = report_element(report)
        seconds += time.process_time() - start
        pages += 1
        raw += bool(RAW_TEX.search(readable_text(page)))
    print(f"{raw:,} of {pages:,} pages ({raw / pages:.1%}) show raw TeX.")
    print(f"A page takes {1000 * seconds / pages:.0f} ms of CPU time.")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
