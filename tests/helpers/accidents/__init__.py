"""What goes wrong in pupils' files, each with the mark that it deserves."""

from accidents import files, loading, running

ACCIDENTS = [*files.ACCIDENTS, *loading.ACCIDENTS, *running.ACCIDENTS]
