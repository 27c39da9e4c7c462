{% from "rules/affinities/formulas.sql" import coupling, exact_sum %}
{% from "macros/itemsets.sql" import number_of %}
-- How far the items of a band depend on each other through basket size alone. Were they independent,
-- the variance of the sizes would be the sum of the items' variances, share * (1 - share). What it has
-- more or less than that is shared out among the pairs: covariance = coupling * variance * variance.
-- One row: (segment, band, baskets, largest, coupling).
with sizes as (
    select
        segment,
        band,
        {{ number_of(baskets) }} as baskets,
        max(size) as largest,
        cast(sum(size{{ " * copies" if baskets.merged else "" }}) as double) / {{ number_of(baskets) }} as mean,
        cast(sum(size * size{{ " * copies" if baskets.merged else "" }}) as double) / {{ number_of(baskets) }} as mean_square
    from {{ banded | nest }} as baskets
    group by segment, band
),

items as (
    select items.segment, items.band, count / baskets * (1 - count / baskets) as variance
    from {{ band_items }} as items
    join sizes on sizes.segment = items.segment and sizes.band = items.band
{% if categories is not none %}
    anti join {{ categories }} as categories on categories.segment = items.segment and array_contains(categories.codes, items.item)
{% endif %}
),

-- Here and later, sums are taken in whole billionths, which add up to the same in any order.
variances as (
    select
        segment,
        band,
        {{ exact_sum("variance") }} as total,
        {{ exact_sum("variance * variance") }} as squares
    from items
    group by segment, band
)

select
    sizes.segment,
    sizes.band,
    baskets,
    largest,
    {{ coupling() }} as coupling
from sizes
join variances on variances.segment = sizes.segment and variances.band = sizes.band
