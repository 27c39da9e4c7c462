{% macro company(own) -%}
(0.5e0 + greatest({{ own }}.size - 1 - pairs.count / {{ own }}.count, 0)) / (0.5e0 + greatest({{ own }}.usual_company - pairs.expected / {{ own }}.count, 0))
{%- endmacro %}
-- One band knows only the usual basket, but some items are mostly in large ones and some in small.
-- So what is expected of a pair is scaled, for each of its items, by the other items that its baskets
-- have, over those that the band predicts. Half an item on both sides steadies a ratio of small figures.
-- Small baskets never lower it below what popularity alone gives, so a finding's plain lift is high too.
-- One row: (segment, codes, id, count, expected).
with items as (
    select items.*, baskets, mean - count / baskets + coupling * (1 - count / baskets) * (total - count / baskets * (1 - count / baskets)) as usual_company
    from {{ model.band_items }} as items
    join {{ model.bands }} as bands on bands.segment = items.segment
)

select
    pairs.segment, pairs.codes, pairs.id, pairs.count,
    greatest(
        pairs.expected
            * {{ company("a") }}
            * {{ company("b") }},
        a.count * (b.count / a.baskets)
    ) as expected
from {{ pairs | nest(0) }} as pairs
join items as a on a.segment = pairs.segment and a.item = {{ db.element("pairs.codes", 1) }}
join items as b on b.segment = pairs.segment and b.item = {{ db.element("pairs.codes", 2) }}
