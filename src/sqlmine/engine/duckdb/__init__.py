"""DuckDB as the engine."""
