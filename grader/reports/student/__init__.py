"""One student's findings and mark, in words: in the terminal, on a page and on paper."""
