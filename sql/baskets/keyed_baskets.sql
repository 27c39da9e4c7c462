{% from "macros/common.sql" import also, basket_weight, same_segment %}
{% set keys = entries.keys | join(", ") %}
{% set value = "coalesce(%s, 0)" % ("value" if exact_value else "cast(value as decimal(28, 9))") %}
-- Each basket under its key, in the codes of items that are already known.
-- One row: (segment, {{ keys }}, items{{ ", weight" if entries.weighted else "" }}{{ ", the values" if valued else "" }}).
with coded as (
    select segments.segment{{ also(entries.keys, "entries") }}, dictionary.code{{ also(entries.amounts, "entries") }}
    from (
        {{ entries | nest(2) }}
    ) as entries
    join {{ segments }} as segments on true{{ same_segment(entries.by, "entries", "segments") }}
    {{ "join" if valued else "left join" }} {{ dictionary }} as dictionary
        on dictionary.segment = segments.segment
        and dictionary.value = entries.item
)

{% if valued and not entries.one_row_each %}
-- The rows of an item that a basket repeats add up.
select
    segment, {{ keys }}, items,
    case
        when {{ db.length("items") }} = {{ db.length("lines") }} then {{ db.transform("lines", "line", "line.value") }}
        else {{ db.transform("items", "item", db.list_sum(db.transform(db.filter("lines", "line", "line.code = item"), "line", "line.value"))) }}
    end as amounts
from (
    select *, {{ db.distinct_where("codes", "item", "item > 0") }} as items
    from (
        select *, {{ db.transform("lines", "line", "line.code") }} as codes
        from (select segment, {{ keys }}, array_agg({{ db.record({"code": "code", "value": value}) }}) as lines from coded group by all) as grouped
    ) as listed
) as baskets
{% else %}
select {{ db.unique_id() }} as cart, segment, {{ keys }}, {{ db.distinct_where("items", "item", "item > 0") }} as items{{ ", weight" if entries.weighted else "" }}{{ ", value" if valued else "" }}
from (
    select
        segment, {{ keys }},
        coalesce(array_agg(code) filter (where code is not null), {{ db.empty_list("int") }}) as items{% if entries.weighted %},
        {{ basket_weight() }} as weight{% endif %}{% if valued %},
        min({{ value }}) as value{% endif %}

    from coded
    group by all
) as baskets
{% endif %}
