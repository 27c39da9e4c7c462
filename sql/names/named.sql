{% from "macros/common.sql" import label %}
{% macro name_of(item, found) %}coalesce({{ found }}.name, {{ label(item, names.item_type) }}){% endmacro %}
-- The rows, with names beside their items. An item that has no name stands for itself.
{% if lists %}
with lists as (
{% for column in lists %}
    {{ "select distinct" if loop.length == 1 else "select" }} {{ column }} as items from {{ rows | nest }} as result{{ " union" if not loop.last else "" }}
{% endfor %}
),

named_lists as (
    select members.items, {{ db.ordered_list(name_of("members.item", "names"), "members.position") }} as names
    from (
        select items, {{ db.explode_together({"item": "items", "position": db.sequence(1, db.length("items"))}) | nest(3) }}
        from lists
    ) as members
    left join {{ names.table }} as names on names.item = members.item
    group by members.items
)

{% endif %}
select
    result.*{% for column, twin in singles.items() %},
    {{ name_of("result." ~ column, "of_" ~ column) }} as {{ twin }}{% endfor %}{% for column, twin in lists.items() %},
    coalesce(of_{{ column }}.names, {{ db.empty_list("string") }}) as {{ twin }}{% endfor %}

from {{ rows | nest(0) }} as result
{% for column in singles %}
left join {{ names.table }} as of_{{ column }} on of_{{ column }}.item = result.{{ column }}
{% endfor %}
{% for column in lists %}
left join named_lists as of_{{ column }} on of_{{ column }}.items = result.{{ column }}
{% endfor %}
