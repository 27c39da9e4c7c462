{% macro folder(pattern) %}regexp_extract({{ db.file_path() }}, {{ pattern | literal }}, 1){% endmacro %}
(
    -- Each folder NAME=value below the named one gives a column.
    select
{% for name in stored %}
        {{ name | identifier }},
{% endfor %}
{% for name, type, pattern, in_file in partitions %}
{% set value = "nullif(%s, %s)" % (db.unescaped("substr(%s, %d)" % (folder(pattern), name | length + 2)), hive_null | literal) %}
        cast(case
            when {{ folder(pattern) }} <> ''
            then {{ value if type == "string" else "nullif(%s, 'NULL')" % value }}
{% if in_file %}
            else cast({{ in_file | identifier }} as string)
{% endif %}
        end as {{ type }}) as {{ name | identifier }}{{ "," if not loop.last else "" }}
{% endfor %}
    from {{ scan | nest }}
) as partitioned
