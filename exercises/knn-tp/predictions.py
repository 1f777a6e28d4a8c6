"""Reads the predictions for k = 1, 2, 3... in all that a pupil's file prints.

The file runs on tables that the spec's `setup` has altered, so the right predictions change with k
and cannot be typed by hand. The layout is free, so the text is read in several ways. A reading
counts only if it holds too few series for one of them to be right by chance. A number may be a
timing, so it never rules a reading out, unless it is written as `k = 3` or counts a loop's turns.
"""

# ruff: noqa: F821

import math
import re
from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

# A label is handled as one letter, so that a series of predictions is a string.
SPECIES = {"setosa": "s", "versicolor": "c", "virginica": "g"}
FIRMS = {"jules": "j", "paul": "p"}
# The labels that the `setup` puts around the new point, nearest first. In each series:
# - one label draws level with the leader twice, and overtakes it only the second time. No rule for
#   ties foresees that, whereas a loop that is one k ahead does;
# - the last leader is two votes ahead, so it also wins for the next k.
NEAREST_IRISES = {2: "gcggccccgggsssssssss", 3: "csccsssggggggsssssss"}
NEAREST_BUILDINGS = "jpjpppjjjj"

# The highest chance that a series drawn at random may have of passing: in one reading, and in all.
LUCK_OF_ONE, LUCK_OF_ALL = 0.1, 0.25
LONGEST_SEARCH = 3000  # labels: past this, a series is looked for only where a loop would begin

NUMBER = re.compile(r"\d+(?:\.\d+)?(?:e[-+]?\d+)?")
STATED_K = re.compile(r"\bk *= *(\d{1,4})(?!\d)")
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")


class Line(NamedTuple):
    labels: str
    integers: frozenset
    k: int | None  # if the line says for which k it is
    wording: str  # what stays the same from one turn of a loop to the next
    opening: str  # the same, up to the first label


def prints_iris_predictions(printed, dimensions):
    return prints_predictions(printed, SPECIES, NEAREST_IRISES[dimensions])


def prints_client_predictions(printed, swapped=False):
    """Ten answers out of two can be guessed, but not for both runs: one has the names swapped."""
    if not swapped:
        return prints_predictions(printed, FIRMS, NEAREST_BUILDINGS)
    if prints_predictions(printed, FIRMS, NEAREST_BUILDINGS.translate(str.maketrans("jp", "pj"))):
        return True
    if prints_client_predictions(printed):  # typed, or read without the `open` that swaps them
        unsure(
            fr="Les prédictions ne changent pas quand on échange jules et paul dans le fichier.",
            en="The predictions do not change when jules and paul are swapped in the file.",
        )
    return False


def prints_predictions(printed, letters, nearest):
    """Whether a right prediction is printed for each k. Where the vote is tied, any leader is."""
    count = len(nearest)
    winners = [
        "".join(label for label in letters.values() if is_winner(label, nearest[:k]))
        for k in range(1, count + 1)
    ]
    is_right, is_one_ahead = matcher(winners), matcher(winners[1:] + winners[-1:])
    luck = math.prod(len(labels) / len(letters) for labels in winners)
    text = TERMINAL_COLOUR.sub("", printed).lower()
    groups = alike_lines(text, letters, count)
    summaries = list(summed_up(text, letters, count))

    readings = [{series} for series, is_whole in summaries if is_whole]
    doubtful = []
    for lines in groups:
        (doubtful if is_scrambled(lines, count) else readings).extend(readings_of(lines, count))
    clear = set().union(*(found for found in readings if len(found) * luck <= LUCK_OF_ONE))
    right = {
        series
        for found in readings + doubtful
        if len(found) * luck <= LUCK_OF_ONE
        for series in filter(is_right, found)
    }
    ahead = set(filter(is_one_ahead, right))
    wrong, borrowed = misnumbered(right, ahead, groups, count)
    sure = right - ahead - wrong - borrowed
    if clear & sure and len(clear) * luck <= LUCK_OF_ALL:
        return True
    if sure:
        unsure(
            fr="Les bonnes prédictions sont affichées, mais parmi beaucoup d'autres étiquettes.",
            en="The right predictions are printed, but among many other labels.",
        )
    if right - wrong:
        unsure(
            fr="Les prédictions affichées semblent commencer à k = 2, et non à k = 1.",
            en="The printed predictions seem to begin at k = 2, not at k = 1.",
        )
    if any(is_right(series) for series, _ in summaries):
        unsure(
            fr="Les prédictions affichées sont justes, mais il n'y en a pas une par valeur de k.",
            en="The printed predictions are right, but there is not one for each value of k.",
        )
    return False


