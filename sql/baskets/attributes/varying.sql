{% from "macros/common.sql" import also %}
{% set keys = entries.keys | join(", ") %}
{% macro shown(value) %}coalesce('"' || cast({{ value }} as string) || '"', 'NULL'){% endmacro %}
-- The first basket whose rows disagree about an attribute.
select concat(
    case
{% for alias, name in columns.items() %}
        when min({{ alias }}) <> max({{ alias }}) or count({{ alias }}) between 1 and count(*) - 1 then concat(
            {{ ('The attribute "%s" is both ' % name) | literal }}, {{ shown("min(%s)" % alias) }}, ' and ',
            {{ shown("nullif(max(%s), min(%s))" % (alias, alias)) }}
        )
{% endfor %}
    end,
    ' in the basket with ',
{% for alias, name in entries.key_names.items() %}
    {{ ((", " if not loop.first else "") ~ name ~ " ") | literal }}, {{ shown(alias) }},
{% endfor %}
    '. An attribute must be the same on every row of a basket; choose one value in a view or a query, or add the column to the basket key.'
) as problem
from {{ baskets }}
group by {{ keys }}{{ also(entries.by) }}
having count(*) > 1
order by {{ keys }}{{ also(entries.by) }}
limit 1
