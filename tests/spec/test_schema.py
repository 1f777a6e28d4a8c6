"""The JSON schema that editors are given."""

import json

from support import ROOT

from grader.spec.schema import json_schema


def unwrapped(schema):
    """Older versions of pydantic wrap a `$ref` in an `allOf`, and an `anyOf` in another."""
    if "allOf" in schema:
        (reference,) = schema.pop("allOf")
        schema |= reference
    if "anyOf" in schema:
        schema["anyOf"] = [each for part in schema["anyOf"] for each in part.get("anyOf", [part])]
    return schema


def test_the_shipped_schema_is_the_one_that_the_model_generates():
    """To renew it: `python -m grader.spec.schema > grader/spec/spec.schema.json`."""
    shipped = (ROOT / "grader" / "spec" / "spec.schema.json").read_bytes()
    assert json.loads(shipped) == json.loads(json.dumps(json_schema()), object_hook=unwrapped)
