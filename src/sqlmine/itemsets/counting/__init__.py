"""Counting the baskets of candidates. All the tuning of Apriori is here."""
