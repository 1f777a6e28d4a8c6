import pytest

from grader.classroom.store.history import Step, changes_between, undone
from grader.errors import UsageError
from grader.model.overrides import Overrides, StudentOverrides


@pytest.mark.parametrize(
    ("leo", "ana", "deadline"),
    [("ROY Léo", "SOL Ana", None), ("sample1", "sample2", "2026-10-15T12:00:00+00:00")],
)
def test_undo_follows_its_own_student_when_a_classmate_has_the_same_entry(leo, ana, deadline):
    leos = StudentOverrides(comment="Good.")
    anas = StudentOverrides(comment="Good.", deadline=deadline)
    first = StudentOverrides(comment="Unclear.", deadline=deadline)
    states = [
        Overrides(students={"Leo Roy": leos, "Ana Sol": first}),
        Overrides(students={"Leo Roy": leos, "Ana Sol": anas}),
        Overrides(students={leo: leos, ana: anas}),
    ]
    history = [Step(n, "", "student", changes_between(states[n - 1], states[n])) for n in (1, 2)]
    assert undone(1, history, states[2]).students == {leo: leos, ana: first}


def test_undo_is_refused_when_nothing_tells_two_renamed_students_apart():
    good = StudentOverrides(comment="Good.")
    states = [
        Overrides(students={"Leo Roy": good, "Ana Sol": StudentOverrides(comment="Unclear.")}),
        Overrides(students={"Leo Roy": good, "Ana Sol": good}),
        Overrides(students={"sample1": good, "sample2": good}),
    ]
    history = [Step(n, "", "student", changes_between(states[n - 1], states[n])) for n in (1, 2)]
    with pytest.raises(UsageError) as refusal:
        undone(1, history, states[2])
    assert refusal.value.message.key == "history.cannot_tell_whose"
