"""Delimited files and files of lines."""
