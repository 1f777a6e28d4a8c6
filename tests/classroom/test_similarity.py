"""Similarity looks at what students wrote, never at what they were given."""

from grader.reports.whole_class.similarity import close_pairs
from grader.source.fingerprints import Starter, fingerprints, lines_holding

STARTER = '''def ranks(table, key, reverse=False):
    """Fill in."""
    rows = sorted(table, key=lambda row: row[key], reverse=reverse)
    ...
    return [(row["name"], found[row[key]]) for row in rows]
'''
OWN = """found, last = {}, None
    for at, row in enumerate(rows, 1):
        if row[key] != last and row[key] not in found:
            found[row[key]] = min(at, len(rows))
        last = row[key] if at % 2 else -1 * at"""
WORK = STARTER.replace("...", OWN)
OTHERS = [f"def f(x):\n    return [x + {n} for x in range({n}) if x > {n} * {n}]" for n in range(9)]


def test_no_line_of_the_starter_is_marked_whatever_its_spacing_and_comments():
    source = WORK.replace("reverse=reverse)", "reverse = reverse)  # sorts")
    assert lines_holding(source, fingerprints(source, Starter([STARTER]))) == {4, 5, 6, 7, 8}


def test_the_same_few_blanks_filled_in_are_no_evidence():
    starter = WORK.replace("min(at, len(rows))", "...").replace("{}, None", "...")
    assert close_pairs([fingerprints(WORK, Starter([starter]))] * 2) == []


def test_a_renamed_copy_is_found_even_when_six_hand_it_in():
    copies = [WORK.replace("last", f"v{n}").replace("1):", f"1):  # {n}") for n in range(6)]
    fingerprinted = [fingerprints(source, Starter([STARTER])) for source in (*copies, *OTHERS)]
    pairs = close_pairs(fingerprinted)
    assert {index for pair in pairs for index in (pair.first, pair.second)} == set(range(6))


def test_a_short_solution_that_two_found_is_no_pair():
    short = "def total(values):\n    s = 0\n    for v in values:\n        s += v\n    return s\n"
    assert close_pairs([fingerprints(source) for source in (short, short, *OTHERS)]) == []
