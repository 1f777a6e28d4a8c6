"""Measures the growth of model-labelled programs, each as the reference of its own exercise."""

import json
from contextlib import closing

import yaml
from support import write_exercise

from grader.grading.submission_grader import SubmissionGrader
from grader.planning.build import build_plan
from grader.source.submission import teachers_work
from grader.spec.reader import read_spec


def programs(path):
    return yaml.safe_load(path.read_text(encoding="utf-8"))


def prepared(program, folder, sandboxes, at_most="2^n", seed="0"):
    check = {"id": "cost", "growth": at_most, "sized": program["sized"], "call": program["call"]}
    tasks = [{"id": program["call"].partition("(")[0], "checks": [check]}]
    spec = write_exercise(folder, program["source"], f"seed: {seed}\ntasks: {json.dumps(tasks)}")
    return build_plan(read_spec(spec), sandboxes)


def measured(plan, sandboxes):
    with closing(SubmissionGrader(plan, sandboxes)) as grade:
        findings = grade.grade_work(teachers_work(plan.exercise, plan.exercise.reference))
    (task,) = findings.tasks.values()
    return task.verdicts["cost"]
