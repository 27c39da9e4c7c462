"""Spark SQL as the engine."""
