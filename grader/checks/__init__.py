"""One module for each kind of check. No code outside this package asks which kind a check is."""

from grader.checks.base import CheckKind
from grader.checks.examples import Examples
from grader.checks.growth import Growth
from grader.checks.manual import Manual
from grader.checks.method import Method
from grader.checks.property import Property
from grader.checks.pytest_file import Pytest
from grader.checks.script import Script

# By name. A check in a spec is of the first kind whose key it has: a growth check has `call` too.
KINDS: dict[str, type[CheckKind]] = {
    kind.name: kind for kind in (Examples, Growth, Script, Property, Method, Pytest, Manual)
}
