"""Insight on the class page."""

from school import AUTOMATIC, DOUBLE, HALF, RIGHT, School
from support import scores

from grader.classroom.gradebook import read_gradebook
from grader.classroom.store.folder import RunFolder
from grader.reports.whole_class.overview import Overview
from grader.reports.whole_class.similarity import similar_pairs

ODD = """
def total(values):
    stack, found, seen = list(reversed(values)), [0, 0], {}
    while len(stack) > 0 and found is not None:
        item = stack.pop()
        seen[item] = seen.get(item, 0) + 1
        if item % 2 == 0 or item < -100:
            found[0] = found[0] + item * 1
        else:
            found[1] = found[1] - (-item)
    assert all(count >= 1 for count in seen.values()), sorted(seen.items())
    return int(max(found) + min(found)) if seen else 0

"""


def test_hardest_checks_common_mistakes_and_similar_submissions(tmp_path):
    school = School(tmp_path)
    disguised = "# All my own\n" + ODD.replace("stack", "pile").replace("found", "r") + DOUBLE
    common = {f"plain-{n}.py": HALF if n < 3 else RIGHT for n in range(8)}
    school.hand_in({"first.py": DOUBLE + ODD, "second.py": disguised, **common})
    school.grade(*AUTOMATIC)
    gradebook = read_gradebook(RunFolder(school.run))
    view = Overview(gradebook)
    assert (view.hardest[0].check.key, view.hardest[0].passed) == ("total/examples", 7)
    assert [[s.id for s in g.students] for g in view.groups] == [["plain-0", "plain-1", "plain-2"]]
    (pair,) = similar_pairs(gradebook)
    assert [side.student for side in pair.sides] == ["first", "second"] and pair.percent > 90
    assert scores(school.run)["first"] == scores(school.run)["second"] == 20
    assert "second" not in school.page("first")
