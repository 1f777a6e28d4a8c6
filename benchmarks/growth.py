"""How often growth checks name the right class, and what they cost.

python benchmarks/growth.py
"""

import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from grader.checks.growth_fit import rank
from grader.planning.secrets import sandboxes_hiding

TESTS = Path(__file__).parents[1] / "tests"
SEEDS = 10


def main() -> None:
    sys.path.insert(0, str(TESTS / "helpers"))
    from growth_corpus import measured, prepared, programs

    gaps, seconds = [], []
    with closing(sandboxes_hiding([])) as sandboxes, tempfile.TemporaryDirectory() as folder:
        for program in programs(TESTS / "data" / "growth_programs.yaml"):
            for seed in range(SEEDS):
                plan = prepared(program, folder, sandboxes, seed=str(seed))
                started = time.perf_counter()
                verdict = measured(plan, sandboxes)
                seconds.append(time.perf_counter() - started)
                gaps.append(rank(verdict.growth) - rank(program["growth"]))
    print(
        "| Right class | Judged faster | Judged slower | Median cost |\n| --- | --- | --- | --- |"
    )
    milliseconds = median(seconds) * 1000
    faster, slower = sum(gap < 0 for gap in gaps), sum(gap > 0 for gap in gaps)
    print(f"| {gaps.count(0)} of {len(gaps)} | {faster} | {slower} | {milliseconds:.0f} ms |")


if __name__ == "__main__":
    main()
