"""The examples in the docs are run, and each French page keeps in step with its English twin."""

import json
import re
import shutil
from textwrap import indent

import jsonschema
import pytest
import yaml
from support import DATA, HEADER, ROOT, command, grading, write

DOCS = ROOT / "docs"
SCHEMA = json.loads((ROOT / "grader" / "spec" / "spec.schema.json").read_bytes())
PAGES = [ROOT / "README.md", ROOT / "README.fr.md", *sorted(DOCS.glob("*.md"))]
TWINS = ["banks", "ci", "drafts", "exercises", "pack", "spec", "student", "teacher", "tutorial"]
FENCED = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
STEP = re.compile(
    r"^(?:<!-- file: ([^\s,]+)(?:, above: (\w+))? -->\n```\w+|```sh)\n(.*?)^```",
    re.DOTALL | re.MULTILINE,
)


def follow(page, folder):
    """Writes the page's files and runs its commands, in order. Yields each with what it printed."""
    for name, key, text in STEP.findall(page.read_text(encoding="utf-8")):
        if key:
            lines = (folder / name).read_text(encoding="utf-8").splitlines(keepends=True)
            lines.insert([line.strip() for line in lines].index(f"{key}:"), text)
            write(folder, {name: "".join(lines)})
        elif name:
            write(folder, {name: text})
        else:
            for line in text.splitlines():
                _, verb, *arguments = line.split()
                status = 1 if verb == "check" else 0  # it is shown on a mistake
                yield verb, command(verb, *arguments, cwd=folder, status=status)


def outline_of(spec):
    (task,) = yaml.safe_load(spec.read_bytes())["tasks"]
    return {part["id"] for part in task["checks"] + task.get("questions", [])}


@pytest.mark.slow
@pytest.mark.parametrize("page", ["tutorial.md", "tutorial.fr.md"])
def test_the_tutorial_can_be_followed(page, tmp_path):
    spec, steps = tmp_path / "spec.yaml", follow(DOCS / page, tmp_path)
    assert next(steps)[0] == "new"
    drafted = outline_of(spec)
    assert next(steps)[0] == "validate"
    assert outline_of(spec) <= drafted  # the page shows only what a draft really has
    said = dict(steps)
    assert "/ties]" in said["validate"] and "/empty]" not in said["validate"]
    assert len(list(tmp_path.glob("*/check.pyz"))) == 1
    assert "1 open question" in said["grade"]
    (mistake,) = yaml.safe_load(spec.read_bytes())["mistakes"]
    assert mistake["hint"][:20] in said["check"]
    others = list(tmp_path.glob("*/spec.yaml"))
    assert len(others) == 2
    for other in others:
        assert "given:" in other.read_text(encoding="utf-8")
        command("validate", other, "--no-mutants")


@pytest.fixture(scope="module")
def reference_spec(tmp_path_factory):
    folder = shutil.copytree(DATA / "spec_reference", tmp_path_factory.mktemp("docs") / "all")
    tasks = re.findall(r"```yaml\n(.*?)```", (DOCS / "spec.md").read_text("utf-8"), re.DOTALL)
    return write(folder, {"spec.yaml": f"{HEADER}tasks:\n{indent(''.join(tasks), '  ')}"})


@pytest.mark.slow
def test_the_reference_examples_are_sound(reference_spec):
    assert "The spec is sound" in command("validate", reference_spec, "--no-mutants")


@pytest.mark.slow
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


@pytest.mark.parametrize("page", ["spec.md", "spec.fr.md"])
def test_the_reference_knows_every_key(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    assert [key for _, key in keys_of(SCHEMA) if not re.search(rf"[` ]{key}[`:]", text)] == []


def test_the_schema_accepts_our_specs_and_refuses_a_typo(reference_spec):
    specs = [*ROOT.glob("exercises/*/spec.yaml"), *DOCS.glob("examples/*/spec.yaml")]
    for spec in [*specs, reference_spec / "spec.yaml"]:
        jsonschema.validate(tree := yaml.safe_load(spec.read_bytes()), SCHEMA)
    tree["tasks"][0]["checks"][0]["ponts"] = 2
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(tree, SCHEMA)


def prose_of(page):
    return FENCED.sub("", page.read_text(encoding="utf-8"))


def links_of(page):
    """Each file that the page links to, and the heading if one is named."""
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose_of(page))
    return [((page.parent / file).resolve() if file else page, anchor) for file, anchor in links]


def anchors_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def twins(name):
    return DOCS / f"{name}.md", DOCS / f"{name}.fr.md"


@pytest.mark.parametrize("name", TWINS)
def test_twins_link_to_each_other_and_french_leads_to_french(name):
    english, french = twins(name)
    assert french in dict(links_of(english))
    translated = {target for target, _ in links_of(french) if target.with_suffix(".fr.md").exists()}
    assert translated == {english}
    assert french in dict(links_of(ROOT / "README.md"))
    assert french in dict(links_of(ROOT / "README.fr.md"))


def skeleton_of(page):
    """Headings, code blocks, table rows and list items, in order."""
    text = FENCED.sub(r"```\1", page.read_text(encoding="utf-8"))
    return re.findall(r"(?m)^(?:#+ |```\w*|\||- )", text)


def options_of(page):
    # Only French readers may need to be told of `--lang`.
    return set(re.findall(r"--[a-z][a-z-]+", page.read_text(encoding="utf-8"))) - {"--lang"}


@pytest.mark.parametrize("name", TWINS)
def test_twins_have_the_same_parts_and_options(name):
    english, french = twins(name)
    assert skeleton_of(french) == skeleton_of(english)
    assert options_of(french) == options_of(english)


def yaml_of(page):
    blocks = FENCED.findall(page.read_text(encoding="utf-8"))
    return [yaml.safe_load(text) for language, text in blocks if language == "yaml"]


def without_wording(tree):
    if isinstance(tree, dict):
        wording = ("title", "hint", "manual")
        return {key: None if key in wording else without_wording(tree[key]) for key in tree}
    return list(map(without_wording, tree)) if isinstance(tree, list) else tree


def test_the_french_reference_has_the_examples_that_are_run():
    english, french = (without_wording(yaml_of(page)) for page in twins("spec"))
    assert french == english
