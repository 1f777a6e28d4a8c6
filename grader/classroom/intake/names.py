"""Whose submission is it? Case, accents and word order are ignored, but nothing is guessed."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from grader.classroom.intake.class_list import ClassList, RosterEntry
from grader.text import fold

_LETTERS = str.maketrans({"œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d", "ı": "i"})
_FILLERS = frozenset({"et", "and", "avec", "with", "tp", "td", "dm", "nsi", "binome", "exercice"})
_MAX_WORDS = 14
_VERSION = re.compile(
    r"(?:[\W_]+(?:v(?:ersion)?[\W_]?\d+|finale?|def|definiti(?:f|ve)|bis|new|nouveau|copie|copy"
    r"|corrigee?|fixed)|\s*\(\d\))+\)?$"
)


class Claim(NamedTuple):
    """What a submission says of its author."""

    id: str
    name: str
    number: str = ""


def words_of(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(name).translate(_LETTERS))


def same_name(first: Sequence[str], second: Sequence[str]) -> bool:
    """Platforms glue words together, so either side may be the other's words in one piece."""
    return _spells("".join(first), second) or _spells("".join(second), first)


def without_version(name: str) -> str:
    """`td_lucas_v2` and `td_lucas (1)` are `td_lucas` handed in again."""
    return _VERSION.sub("", fold(name)) or name


def _spells(letters: str, words: Sequence[str]) -> bool:
    if not words or len(words) > _MAX_WORDS:
        return letters == "".join(words)
    return any(
        _spells(letters[len(word) :], [*words[:at], *words[at + 1 :]])
        for at, word in enumerate(words)
        if letters.startswith(word) and words.index(word) == at
    )


def _anagram(words: Iterable[str]) -> str:
    return "".join(sorted("".join(words)))


class Matcher:
    def __init__(
        self, class_list: ClassList, claims: Sequence[Claim], platform: str, title: str = ""
    ) -> None:
        """The words of `title` may stand beside a name, as in `sorting_zoe_brevan`."""
        self._listed, self._claims = class_list, claims
        self._words = {listed: words_of(listed.name) for listed in class_list.roster}
        self._by_letters: defaultdict[str, list[RosterEntry]] = defaultdict(list)
        self._by_label: defaultdict[str, set[RosterEntry]] = defaultdict(set)
        self._by_group: defaultdict[str, set[RosterEntry]] = defaultdict(set)
        for listed, words in self._words.items():
            self._by_letters[_anagram(words)].append(listed)
            labels = [listed.login, listed.login.partition("@")[0]]
            if listed.id != listed.name:
                labels.append(listed.id)
            for label in filter(None, labels):
                self._by_label[fold(label)].add(listed)
            for group in filter(None, (listed.group, listed.team)):
                self._by_group["".join(words_of(group))].add(listed)
        numbered = class_list.roster if class_list.platform == platform else ()
        self._by_number = {listed.number: listed for listed in numbered if listed.number}
        # A Moodle worksheet of another assignment has other numbers, and is only a list of names.
        self._numbered = any(map(self._numbered_owner, claims))
        self.is_same_assignment = self._numbered or any(map(self._group, claims))
        count = Counter(word for claim in claims for word in set(words_of(claim.name)))
        common = {word for word, times in count.items() if times > max(2, len(claims) / 2)}
        names = {word for words in self._words.values() for word in words}
        self._fillers = (_FILLERS | common | set(words_of(title))) - names

    def owners(self, taken: Iterable[str] = ()) -> dict[str, list[RosterEntry]]:
        """By claim, in the list's order. A claim in doubt, or on a student `taken`, has none."""
        found = {claim.id: self._owners(claim) for claim in self._claims}
        # Beside `ana_sol_final`, it is not sure that `ana_sol` is the one that counts.
        named = (found[claim.id] or self.named_by(claim) for claim in self._claims)
        claimed = Counter([*taken, *(listed.id for roster in named for listed in roster)])
        return {
            claim: sorted(roster, key=lambda listed: listed.row)
            for claim, roster in found.items()
            if roster and all(claimed[listed.id] == 1 for listed in roster)
        }

    def named_by(self, claim: Claim) -> list[RosterEntry]:
        """Whoever else claims them, and whichever version of their work it is."""
        unversioned = claim._replace(name=without_version(claim.name))
        found = self._owners(claim) or self._owners(unversioned)
        return sorted(found, key=lambda listed: listed.row)

    def partly_named_by(self, claim: Claim) -> list[RosterEntry]:
        """Those of whose name it is only a part, as `dupont` is of `DUPONT Maël`."""
        words = words_of(without_version(claim.name))
        parts = {word for word in words if word.isalpha() and word not in self._fillers}
        return [listed for listed, name in self._words.items() if parts and parts < set(name)]

    def _numbered_owner(self, claim: Claim) -> RosterEntry | None:
        listed = self._by_number.get(claim.number)
        if listed is None or self._listed.platform != "moodle":
            return listed
        # A team's number is of another series, so the name has to agree.
        letters = "".join(words_of(claim.name))
        agrees = all(word in letters for word in self._words[listed])
        return listed if agrees or letters == "participant" else None

    def _group(self, claim: Claim) -> set[RosterEntry]:
        return self._by_group.get("".join(words_of(claim.name)), set())

    def _owners(self, claim: Claim) -> Collection[RosterEntry]:
        if listed := self._numbered_owner(claim):
            return [listed]
        if members := self._group(claim):
            return members
        if self._numbered and claim.number:  # a namesake from another class, at best
            return []
        words = words_of(claim.name)
        if whole := self._by_label.get(fold(claim.name)) or self._named(words):
            return whole if len(whole) == 1 else []
        readings = self._readings(words) if len(words) <= _MAX_WORDS else set()
        return readings.pop() if len(readings) == 1 else []

    def _named(self, words: list[str]) -> set[RosterEntry]:
        alike = self._by_letters.get(_anagram(words), ())
        return {listed for listed in alike if same_name(words, self._words[listed])}

    def _readings(self, words: list[str]) -> set[frozenset[RosterEntry]]:
        """Each way to read the words as whole names, with nothing but fillers between them."""
        upto: list[set[frozenset[RosterEntry]]] = [{frozenset()}]
        for end, word in enumerate(words, 1):
            is_filler = word in self._fillers or not word.isalpha()
            upto.append(set(upto[-1]) if is_filler else set())
            for start in range(end):
                named = self._named(words[start:end])
                upto[end] |= {before | {listed} for before in upto[start] for listed in named}
        return upto[-1] - {frozenset()}


class Lookalikes:
    """Suggests names for the teacher to choose from. It decides nothing."""

    def __init__(self, names: Iterable[str]) -> None:
        self._bearers: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            for word in words_of(name):
                self._bearers[word].append(name)

    def of(self, name: str) -> list[str]:
        """The closest first."""
        scores: defaultdict[str, float] = defaultdict(float)
        for ours in (word for word in words_of(name) if len(word) > 1):
            close = get_close_matches(ours, self._bearers, n=20, cutoff=0.8)
            ratios = {theirs: SequenceMatcher(None, ours, theirs).ratio() for theirs in close}
            ratios |= {theirs: 1 for theirs in self._bearers if len(theirs) > 3 and theirs in ours}
            for theirs, ratio in ratios.items():
                for other in self._bearers[theirs]:
                    scores[other] += ratio
        return sorted(scores, key=lambda other: -scores[other])[:4]
