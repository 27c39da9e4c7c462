{# DuckDB's readers, told all that they would otherwise guess. #}
{% if csv_format %}
read_csv({{ paths[0] | literal }}, header = {{ "true" if header else "false" }}, skip = {{ csv_format.skip }}, delim = {{ csv_format.separator | literal }}, quote = '"', escape = '"',
        comment = '', all_varchar = true, hive_partitioning = false{{ ", nullstr = ['', 'NA'], allow_quoted_nulls = false" if csv_format.quotes_text else "" }}{% if not header %}, names = [{{ csv_format.names | map("literal") | join(", ") }}]{% endif %})
{% else %}
read_parquet({{ paths[0] | literal if paths | length == 1 else "[%s]" % paths | map("literal") | join(", ") }}, union_by_name = true, can_have_nan = true, hive_partitioning = false)
{% endif %}
