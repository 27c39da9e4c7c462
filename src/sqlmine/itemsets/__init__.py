"""Frequent itemsets by level-wise Apriori."""
