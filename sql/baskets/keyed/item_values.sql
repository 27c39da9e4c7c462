{% from "macros/common.sql" import also %}
{% from "baskets/keyed/value.sql" import summable %}
-- Each basket in the codes of items that are already known, with the value of each item.
-- One row: (segment, items, amounts).
with grouped as (
    select segment, array_agg({{ db.record({"code": "code", "value": summable(exact_value)}) }}) as lines
    from {{ entries | nest }} as coded
    group by segment{{ also(keys) }}
),

listed as (
    select segment, lines, {{ db.transform("lines", "line", "line.code") }} as codes from grouped
),

baskets as (
    select segment, lines, {{ db.distinct_where("codes", "item", "item > 0") }} as items from listed
)

-- The rows of an item that a basket repeats add up.
select
    segment, items,
    case
        when {{ db.length("items") }} = {{ db.length("lines") }} then {{ db.transform("lines", "line", "line.value") }}
        else {{ db.transform("items", "item", db.list_sum(db.transform(db.filter("lines", "line", "line.code = item"), "line", "line.value"))) }}
    end as amounts
from baskets
