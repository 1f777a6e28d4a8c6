"""From a folder, a download or a list of repositories to each student's files."""
