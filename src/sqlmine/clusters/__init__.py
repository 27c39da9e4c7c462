"""Clusters of categorical tables: CACTUS by phase, assignment, and STIRR."""
