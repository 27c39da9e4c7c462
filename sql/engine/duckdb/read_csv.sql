{# A file's fields as c0, c1 and so on, with one more than the header has. A missing field is NULL. #}
{% macro read_csv(path, csv_format, gzip, longest_row, strict=true) %}
read_csv(
    {{ path | literal }},
    columns = { {% for at in range(csv_format.names | length + 1) %}c{{ at }}: 'varchar'{{ ", " if not loop.last else "" }}{% endfor %} },
    delim = {{ csv_format.separator | literal }}, quote = '"', escape = '"', skip = {{ csv_format.skip }}, header = false, compression = '{{ "gzip" if gzip else "none" }}', auto_detect = false,
    hive_partitioning = false, null_padding = true, nullstr = chr(10), allow_quoted_nulls = false, parallel = false,
    max_line_size = {{ longest_row }}, buffer_size = {{ longest_row }}{{ "" if strict else ", strict_mode = false" }}
)
{%- endmacro %}
