"""Brings banks of exercises, and counts those whose solution gets all points and starter does not.

    python benchmarks/banks.py BANK... [--out DIR] [--every N]

A BANK is a file or a folder that `grader new` takes. Only the points of automatic checks count.
"""

import argparse
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

import grader
from grader.authoring.banks.finding import exercises_in
from grader.authoring.scaffold import from_original
from grader.errors import explained
from grader.locale import Wording
from grader.planning.secrets import sandboxes_hiding
from grader.spec.reader import read_spec

WORDS = Wording("en")


def outcome(spec):
    exercise = read_spec(spec)
    automatic = {(t.id, c.id) for t, c in exercise.checks() if c.kind.is_automatic and c.points}
    if not automatic:
        return "no automatic check"
    loaded = grader.load_exercise(spec)

    def gets_all(text):
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder, Path(exercise.file).stem + ".py")
            work.write_text(text, encoding="utf-8")
            tasks = grader.check_file(loaded, work).tasks
        passed = {(t.id, c.id) for t in tasks for c in t.checks if c.status == "passed"}
        return automatic <= passed

    if not gets_all(exercise.reference.text):
        return "solution lacks points"
    return "starter gets all" if gets_all(exercise.starters["en"].text) else "good"


def measure(bank, out, every):
    counts, seconds = Counter(), []
    with closing(sandboxes_hiding([])) as sandboxes:
        for found in exercises_in(bank)[::every]:
            started, notes, result = time.perf_counter(), [], "not brought"
            try:
                original = found.read()
                if original.solution_file:  # a plain file that lies among the bank's exercises
                    continue
                spec, notes = from_original(original, out / found.name, sandboxes, WORDS)
                seconds.append(time.perf_counter() - started)
                result = "does not load"
                unsolved = any(note.key == "new.no_solution" for note in notes)
                result = "has no solution" if unsolved else outcome(spec)
            except Exception as error:
                notes = [*notes, *explained(error).messages[:1]]
            counts[result] += 1
            print(f"{found.name}: {result}", flush=True)
            for note in notes:
                print(f"    {WORDS.plain(note)[:200]}")
    solved = counts.total() - counts["has no solution"]
    print(
        f"== {bank}: {counts['good']} of {counts.total()}, {solved} with a solution", dict(counts)
    )
    if seconds:
        print(f"== seconds: median {statistics.median(seconds):.1f}, most {max(seconds):.1f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("banks", nargs="+", type=Path)
    parser.add_argument("--out", type=Path, help="keep the drafts here")
    parser.add_argument("--every", type=int, default=1, help="take one exercise in N")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for number, bank in enumerate(options.banks):
            measure(bank, Path(options.out or scratch, str(number)), options.every)
