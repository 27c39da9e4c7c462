{% from "rules/affinities/formulas.sql" import exact_sum %}
{% set copies = "copies" if baskets.merged else "1" %}
-- How far the items of a band depend on each other through basket size alone. Were they independent,
-- the variance of the sizes would be the sum of the items' variances, share * (1 - share). What it has
-- more or less than that is shared out among the pairs: covariance = coupling * variance * variance.
-- One row: (segment, band, baskets, largest, coupling).
with sizes as (
    select
        segment,
        band,
        cast(sum({{ copies }}) as bigint) as baskets,
        max(size) as largest,
        cast(sum(size{{ " * copies" if baskets.merged else "" }}) as double) / sum({{ copies }}) as mean,
        cast(sum(size * size{{ " * copies" if baskets.merged else "" }}) as double) / sum({{ copies }}) as mean_square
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

variances as (
    select segment, band, {{ exact_sum("variance") }} as total, {{ exact_sum("variance * variance") }} as squares
    from items
    group by segment, band
)

select
    sizes.segment,
    sizes.band,
    baskets,
    largest,
    case when total * total - squares > 1e-6 then (mean_square - mean * mean - total) / (total * total - squares) else 0 end as coupling
from sizes
join variances on variances.segment = sizes.segment and variances.band = sizes.band
