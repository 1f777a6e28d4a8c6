"""A student's code: how its files reach one another, and which one answers each task."""

from __future__ import annotations

import ast
import posixpath
import re
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from grader.message import Message
from grader.model.exercise import Exercise, Source
from grader.model.results import Notice
from grader.model.submission import Submission
from grader.source.contents import Contents, code_text, is_code_name, is_named_in, plain_stem
from grader.source.folders import is_hidden
from grader.source.linking import Linker
from grader.source.module import Module, Statement, shared_module
from grader.source.program import Importer
from grader.source.provided import merge
from grader.source.syntax import DEFINITIONS
from grader.text import fold

_MAX_PATH = 300
_NEVER_SHADOWED = sys.stdlib_module_names | {"numpy", "matplotlib", "pytest"}
_LISTS_FILES = re.compile(r"\b(?:r?glob|listdir|scandir|iterdir)\b")
# Libraries that make notebooks importable. The importer does their work.
_NOTEBOOK_HOOK = re.compile(r"\b(?:import_ipynb|nbimporter|importnb|ipynb\.fs)\b")
_HOOK_MODULES = re.compile(r"import_ipynb|nbimporter|importnb|ipynb(?:\.fs(?:\.full|\.defs)?)?")
_HOOK_PACKAGE = re.compile(r"^ipynb\.fs\.(?:full|defs)\.")
_HOOK_CODE = """
from contextlib import nullcontext
def Notebook(*arguments, **options): return nullcontext()
imports, options = Notebook, {}
"""


@dataclass(frozen=True)
class Choice:
    module: Module | None
    rivals: tuple[str, ...] = ()  # other files that answer the task differently
    settled: bool = True


