{% from "macros/common.sql" import label %}
{% from "baskets/shapes/flag_words.sql" import FALSE, is_among, is_yes_or_no, number %}
{% macro cells(condition) %}cast(sum(case when {{ condition }} then cells else 0 end) as bigint){% endmacro %}
{% set texts %}
{% for alias, (name, type) in columns.items() %}
nullif(trim({{ label(alias, type) }}), ''){{ ", " if not loop.last else "" }}
{%- endfor %}
{% endset %}
-- What each column holds. One row: its alias, and the fields of `Contents`.
with listed as (
    select {{ db.list(texts) }} as texts
    from {{ rows | nest }} as source
{% if first %}
    limit {{ first }}
{% endif %}
),

cells as (
    select
        {{ db.explode_together({"alias": db.list(columns | map("literal") | join(", ")), "value": "texts"}) | nest(2) }},
        filled
    from (select texts, {{ db.length(db.filter("texts", "text", "text is not null")) }} as filled from listed) as counted
),

counted as (
    select
        alias, value, count(*) as cells, min(filled) as fewest, max(filled) as most,
        count(*) over (partition by value) as columns, {{ number("value") }} as number
    from cells
    group by alias, value
),

names as (
    select {{ db.explode_together({"alias": db.list(columns | map("literal") | join(", ")), "name": db.list(columns.values() | map("first") | map("literal") | join(", "))}) | nest(2) }}
)

select
    alias,
    {{ cells("true") }},
    {{ cells("value is not null") }},
    count(value),
    {{ cells(db.matches("value", figure)) }},
    {{ cells("number is not null") }},
    {{ cells(db.matches("value", "-?[0-9]+([.]0)?")) }},
    {{ cells(db.matches("value", "-?[0-9]+[.]0")) }},
    {{ cells("value is not null and " ~ is_yes_or_no("value")) }},
    {{ cells("number = 0 or " ~ is_among("value", FALSE)) }},
    {{ cells(db.matches("value", looks_like_a_list)) }},
    {{ cells("value is not null and columns > 1") }},
    min(number),
    count(number) = count(*) and count(*) > 1 and min(fewest - number) = max(most - number),
    count(number) = count(*) and max(number) - min(number) + 1 = count(*),
    alias in (select alias from names where name in (select value from counted)),
    case
{% for separator in ",;|" %}
        when 3 * {{ cells("number is null and contains(value, '%s')" % separator) }} > sum(cells) then '{{ separator }}'
{% endfor %}
    end
from counted
group by alias
