"""`grader validate` tries code with no algorithm."""

from support import ROOT, command, grading, write_exercise

SOLUTION = """
    def gap(a, b): return abs(a - b)
    def span(a, b): return abs(a - b)
    def apart(a, b): return abs(a - b)
    def find(t, x): return t.index(x) if x in t else -1
    def locate(t, x): return t.index(x) if x in t else -1
    def is_square(k): return any(i * i == k for i in range(k + 1))
    """
SPEC = """
    tasks:
      - id: gap
        checks:
          - {id: examples, examples: ">>> gap(1, 4), gap(2, 2)"}
          - {id: any, given: &two {a: "st.integers()", b: "st.integers()"}, call: "gap(a, b)"}
          - {id: law, given: *two, call: {x: "gap(a, b)", y: "gap(b, a)"}, holds: x == y}
      - id: span
        checks:
          - {id: examples, examples: ">>> span(1, 4), span(2, 2)"}
          - {id: any, given: *two, call: "span(a, b)"}
          - {id: law, needs: [any], given: *two, call: "span(a, a)", holds: result == 0}
      - id: apart
        checks:
          - {id: examples, examples: ">>> apart(1, 4), apart(2, 2)"}
          - {id: law, given: *two, call: "apart(a, a)", holds: result == 0}
      - id: find
        checks:
          - {id: examples, hidden: true, examples: ">>> find([1], 1), find([1], 2)"}
          - {id: cost, growth: n, sized: {t: "list(range(n))"}, call: "find(t, -5)"}
      - id: locate
        checks:
          - {id: examples, hidden: true, examples: ">>> locate([1], 1), locate([*range(2000)], 7)"}
          - {id: cost, growth: n, sized: {t: "list(range(n))"}, call: "locate(t, -5)"}
      - id: is_square
        checks:
          - {id: examples, hidden: true, examples: ">>> is_square(4), is_square(5)"}
          - {id: cost, growth: n, sized: {k: "4 * n + 2"}, call: "is_square(k)"}
    """


def lines_of(said, level):
    return [line for line in said.splitlines() if line.startswith(level)]


def test_rote_and_giving_up_are_reported(tmp_path):
    said = command("validate", write_exercise(tmp_path, SOLUTION, SPEC), "--no-mutants", status=1)
    rote, long_list, great_number = lines_of(said, "FAULT")
    assert "earns gap/law. Add any," in rote
    assert "gives -1, earns find/cost" in long_list
    assert "gives False, earns is_square/cost" in great_number
    (weak,) = lines_of(said, "weak")
    assert "earns apart/law" in weak


def test_a_script_that_prints_everything_is_reported(tmp_path):
    spec = """
        tasks:
          - id: double
            checks:
              - id: loose
                given: {a: "st.integers(20, 29)"}
                script: [{typed: ["{a}"]}]
                holds: str(2 * a) in result
              - {id: strict, script: [{typed: [3]}, {typed: [4]}]}
        """
    path = write_exercise(tmp_path, "print(2 * int(input()))", spec)
    (fault,) = lines_of(command("validate", path, "--no-mutants", status=1), "FAULT")
    assert "many wrong ones earns double/loose" in fault


def test_the_example_search_may_not_give_up_on_long_lists():
    source = "def search(t, x):\n if len(t) > 12: return -1\n return t.index(x) if x in t else -1"
    with grading(ROOT / "docs" / "examples" / "binary-search" / "spec.yaml") as grade:
        assert grade(source).reason("search/logarithmic") == "wrong.value"
