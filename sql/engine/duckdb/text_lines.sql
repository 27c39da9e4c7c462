{% from "text_cells.sql" import tidy %}
{% set field = '\\s*"(?:[^"]|"")*"\\s*(?:%s|$)|.*?(?:%s|$)' % (escaped_sep, escaped_sep) %}
(
    with lines as (
{% for file in files %}
        select line
        from read_csv(
            {{ file.path | literal }},
            columns = {line: 'varchar'}, delim = chr(0), quote = '', escape = '', skip = {{ skip }}, header = false,
            compression = '{{ "gzip" if file.gzip else "none" }}', auto_detect = false, hive_partitioning = false,
            max_line_size = {{ file.longest_row }}, buffer_size = {{ file.longest_row }}
        )
{% if not loop.last %}
        union all
{% endif %}
{% endfor %}
    ),

    -- A field in double quotes may hold the separator.
    split as (
        select
            case when not contains(line, '"') then string_split(line, {{ sep | literal }}) else list_transform(
                list_transform(regexp_extract_all(line, {{ field | literal }}), lambda field: regexp_replace(field, {{ (escaped_sep ~ "$") | literal }}, '')),
                lambda field: case when regexp_full_match(field, '\s*".*"\s*') then replace(trim(field)[2:-2], '""', '"') else field end
            ) end as fields
        from lines
    ),

    -- Compose accents, trim spaces and drop empty items.
    tidied as (
        select list_filter(list_transform(fields, lambda field: {{ tidy("field") | nest(2) }}), lambda item: item is not null) as items
        from split
    )

    select items from tidied where len(items) > 0
) as lines