class ParsedSubmission:
    def __init__(self, submission: Submission, exercise: Exercise) -> None:
        self._contents = contents = Contents(submission, exercise)
        self._is_expected = contents.is_expected
        self.sources, self.data = contents.sources, contents.data
        self.notices, self.unread = contents.notices, contents.unread
        self._starters = [shared_module(starter) for starter in exercise.starters.values()]
        self._teachers = {
            name: _provided(name, content)
            for name, content in (submission.attached | exercise.provides).items()
            if is_code_name(name)
        }
        # By provided module, the student's own version, which adds to it.
        self._extended: dict[str, str] = {}
        self._only_helpers: set[str] = set()
        modules = {name: Module(Source(name, text)) for name, text in self.sources.items()}
        for name, original in contents.originals.items():
            self._extend(modules, name, original, exercise.graded_names)
        self._files = modules | self._teachers
        self._files |= {original: modules[name] for original, name in self._extended.items()}
        self._linker = Linker(self._files, self._locate, exercise.graded_names)
        self.modules = {name: self._linker.link(module) for name, module in modules.items()}
        for reached in self._linker.reached.values():  # the code still opens them
            self.data |= dict.fromkeys(reached - exercise.provides.keys(), b"")
        self._chosen = self.modules.get(submission.chosen or "")
        self._candidates = self._list_candidates()

    def _extend(
        self, modules: dict[str, Module], name: str, original: str, graded: Collection[str]
    ) -> None:
        merged = merge(self._teachers[original], modules[name], graded)
        if merged.overruled:
            names = ", ".join(merged.overruled[:5])
            self.notices.append(Notice(Message.of("file.provided_wins", file=name, names=names)))
        if not merged.added:
            del modules[name], self.sources[name]
            return
        modules[name] = merged.module
        self._extended.setdefault(original, name)
        if merged.added.isdisjoint(graded):
            self._only_helpers.add(name)

    def _list_candidates(self) -> list[Module]:
        """The files that may be the answer."""
        names = [name for name in self.modules if name not in self._only_helpers]
        first = [self._chosen.name] if self._chosen else []
        if self._chosen:  # the answer may still be in what it imports or saves
            parts, writers = list(self._parts(self._chosen)), self._contents.writers
            names = [n for n in names if self.modules[n] in parts or writers.get(n) in first]
        return [self.modules[name] for name in dict.fromkeys(first + names)]

    def doubt(self, module: Module) -> Message | None:
        """Why a failure of this file may be the grader's doing."""
        contents = self._contents
        unsure = self._linker.unsure if len(self._files) > 1 else set()
        if not (contents.unread or contents.withheld or unsure):
            return None
        parts = list(self._parts(module))
        for part in parts:
            if part.name in unsure:
                return Message.of("pending.loading", file=part.name)
        code = fold("\n".join(statement.text for part in parts for statement in part.statements))
        for name in contents.unread:
            may_answer = self._is_expected(name) or not self._is_expected(module.name)
            if may_answer or name.endswith("/") or is_named_in(name, code):
                return Message.of("pending.unread", file=name)
        for name in contents.withheld:
            ending = fold(posixpath.splitext(name)[1] or name)
            if ending in code or is_named_in(name, code) or _LISTS_FILES.search(code):
                return Message.of("pending.withheld", file=name)
        return None

    def files_used(self, module: Module) -> set[str]:
        """The student's files that it imports or runs, and the notebooks that write them."""
        parts = [part.name for part in self._parts(module) if part in self.modules.values()]
        run = (file for name in parts for file in self._linker.reached.get(name, ()))
        used = {*parts, *(self._extended.get(file, file) for file in run)}
        return self.modules.keys() & {*used, *map(self._contents.writers.get, used)}

    def _parts(self, entry: Module) -> Iterator[Module]:
        """It, and all that it may import."""
        find, parts = self.importer(entry), [entry]
        for part in parts:
            yield part
            imported = (find(name) for statement in part.statements for name in statement.imports)
            parts += [new for new in dict.fromkeys(imported) if new and new not in parts]

    def is_untouched(self, statement: Statement) -> bool:
        return statement.is_placeholder or any(
            statement.gist == original.gist
            for starter in self._starters
            for name in statement.binds
            for original in starter.binders(name)
        )

    def has_started(self, module: Module, names: Collection[str]) -> bool:
        if not names:
            return bool(self._answer(module, []))
        return not all(map(self.is_untouched, _last_versions(module, names)))

    def may_mention(self, module: Module, words: Iterable[str]) -> bool:
        """In the student's own code, or in a block that could not be read."""
        own = fold(self._answer(module, []))
        return bool(module.broken) or any(fold(word) in own for word in words)

    def has_starter_docstring(self, module: Module, names: Collection[str]) -> bool:
        def docstrings(of: Module) -> set[tuple[str, str]]:
            nodes = (statement.node for statement in _last_versions(of, names))
            defined = (node for node in nodes if isinstance(node, DEFINITIONS))
            return {(n.name, "".join((ast.get_docstring(n) or "").split())) for n in defined}

        return any(docstrings(module) & docstrings(starter) for starter in self._starters)

    def choose(self, names: Iterable[str]) -> Choice:
        """The file that defines the names; with no names, the file to run as a script."""
        modules, names = self._candidates, list(names)
        if len(modules) < 2:
            return Choice(modules[0] if modules else None)
        answers = {module: self._answer(module, names) for module in modules}
        written = self._each_once([module for module in modules if answers[module]], answers)
        if not names:  # what another file imports is a part of it
            imported = {
                self.importer(module)(name)
                for module in written
                for statement in module.statements
                for name in statement.imports
            }
            written = [module for module in written if module not in imported] or written
        if not written:
            defining = (m for m in modules if any(m.binders(name) for name in names))
            return Choice(next(defining, modules[0]))
        first = written[0]
        rivals = [module.name for module in written if answers[module] != answers[first]]
        named = self._is_expected(first.name) and not any(map(self._is_expected, rivals))
        saved = [self._contents.writers.get(rival) == first.name for rival in rivals]
        if first is self._chosen and (names or not any(saved)):
            return Choice(first)
        if any(saved):  # a notebook's own functions come first; its script may be the saved one
            named = bool(names) and (named or all(saved))
        if is_hidden(first.name):  # a template may keep the teacher's solution there
            blank = (m for m in modules if m not in written and any(map(m.binders, names)))
            rivals, named = rivals + [module.name for module in blank], False
        return Choice(first, tuple(rivals), settled=named or not rivals)

    def _each_once(self, written: list[Module], answers: dict[Module, str]) -> list[Module]:
        """Of a file and one that runs it, the second, unless it is a mere launcher."""
        kept = {module.name: module for module in written}
        asked_for = {m.name for m in written if m is self._chosen or self._is_expected(m.name)}
        for part in written:
            for runner in sorted(self._linker.included.get(part.name, ())):
                if runner not in kept or part.name not in kept:
                    continue
                is_alike = answers[kept[runner]] == answers[part]
                is_launcher = is_alike and part.name not in self._linker.dependent
                for name in [runner, part.name] if is_launcher else [part.name]:
                    if name not in asked_for:
                        del kept[name]
                        break
        return list(kept.values())

    def _answer(self, module: Module, names: list[str]) -> str:
        if not names:
            acts = (s for s in module.statements if not isinstance(s.node, ast.Pass))
            return "".join(s.gist for s in acts if not self._in_starter(s)) or "".join(
                module.lines[broken.line - 1] for broken in module.broken
            )
        last = _last_versions(module, names)
        # A test file that merely imports the name does not answer anything.
        if not self._is_expected(module.name):
            last = [s for s in last if not (s.inert and s.imports and "def" not in s.words)]
        return "".join(s.gist for s in last if not self.is_untouched(s))

    def _in_starter(self, statement: Statement) -> bool:
        return any(statement.gist == s.gist for module in self._starters for s in module.statements)

    @cached_property
    def _imports_notebooks(self) -> bool:
        return any("nb" in text and _NOTEBOOK_HOOK.search(text) for text in self.sources.values())

    def importer(self, entry: Module) -> Importer:
        folder = posixpath.dirname(entry.name)
        has_hook = self._imports_notebooks

        def linked(file: str) -> Module:
            module = self.modules.get(self._extended.get(file, file))
            is_teachers = file in self._teachers and (file not in self._extended or module is entry)
            return self._teachers[file] if is_teachers or module is None else module

        def find(name: str) -> Module | None:
            if name.startswith(".") or name.partition(".")[0] in _NEVER_SHADOWED:
                return None
            if name in self._linker.aliases:
                return linked(self._linker.aliases[name])
            if _HOOK_MODULES.fullmatch(name):
                return shared_module(Source(name, _HOOK_CODE))
            path = _HOOK_PACKAGE.sub("", name).replace(".", "/")
            others = [file for file in self._files if linked(file) is not entry]
            endings = (".py", "/__init__.py", ".ipynb") if has_hook else (".py", "/__init__.py")
            for file in (path + ending for ending in endings):
                if file in self._teachers:
                    return linked(file)
                for place in (posixpath.join(folder, file), file):
                    if place in others:
                        return linked(place)
            inside = f"{path}/", posixpath.join(folder, path, "")
            if any(file.startswith(inside) for file in others):
                return shared_module(Source(path, ""))
            # It may be in a folder that the code adds to `sys.path`, or renamed on its way here.
            importable = [file for file in others if has_hook or ".ipynb" not in file]
            elsewhere = [file for file in importable if f"/{file}".endswith(f"/{path}.py")]
            renamed = [f for f in importable if plain_stem(f) == fold(path) and path in f]
            return next(map(linked, elsewhere or renamed[-1:]), None)

        return find

    def with_additions(self, find: Importer) -> Importer:
        """For substituted code, which must see the same provided modules as the submission."""

        def extended(name: str) -> Module | None:
            module = find(name)
            own = self._extended.get(module.name) if module else None
            return self.modules[own] if own and own in self._only_helpers else module

        return extended

    def _locate(self, written: str, by: str) -> str | None:
        """The file that a path stands for, though it was written on another computer."""
        path = written.replace("\\", "/")
        return _closest(path, posixpath.dirname(by), self._files) if len(path) < _MAX_PATH else None


