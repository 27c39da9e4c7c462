{% macro as_text(path, csv_format, fields, compression, longest_row) %}
{{ path | literal }},
    columns = { {% for at in range(fields) %}c{{ at }}: 'varchar'{{ ", " if not loop.last else "" }}{% endfor %} },
    delim = {{ csv_format.separator | literal }}, quote = '"', escape = '"', skip = {{ csv_format.skip }}, compression = '{{ compression }}', auto_detect = false,
    hive_partitioning = false, allow_quoted_nulls = false, max_line_size = {{ longest_row }}, buffer_size = {{ longest_row }}
{%- endmacro %}

{# A file's fields as c0, c1 and so on, read on every thread. An empty field is NULL. #}
{% macro read_regular_csv(path, csv_format, compression, longest_row, header) %}
read_csv(
    {{ as_text(path, csv_format, csv_format.names | length, compression, longest_row) }},
    header = {{ "true" if header else "false" }}{{ ", nullstr = ['', 'NA']" if csv_format.quotes_text else "" }}
)
{%- endmacro %}

{# The same on one thread, with one field more than the header has. A missing field is NULL. #}
{% macro read_csv(path, csv_format, compression, longest_row, strict=true, null="chr(10)") %}
read_csv(
    {{ as_text(path, csv_format, csv_format.names | length + 1, compression, longest_row) }},
    header = false, null_padding = true, nullstr = {{ null }}, parallel = false{{ "" if strict else ", strict_mode = false" }}
)
{%- endmacro %}
