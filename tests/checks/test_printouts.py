"""What a script prints around its answer costs nothing, and guessing earns nothing."""

import pytest
from support import grading, write_exercise

from grader.values.encode import ASKED
from grader.values.printed import same_text
from grader.values.printouts import Printout, Printouts


@pytest.mark.parametrize(
    ("expected", "obtained", "same"),
    [
        ("90000000000000000", "9e+16", True),
        ("9e+16", "90000000000000000", True),
        ("90000000000000000", "90000000000000001", False),
        ("1000000000000001", "1000000000000000.0", False),
        ("3300000000", "3300000000.0000005", True),
        ("1234567", "1,234,567", True),
        ("1234567", "1 234 567", True),
        ("1234567", "1\N{NARROW NO-BREAK SPACE}234\N{NO-BREAK SPACE}567", True),
        ("1234567", "1_234_567", True),
        ("1234.5", "1.234,50 €", True),
        ("1234.5", "1 234,50 €", True),
        ("1,234.50", "1234.5", True),
        ("1234567", "1,234,568", False),
        ("1234", "12 34", False),
        ("1234", "1.234", False),
        ("1234567", "1.234.567", True),
        ("100 200", "100 200 300", False),
        ("-3", "\N{MINUS SIGN}3", True),
        ("0", "-0.0", True),
        ("2", "02", True),
        ("9" * 5000, "9" * 4999 + "8", False),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_number_may_be_written_in_many_ways(expected, obtained, same):
    assert same_text(expected, obtained, "numbers", 1e-9) is same


def span(low, high, separator=" "):
    return separator.join(map(str, range(low, high + 1)))


def compared(reference, work, mode="numbers", typed=((3, 8), (9, 4), (5, 6))):
    """Both are format strings of `a` and `b`, with `@` for each call to `input`."""

    def parts(template, a, b):
        text = eval(f'f"""{template}"""', {"a": a, "b": b, "span": span})
        return tuple(text.replace("@", ASKED).split(ASKED))

    runs = [Printout(parts(reference, a, b), parts(work, a, b), f"{a}\n{b}") for a, b in typed]
    printouts = Printouts(dict(enumerate(runs)), mode, 1e-9)
    found = {printouts.match(index) for index in range(len(runs))}
    return min(found - {"same"}, default="same")


SUM, MOST, COUNT = "@@Sum: {a + b}\n", "@@{max(a, b)}\n", "@@{span(1, a)}\n"


@pytest.mark.parametrize(
    ("reference", "work", "mode", "wanted"),
    [
        (SUM, "Exercise 1\n@@{a + b}\n", "numbers", "same"),
        (SUM, "Number 1\n@Number 2\n@{a + b}\n", "numbers", "same"),
        (SUM, "Hello!\nA number\n@Another\n@Sum: {a + b}\n", "words", "same"),
        (SUM, "A number\n@Another: @Sum: {a + b}\n", "exact", "same"),
        (SUM, "@@Sum: {a + b}\nType 0 to quit: @", "words", "same"),
        (SUM, "@@=== Exercise 2 ===\nSum: {a + b}\n-------\n", "words", "same"),
        (SUM, "@@{a} + {b} = {a + b}\n", "numbers", "same"),
        (SUM, "@@The sum of the 2 numbers is {a + b} m²\nSample, class 1G3\n", "numbers", "same"),
        (MOST, "@@The greater of {a} and {b} is {max(a, b)}\n", "numbers", "same"),
        ("Number 1?\n@Number 2?\n@{a + b}\n", "@@{a + b}\n", "numbers", "same"),
        ("@{a * 2}\n@{b * 2}\n", "From 1 to 9\n@{a * 2}\nFrom 1 to 9\n@{b * 2}\n", "words", "same"),
        ("Menu\n@@{a + b}\n", "@@{a + b}\n", "words", "different"),
        ("@{a * 2}\n@{b * 2}\n", "@{a}\n@{b * 2}\n", "numbers", "different"),
        (SUM, "Exercise 1\n@@{a + b + 1}\n", "numbers", "different"),
        (SUM, "@@Sum {a + b}, product {a * b}\n", "numbers", "different"),
        (SUM, "11 13\n@@\n", "numbers", "different"),
        (SUM, "@@Maybe 11\nor else 13\n", "numbers", "different"),
        (SUM, "@@Sum: {a + b}\nError\n", "words", "different"),
        (MOST, "@@{a} {b}\n", "numbers", "different"),
        (MOST, "@@First {a}\nSecond {b}\n", "numbers", "different"),
        (COUNT, "@@Numbers: {span(0, a)}\n", "numbers", "different"),
        (COUNT, "@@{span(0, a, ' + ')}\n", "numbers", "different"),
        (COUNT, "@@Line {span(0, a, chr(10) + 'Line ')}\n", "numbers", "different"),
        ("@@{span(1, a - 1)}\n", "@@Numbers: {span(1, a - 1)} and {a}\n", "numbers", "different"),
    ],
)
def test_the_answer_is_told_from_what_surrounds_it(reference, work, mode, wanted):
    assert compared(reference, work, mode) == wanted


@pytest.mark.parametrize(
    ("work", "wanted"),
    [
        ("@@Exercice 3 : {a + b}\n", "same"),
        ("@@{a} + {b} = {a + b}\n", "same"),
        ("@@Maybe 11\nor else 13\n", "unsure"),
    ],
)
def test_one_run_cannot_tell_a_label_from_a_guess(work, wanted):
    assert compared(SUM, work, typed=[(3, 8)]) == wanted


def test_the_worker_tells_where_input_was_asked(tmp_path):
    spec = """
        tasks:
          - id: program
            checks:
              - id: runs
                script: [{typed: [2]}, {typed: [30]}]
              - id: rule
                script: [{typed: [2]}]
                holds: numbers_in(result) == [4]
        """
    with grading(write_exercise(tmp_path, "print(int(input('n? ')) * 2)", spec)) as grade:
        work = "print('Give a number (1 to 99)')\nprint(int(input()) * {})"
        assert [grade(work.format(factor)).score for factor in (2, 3)] == [2, 0]
