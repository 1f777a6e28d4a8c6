"""An open question of a spec in plain words, for the terminal, the class page and the review."""

from __future__ import annotations

import ast
import re
from dataclasses import dataclass

from grader.locale import Wording
from grader.message import Message
from grader.model.outline import Outline, QuestionOutline
from grader.model.results import Case
from grader.values.show import cut

_WIDTH = 160
_VARIABLES = re.compile(r"\w+ = ")
_EXCEPTION = re.compile(r"(?!None$|True$|False$)[A-Z]\w*(: |$)")


@dataclass(frozen=True)
class OpenQuestion:
    task: str
    outline: QuestionOutline

    @property
    def key(self) -> str:
        return f"{self.task}/{self.outline.id}"

    @property
    def when(self) -> str:
        return self.outline.when

    @property
    def choices(self) -> dict[str, Message]:
        """The wording of each answer."""
        kind = "input" if self.outline.is_about_inputs else "result"
        return {answer: Message(f"ask.{kind}.{answer}") for answer in ("required", "free")}

    def asked(self, language: str) -> Message:
        question, case = self.outline, self.outline.case
        about = Wording(language).plain(question.about or {})
        fact = _fact(case) if case else Message.of("ask.task", task=self.task)
        if question.is_about_inputs:
            asked = Message.of("ask.input", fact=fact)
            return Message.of("ask.input_about", asked=asked, about=about) if about else asked
        others = about or Message.of("ask.condition", when=one_line(question.when))
        return Message.of("ask.result", fact=fact, about=others)

    def text(self, language: str) -> str:
        return Wording(language).plain(self.asked(language))


def questions_in(outline: Outline) -> list[OpenQuestion]:
    """Inputs that no case holds are left out: nobody can disagree there."""
    return [
        OpenQuestion(task.id, question)
        for task in outline.tasks
        for question in task.questions
        if question.case or not question.is_about_inputs
    ]


def one_line(text: str) -> str:
    return cut(re.sub(r"\s*\n\s*", " ", text.strip()), width=_WIDTH)


def call_of(case: Case) -> str:
    """`mean([])` rather than `t = []` and `mean(t)`, wherever that says the same."""
    *before, last = case.lines or (case.typed,)
    pairs = [line.split(" = ", 1) for line in before]
    if all(len(pair) == 2 for pair in pairs) and (call := _with_values(last, dict(pairs))):
        return one_line(call)
    return one_line("; ".join((*before, last)))


def _with_values(source: str, values: dict[str, str]) -> str | None:
    """None unless each name is used once, as a whole argument."""
    try:
        nodes = list(ast.walk(ast.parse(source, mode="eval")))
    except (SyntaxError, ValueError):
        return None
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    arguments = [node for c in calls for node in (*c.args, *(k.value for k in c.keywords))]
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id in values]
    if sorted(use.id for use in uses) != sorted(values) or not set(uses) <= set(arguments):
        return None
    for use in uses:
        use.id = values[use.id]
    return ast.unparse(nodes[0])


def _fact(case: Case) -> Message:
    result = one_line(case.expected or "")
    if case.is_text:
        key = "ask.prints"
    elif _VARIABLES.match(result):
        key = "ask.leaves"
    else:
        key = "ask.raises" if _EXCEPTION.match(result) else "ask.returns"
    return Message.of(key, call=call_of(case), result=result)
