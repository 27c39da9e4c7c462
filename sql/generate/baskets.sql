{% macro draw(key, stream) %}{{ db.uniform(key, seed * 100000 + stream) }}{% endmacro %}
{# A whole number from 1 up, with this mean: most often near it, and up to twice as large. #}
{% macro about(mean, key, stream) -%}
1 + cast(floor(
    {{ "%e" % (mean - 1) }} * (
        {{ draw(key, stream) }}
        + {{ draw(key, stream + 1) }}
    )
    + {{ draw(key, stream + 2) }}
) as int)
{%- endmacro %}
{# A place in a pattern, or half the time the same place in the pattern before. #}
{% set slot %}
(pattern - case
    when {{ draw("pattern * 4096 + place", 4) }} < 0.5
    then 1 else 0
end) * 4096 + place
{%- endset %}
{% set item_at_place %}
cast(floor(
    {{ draw(slot, 5) | nest }} * {{ items }}
) as int)
{%- endset %}
{% set picked_pattern %}
1 + cast(floor(
    {{ draw("basket * 4096 + pick", 10) }}
    * {{ draw("basket * 4096 + pick", 11) }}
    * {{ patterns }}
) as int)
{%- endset %}
{% set is_kept %}
(
    x = {{ db.element(db.element("contents", "p"), 1) }}
    or {{ draw("basket * %d + x" % items, 12) }} < {{ db.element("kept", "p") }}
)
{%- endset %}
-- Baskets in the manner of IBM's Quest generator: each is the union of a few patterns, from which
-- some items are lost. Everything is a function of the seed and the basket's number.
-- One row: (basket, item).

-- A pattern shares about a quarter of its items with the one before it, and keeps each item of a
-- purchase with a chance of its own, between 1/2 and 1.
with patterns as (
    select
        {{ db.ordered_list("items", "pattern") }} as contents,
        {{ db.ordered_list("kept", "pattern") }} as kept
    from (
        select
            pattern,
            {{ db.transform(db.sequence(1, "places"), "place", item_at_place) | nest(3) }} as items,
            0.5 + {{ draw("pattern", 6) }} / 2 as kept
        from (
            select
                id as pattern,
                {{ about(pattern_length, "id", 1) | nest(4) }} as places
            from {{ db.numbers(1, patterns + 1) }}
        ) as sized
    ) as drawn
),

-- The product of two uniform numbers gives the patterns exponentially distributed weights.
picks as (
    select
        basket,
        {{ db.transform(db.sequence(1, "purchases"), "pick", picked_pattern) | nest(2) }} as picked
    from (
        select
            id as basket,
            {{ about(picks, "id", 7) | nest(3) }} as purchases
        from {{ db.numbers(1, baskets + 1) }}
    ) as sized
),

-- A pattern's first item is never lost, so no basket is empty.
baskets as (
    select
        basket,
        flatten({{ db.transform("picked", "p", db.filter(db.element("contents", "p"), "x", is_kept)) | nest(2) }}) as items
    from picks
    cross join patterns
)

select basket, {{ db.explode(db.distinct_where("items", "x", "true")) }} as item
from baskets
