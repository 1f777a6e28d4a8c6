"""Imports from a pack in half the time. It comes first, so it imports nothing of ours."""

from __future__ import annotations

import os
import sys
from zipimport import zipimporter


class PackImporter(zipimporter):
    def get_filename(self, fullname: str) -> str:
        """`zipimporter` compiles a module just to answer this. A pack holds only sources."""
        name = fullname.rpartition(".")[2]
        file = os.path.join(name, "__init__.py") if self.is_package(fullname) else f"{name}.py"
        return os.path.join(self.archive, self.prefix, file)


def import_from(pack: str) -> None:
    def hook(place: str) -> PackImporter:
        if not place.startswith(pack):
            raise ImportError
        return PackImporter(place)

    sys.path_hooks.insert(0, hook)
    sys.path_importer_cache.clear()
