"""Apriori as one SELECT that reads like the textbook, for review and for any warehouse.

All but `question` load sqlglot, which is slow, so other parts import them only when they are asked.
"""
