"""The keys of a spec. Their descriptions are what editors show."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema

from grader.locale import LANGUAGES

SPEC_FORMAT = 1


def _either(*schemas: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": list(schemas)})


def _as_list(value: object) -> object:
    return [value] if isinstance(value, str) else value


def _as_lines(value: object) -> object:
    return value.removesuffix("\n").split("\n") if isinstance(value, str) else value


def _in_any_language(value: object) -> object:
    return dict.fromkeys(LANGUAGES, value) if isinstance(value, str) else value


def _as_named_calls(value: object) -> object:
    return {"result": value} if isinstance(value, str) else value


def _with_point(value: object) -> object:
    return value.replace(",", ".") if isinstance(value, str) else value


def _as_share(value: object) -> object:
    is_percentage = isinstance(value, str) and value.endswith("%")
    return _with_point(str(value)[:-1].strip()) if is_percentage else "?"


def _lower(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


_STRING = {"type": "string"}
_SCALAR = {"type": ["string", "number", "boolean"]}
_BY_LANGUAGE = {
    "type": "object",
    # A pattern, so that the shipped schema does not depend on which catalogues are installed.
    "patternProperties": {"^[a-z]{2,3}(-[a-z]{2,4})?$": _STRING},
    "additionalProperties": False,
}

if TYPE_CHECKING:
    Language = str
else:
    Language = Literal[LANGUAGES]

Filled = Annotated[str, Field(min_length=1), WithJsonSchema(_SCALAR)]
Names = Annotated[
    list[Filled], BeforeValidator(_as_list), _either(_STRING, {"type": "array", "items": _SCALAR})
]
Text = Annotated[
    dict[Language, Filled],
    Field(min_length=1),
    BeforeValidator(_in_any_language),
    _either(_STRING, _BY_LANGUAGE),
]
Calls = Annotated[
    dict[str, Filled],
    Field(min_length=1),
    BeforeValidator(_as_named_calls),
    _either(_STRING, {"type": "object", "additionalProperties": _STRING}),
]
Number = Annotated[float, Field(ge=0, le=1e6, allow_inf_nan=False), BeforeValidator(_with_point)]
Growth = Annotated[
    Literal["1", "log n", "n", "n log n", "n^2", "n^3", "2^n"],
    BeforeValidator(_lower),
    WithJsonSchema({"enum": [1, "1", "log n", "n", "n log n", "n^2", "n^3", "2^n"]}),
]


def _key(description: str, default: Any = None, **limits: Any) -> Any:
    return Field(default, description=description, **limits)


class _Section(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class CompareSpec(_Section):
    tolerance: Number = _key("How far apart two floats may be.", 1e-9)
    int_is_float: bool = _key("3 equals 3.0.", True)
    bool_is_int: bool = _key("True equals 1.", False)
    tuple_is_list: bool = _key("Tuples, lists, arrays and generators are alike.", False)
    ignore_order: bool = _key("The order of the outer list does not matter.", False)
    arguments_unchanged: bool = _key("The call must leave the given values as they were.", False)
    exception_message: bool = _key("An exception's message must match too.", False)
    output: Literal["words", "numbers", "ending", "exact", "any"] = _key(
        "How printed text is compared.", "words"
    )


class RunSpec(_Section):
    typed: Annotated[
        list[str], BeforeValidator(_as_lines), _either(_SCALAR, {"type": "array", "items": _SCALAR})
    ] = _key("The lines typed at the keyboard. {name} stands for a given value.", [])
    prints: Annotated[str, WithJsonSchema(_SCALAR)] | None = _key(
        "What is printed. Default: what the reference prints."
    )


class RuleSpec(_Section):
    name: Text = _key("What the report calls this rule.", ...)
    holds: Filled = _key("True of every result of code that follows the rule.", ...)


class CheckSpec(_Section):
    id: Filled = _key("Unique in its task.", ...)
    title: Text | None = _key("What is checked, in the student's terms.")
    hint: Text | None = _key("Shown when the check fails.")
    points: Number = _key("0 gives advice without a mark.", 1)
    hidden: bool = _key("Counts, but stays out of packs.", False)
    review_if: Filled | None = _key("Failing work waits for you if a line matches this pattern.")
    needs: Names | None = _key("Checks of this task that must pass first.")
    compare: CompareSpec = Field(default_factory=CompareSpec, description="How values compare.")
    steps: int | None = _key("Budget of one case, in loop turns and calls.", gt=0, le=10**10)
    seconds: Number | None = _key("Backstop for one case, in processor seconds.")
    figures: int = _key("How many plots must be drawn, at least.", 0, ge=0, le=100)
    examples: Filled | None = _key("Doctest text, compared by value.")
    given: dict[str, Filled] | None = _key("Hypothesis strategies, by name.")
    call: Calls | None = _key("What runs on the student's side.")
    holds: Filled | None = _key("What must be true. Default: the result equals the reference's.")
    cases: int | None = _key("How many cases. Default: 100, or 20 for a script.", gt=0, le=10_000)
    at_least: (
        Annotated[
            float,
            Field(gt=0, le=100),
            BeforeValidator(_as_share),
            WithJsonSchema({"type": "string", "pattern": "^[0-9.]+ ?%$"}),
        ]
        | None
    ) = _key("The share of cases that must pass, such as 30%.")
    rules: list[RuleSpec] | None = _key("The report names the first rule that the code follows.")
    growth: Growth | None = _key("The cost may grow this fast, at most.")
    sized: dict[str, Filled] | None = _key("Inputs, as expressions of n and rng.")
    sizes: list[Annotated[int, Field(gt=0, le=10**7)]] | None = _key(
        "The values of n.", min_length=4
    )
    forbid: Names | None = _key("Names or constructs that the code may not use.")
    unless: Names | None = _key("Nothing is forbidden to code that itself uses one of these.")
    require: Names | None = _key("Names or constructs that the code must use.")
    script: list[RunSpec] | None = _key("Runs of the whole file.")
    keep_going: bool | None = _key("A script goes on after a top-level statement that fails.")
    pytest: Filled | None = _key("A pytest file. Each test becomes a check.")
    tests: dict[str, Number] | None = _key("Points of some tests; the others get `points`.")
    manual: Text | None = _key("A question that the teacher marks.")
    marker: Names | None = _key("How the comment or cell with the answer starts.")


class QuestionSpec(_Section):
    id: Filled = _key("Unique in its task.", ...)
    when: Filled = _key("True of the cases concerned. It sees what `holds` sees.", ...)
    about: Text | None = _key("What these cases have in common, in plain words.")
    answer: Literal["open", "required", "free"] = _key(
        "Where code disagrees there: the check waits, it fails, or it does not matter.", "open"
    )


class TaskSpec(_Section):
    id: Filled = _key("The name that the student defines, unless `defines` lists the names.", ...)
    title: Text | None = _key("Default: the id.")
    defines: Names | None = _key("The names that the student defines.")
    uses: Names = _key("Other tasks whose functions this one may call.", [])
    mentions: Names = _key("For a script: words, one of which shows that it was started.", [])
    setup: str = _key("Code for this task's checks to call. It runs on the student's side.", "")
    questions: list[QuestionSpec] = _key("Cases that the statement may leave open.", [])
    checks: list[CheckSpec] = _key("Each passes or fails whole.", ..., min_length=1)


class MistakeSpec(_Section):
    file: Filled = _key("What it does not define is taken from the reference.", ...)
    hint: Text | None = _key("Shown to a student whose code fails in the same way.")


class Spec(_Section):
    """An exercise for grader."""

    format: Annotated[Literal["1"], WithJsonSchema({"const": SPEC_FORMAT})] = _key(
        "The version of this file's format.", ...
    )
    title: Text = _key("The name of the exercise.", ...)
    file: Filled = _key("The name of the student's file.", ...)
    reference: Annotated[Names, Field(min_length=1)] = _key(
        "The teacher's solution, then any secret modules that it imports.", ...
    )
    starter: Text | None = _key("The file that students start from.")
    statement: Text | None = _key("The file that sets the exercise.")
    also_right: Names = _key("Agreeing with any one right solution passes a check.", [])
    provides: Names = _key("Files and folders put beside the student's file.", [])
    helpers: Names = _key("Files of names for `given` and `holds`. They never enter a worker.", [])
    out_of: Annotated[Number, Field(gt=0)] | None = _key("Default: the sum of the points.")
    seed: Filled | None = _key("Any text. Changing it draws other cases.")
    mistakes: list[MistakeSpec] = _key("Wrong solutions, which must lose points.", [])
    tasks: list[TaskSpec] = _key("What is graded.", ..., min_length=1)


def json_schema() -> dict[str, Any]:
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **Spec.model_json_schema()}


if __name__ == "__main__":
    print(json.dumps(json_schema(), indent=1))
