"""Reads the answers worked out by hand, which are right however they are spelt."""

# ruff: noqa: F821

import ast
import re
from contextlib import suppress
from difflib import get_close_matches

CLASS_WORDS = {
    "1": "un one rond ronds disc discs disque disques cercle cercles circle circles",
    "2": "deux two losange losanges diamond diamonds",
    "3": "trois three",
}
COLOUR_WORDS = {
    "red": "red rouge",
    "yellow": "yellow jaune",
    "orange": "orange",
    "purple": "purple pourpre",
    "blue": "blue bleu bleue",
    "violet": "violet violette",
    "green": "green vert verte",
}


def in_order(text):
    """A dictionary answers by its values, in the order of its keys."""
    with suppress(ValueError, SyntaxError, TypeError):
        if isinstance(answer := ast.literal_eval(text), dict):
            return str([answer[key] for key in sorted(answer)])
    return text


def meanings(text, spellings):
    meaning = {word: name for name, words in spellings.items() for word in words.split()}
    return [meaning[word] for word in words_in(text) if word in meaning]


def names_classes(text, wanted):
    """`2`, `'C2'`, `'classe 2'`, `'losange'`, or `'k = 1 : C2'`; `X2` is an object."""
    text = re.sub(r"\bk *=? *\d|\bx\d|\.0\b", "", in_order(text).lower())
    digits = re.findall(r"\d", text)
    if len(digits) == 2 * len(wanted) and digits[::2] == ["1", "3", "5"]:  # pairs of k and a class
        digits = digits[1::2]
    return "".join(digits or meanings(text, CLASS_WORDS)) == wanted


def names_points(text, wanted):
    """`('g', 'F')`, `'F et G'`, `'FG'`, `['point F', 'point G']`, or their coordinates."""
    words = [word for word in words_in(text) if word != "de" and set(word) <= set("abcdefgh")]
    if not words:
        found = numbers_in(text)
        words = [{(7, 5): "f", (7, 3): "g"}.get(tuple(found[i : i + 2]), "?") for i in (0, 2)]
        return len(found) == 4 and sorted(words) == list(wanted.lower())
    return sorted("".join(words)) == list(wanted.lower())


def names_colours(text, wanted):
    """In French or English, with any other words around them."""
    text = in_order(text)
    if meanings(text, COLOUR_WORDS) == wanted.split():
        return True
    known = " ".join(COLOUR_WORDS.values()).split()
    mended = [get_close_matches(word, known, n=1, cutoff=0.75) for word in words_in(text)]
    if meanings(str(mended), COLOUR_WORDS) == wanted.split():
        unsure(fr="Une couleur semble mal écrite.", en="A colour seems to be misspelt.")
    return False
