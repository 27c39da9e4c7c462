"""Apriori as one SELECT that reads like the textbook, for review and for any warehouse."""

from sqlmine.plain.dialects import dialect_named
from sqlmine.plain.question import Question, refuse_uncovered
from sqlmine.plain.select import plain_sql
from sqlmine.plain.source import refuse_foreign_files

__all__ = ["Question", "dialect_named", "plain_sql", "refuse_foreign_files", "refuse_uncovered"]
