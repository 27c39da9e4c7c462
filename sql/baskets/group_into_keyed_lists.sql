{% from "baskets/coded_entries.sql" import basket_amounts, coded_entries, needed_items, segment_of %}
{% from "macros/common.sql" import also, where %}
{# In a type whose sums do not depend on their order. #}
{% set value = "coalesce(%s, 0)" % ("entries.value" if exact_value else "cast(entries.value as decimal(28, 9))") %}
{% set by_item = entries.has_item_values %}
{% set own = copies + ["weight", "given_weight"] * (entries.mass.extra | length) + ["customer", "other_customer"] * entries.has_customers + ["value"] * entries.has_basket_values %}
-- Second scan: each basket under its key, as a list of codes{{ ", and one of their values" if by_item else "" }}.
-- One row: (segment{{ also(entries.keys) }}, marks{{ also(own) }}, items{{ ", amounts" if by_item else "" }}).
with dictionary as (
    select segment, value, mark, {{ db.code("code", codes) }} as code from {{ needed_items(entries, dictionary) }}
),

grouped as (
    select
        {{ segment_of(entries) }}{{ also(entries.keys) }},
        {{ basket_amounts(entries, copies) | nest(2) }},
{% if entries.mass.extra %}
        min(weight) as given_weight,
{% endif %}
{% if entries.has_customers %}
        min(customer) as customer,
        nullif(max(customer), min(customer)) as other_customer,
{% endif %}
{% if entries.has_basket_values %}
        min({{ value }}) as value,
{% endif %}
{% if by_item %}
        array_agg({{ db.record({"code": "code", "value": value}) }}) filter (where code is not null) as lines
{% else %}
        array_agg(code) filter (where code is not null) as listed
{% endif %}
    from {{ coded_entries(entries, dictionary) | nest }}{{ where(conditions) }}
    group by {{ basket | join(", ") }}{{ also(copies) }}
)

select
    segment{{ also(entries.keys) }}, marks{{ also(own) }},
{% if by_item %}
    items,
    -- The rows of an item that a basket repeats add up.
    case
        when {{ db.length("items") }} = {{ db.length("lines") }} then {{ db.transform("lines", "line", "line.value") }}
        else {{ db.transform("items", "item", db.list_sum(db.transform(db.filter("lines", "line", "line.code = item"), "line", "line.value"))) }}
    end as amounts
from (
    select *, {{ db.or_empty(db.distinct_where("listed", "item", "item > 0")) }} as items
    from (select *, {{ db.transform("lines", "line", "line.code") }} as listed from grouped) as listed
) as baskets
{% else %}
    {{ db.or_empty(db.distinct_where("listed", "item", "item > 0")) }} as items
from grouped
{% endif %}
