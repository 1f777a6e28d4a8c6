"""The examples in the docs are run."""

import json
import re
import shutil
from textwrap import indent

import jsonschema
import pytest
import yaml
from support import DATA, HEADER, ROOT, command, grading, write

from grader.spec.schema import json_schema

DOCS = ROOT / "docs"
SCHEMA = json.loads((ROOT / "grader" / "spec" / "spec.schema.json").read_bytes())


@pytest.mark.parametrize("page", ["tutorial.md", "tutorial.fr.md"])
def test_the_tutorial_can_be_followed(page, tmp_path):
    text = (DOCS / page).read_text(encoding="utf-8")
    files = dict(re.findall(r"<!-- file: (\S+) -->\n```\w+\n(.*?)```", text, re.DOTALL))
    write(tmp_path, {"solution.py": files["solution.py"]})
    command("new", "solution.py", cwd=tmp_path)
    command("validate", ".", "--no-mutants", cwd=tmp_path)
    write(tmp_path, files)
    assert re.search(
        r"solution.py:\d+: .* > .*  ->  .* >= ", command("validate", ".", cwd=tmp_path)
    )
    (mistake,) = yaml.safe_load(files["spec.yaml"])["mistakes"]
    assert mistake["hint"][:20] in command("check", ".", mistake["file"], cwd=tmp_path, status=1)
    others = list(tmp_path.glob("*/spec.yaml"))
    assert len(others) == 2
    for spec in others:
        command("validate", spec, "--no-mutants")


@pytest.fixture(scope="module")
def reference_spec(tmp_path_factory):
    folder = shutil.copytree(DATA / "spec_reference", tmp_path_factory.mktemp("docs") / "all")
    tasks = re.findall(r"```yaml\n(.*?)```", (DOCS / "spec.md").read_text("utf-8"), re.DOTALL)
    return write(folder, {"spec.yaml": f"{HEADER}tasks:\n{indent(''.join(tasks), '  ')}"})


def test_the_reference_examples_are_sound(reference_spec):
    assert "The spec is sound" in command("validate", reference_spec, "--no-mutants")


def test_the_reference_examples_cover_every_kind(reference_spec):
    with grading(reference_spec / "spec.yaml") as grade:
        kinds = {check.kind for _, check in grade.outline.checks()}
        result = grade((reference_spec / "solution.py").read_bytes())
    assert kinds == {"examples", "property", "growth", "method", "script", "pytest", "manual"}
    assert result.lost == {"reflection"}
    assert len(result.verdict("draw/points").figures) == 1


def keys_of(schema):
    sections = [schema, *schema["$defs"].values()]
    return {(section["title"], key) for section in sections for key in section["properties"]}


def test_the_shipped_schema_and_the_reference_know_every_key():
    assert keys_of(SCHEMA) == keys_of(json_schema())
    text = (DOCS / "spec.md").read_text(encoding="utf-8")
    assert [key for _, key in keys_of(SCHEMA) if not re.search(rf"[` ]{key}[`:]", text)] == []


def test_the_schema_accepts_our_specs_and_refuses_a_typo(reference_spec):
    specs = [*ROOT.glob("exercises/*/spec.yaml"), *DOCS.glob("examples/*/spec.yaml")]
    for spec in [*specs, reference_spec / "spec.yaml"]:
        jsonschema.validate(tree := yaml.safe_load(spec.read_bytes()), SCHEMA)
    tree["tasks"][0]["checks"][0]["ponts"] = 2
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tree, SCHEMA)


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *DOCS.glob("*.md")]:
        links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == [], page.name
