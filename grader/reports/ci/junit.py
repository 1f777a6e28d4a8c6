"""JUnit XML, as GitLab reads it."""

from __future__ import annotations

import re
from collections import Counter
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.reports.ci.rows import CheckRow
from grader.reports.student.terminal import printable

_CHILD = {"failed": "failure", "error": "error"}
_NOT_XML = re.compile("[\ufffe\uffff]")  # `printable` has dealt with the rest


def junit_xml(suites: dict[str, list[CheckRow]], file: str) -> bytes:
    root = Element("testsuites")
    for name, rows in suites.items():
        suite = SubElement(root, "testsuite", name=printable(name), tests=str(len(rows)))
        for row in rows:
            # GitLab merges tests of the same name and class, even across suites.
            group = printable(f"{name}.{row.task}")
            case = SubElement(suite, "testcase", classname=group, name=row.check.id, file=file)
            if row.state != "passed":
                tag = _CHILD.get(row.state, "skipped")
                SubElement(case, tag, message=row.reason).text = row.details
        count = Counter(child.tag for case in suite for child in case)
        for key, tag in (("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            suite.set(key, str(count[tag]))
    indent(root)
    return _NOT_XML.sub("?", tostring(root, "unicode")).encode() + b"\n"
