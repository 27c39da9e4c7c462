{% macro folder(name) %}regexp_extract({{ db.file_path() }}, {{ ("^(?:[^/]*/){%d}(?:.*/)?(%s=[^/]*)/" % (depth, escape(name))) | literal }}, 1){% endmacro %}
(
    -- Each folder NAME=value below the named one gives a column.
    select
{% for name in stored %}
        {{ name | identifier }},
{% endfor %}
{% for name, type in partitions.items() %}
{% set value = "nullif(%s, %s)" % (db.unescaped("substr(%s, %d)" % (folder(name), name | length + 2)), hive_null | literal) %}
        cast(case
            when {{ folder(name) }} <> ''
            then {{ value if type == "string" else "nullif(%s, 'NULL')" % value }}
{% if folded(name) in shadowed %}
            else cast({{ shadowed[folded(name)] | identifier }} as string)
{% endif %}
        end as {{ type }}) as {{ name | identifier }}{{ "," if not loop.last else "" }}
{% endfor %}
    from {{ scan | nest }}
) as partitioned
