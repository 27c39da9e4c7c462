"""The SQL templates: one SELECT a file, a folder per subject."""
