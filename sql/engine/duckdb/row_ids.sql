{# Every DuckDB table has a rowid already. #}
{{ select }}