def misnumbered(right, ahead, groups, count):
    """The series that their numbers show to be one k off, then those whose first label is alone.

    Any label may follow a loop that stops one k short, or stand before one that begins at 2.
    """

    def numbered(first, last):
        return {
            series
            for lines in groups
            for place, holding in columns_of(lines)
            for series in numbered_in(holding, place, last - first + 1, first)
        }

    suspects = right and right - numbered(1, count)
    if not suspects:
        return set(), set()
    short, late = numbered(1, count - 1), numbered(2, count - 1)
    tails = {series[:-1] for series in numbered(2, count + 1)}
    wrong = {s for s in suspects if s[:-1] in short or (s in ahead and s[:-2] in late)}
    return wrong, {series for series in suspects if series[1:] in tails}


def matcher(winners):
    return re.compile("".join(f"[{labels}]" for labels in winners)).fullmatch


def integers_in(text):
    return frozenset(int(n) for n in NUMBER.findall(text) if n.isdecimal() and len(n) < 5)


def alike_lines(text, letters, count):
    """The lines that name a label: all together, then those that one `print` may have made."""
    label = re.compile("|".join(letters))
    groups = defaultdict(list)
    for row in text.splitlines():
        if names := label.findall(row):
            parts = label.split(re.sub(r"[\s.,]|iris.?", "", NUMBER.sub("", row)))
            said = "".join(letters[name] for name in names)
            stated = STATED_K.findall(row)
            k = int(stated[0]) if len(stated) == 1 and len(said) < count else None
            integers = integers_in(row) if k is None else frozenset([k])
            line = Line(said, integers, k, "".join(sorted(set("".join(parts)))), parts[0])
            for key in ("all", ("wording", line.wording), ("opening", line.opening)):
                groups[key].append(line)
    return set(map(tuple, groups.values()))


def is_scrambled(lines, count):
    """Whether k keeps jumping back, as it does in no loop."""
    stated = [line.k for line in lines if line.k is not None]
    return sum(before > after > 1 for before, after in pairwise(stated)) > 3 * count


def readings_of(lines, count):
    """Sets of series: each holds those that one guess about the layout gives."""
    plain = [line for line in lines if line.k is None]
    labels = "".join(line.labels for line in plain)
    if len(labels) >= count:
        yield {labels[:count], labels[-count:]}
    yield {line.labels[:count] for line in plain if len(line.labels) >= count}
    yield from loops_in([labels], count)
    # Several predictions for each k, or a prediction beside other labels such as the neighbours'.
    yield from loops_in(taken_in_turn(labels), count)
    for place, holding in columns_of(lines):
        column = "".join(line.labels[place] for line in holding if line.k is None)
        yield from loops_in([column], count)
        yield numbered_in(holding, place, count, first=1)


def columns_of(lines):
    """Each place that a prediction may have among a line's labels, with the lines that have it."""
    for place in (0, 1, 2, -1, -2):
        yield place, [line for line in lines if -len(line.labels) <= place < len(line.labels)]


def taken_in_turn(items):
    return [items[first::step] for step in (2, 3, 4) for first in range(step)]


def loops_in(streams, count):
    """The series that begin where a loop over k would, then those that begin anywhere."""
    yield {
        labels[start : start + count]
        for labels in streams
        for start in (*range(0, len(labels), count), len(labels) // 2)
        if start + count <= len(labels)
    }
    if sum(map(len, streams)) <= LONGEST_SEARCH:
        yield {
            labels[start : start + count]
            for labels in streams
            for start in range(len(labels) - count + 1)
        }


def numbered_in(lines, place, count, first):
    """The series whose lines bear the numbers `first`, `first + 1`..."""
    return {
        "".join(line.labels[place] for line in taken[start : start + count])
        for taken in (lines, *taken_in_turn(lines))
        for start in range(len(taken) - count + 1)
        if all(first + turn in taken[start + turn].integers for turn in range(count))
    }


def summed_up(text, letters, count):
    """Series given as `paul: [1, 2, 7]` or `from k = 3: jules`, and whether every k is named."""
    label = re.compile("|".join(letters))
    claims = []
    for row in [row for row in text.splitlines() if label.search(row)][: 4 * count]:
        pieces = re.split(f"(?={label.pattern})", row)[1:]
        for piece in pieces if len(pieces) > 1 else [row]:
            claims.append((letters[label.search(piece)[0]], integers_in(piece)))
    for start in range(min(len(claims), 4 * count)):
        by_k, last = {}, None
        for letter, values in claims[start:]:
            # The same label twice running is a loop over k, and a k seen before is another series.
            if letter == last or not values or min(values) in by_k:
                break
            by_k, last = dict.fromkeys(values, letter) | by_k, letter
        series = ""
        for k in range(1, count + 1):
            series += by_k.get(k, series[-1:])
        yield series, all(k in by_k for k in range(1, count + 1))
