"""Marks and feedback, in the forms that spreadsheets, platforms and printers take."""