def _last_versions(module: Module, names: Iterable[str]) -> list[Statement]:
    return [binders[-1] for name in names if (binders := module.binders(name))]


def _closest(path: str, folder: str, files: Mapping[str, Module]) -> str | None:
    places = [posixpath.normpath(posixpath.join(folder, path)), posixpath.normpath(path)]
    exact = (place + ending for ending in ("", ".py", ".ipynb") for place in places)
    alike = [file for file in files if plain_stem(file) == plain_stem(path)]
    alike.sort(key=lambda file: (".ipynb" in file) != (".ipynb" in path))
    return next((file for file in (*exact, *alike) if file in files), None)


@lru_cache(maxsize=64)
def _provided(name: str, content: bytes) -> Module:
    return Module(Source(name, code_text(content) or ""))


def teachers_work(exercise: Exercise, source: Source) -> ParsedSubmission:
    """A right solution or a known mistake. What it does not define is the reference's."""
    own = shared_module(source)
    text = source.text
    reference = shared_module(exercise.reference)
    if source != exercise.reference and exercise.graded_names:
        # A whole file that uses no name of the reference's stands alone.
        wanted = exercise.graded_names.union(*(statement.reads for statement in own.statements))
        if any(not own.binders(name) and reference.binders(name) for name in wanted):
            text = overlay(reference, own)
    return ParsedSubmission(Submission("", {exercise.file: text.encode()}), exercise)


def overlay(reference: Module, own: Module) -> str:
    """The reference, with each definition that `own` also has replaced where it stands."""
    replacements = {name: s for name, s in own.definitions().items() if reference.binders(name)}
    lines: list[str | None] = list(reference.lines)
    rest: list[str | None] = list(own.lines)
    for name, statement in replacements.items():
        old = reference.binders(name)[-1]
        _blank(lines, old)
        _blank(rest, statement)
        lines[old.line - 1] = statement.text
    return "\n".join(line for line in (*lines, *rest) if line is not None) + "\n"


def _blank(lines: list[str | None], statement: Statement) -> None:
    count = statement.text.count("\n") + 1
    lines[statement.line - 1 : statement.line - 1 + count] = [None] * count
