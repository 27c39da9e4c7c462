{% from "macros/common.sql" import also, share_of %}
{% set copies = "copies" if baskets.merged else "1" %}
-- The number of baskets in each segment, and the least that a frequent itemset needs, in integers.
-- Items after last_code have too few rows for it.
-- One row: (segment{{ also(entries.by) }}, baskets, min_count{{ ", weight, min_weight" if entries.weighted else "" }}, last_code, and checks).
with totals as (
    select
        segment,
        cast({{ "sum(copies)" if baskets.merged else "count(*)" }} as bigint) as baskets,
{% if entries.weighted %}
        sum(weight * {{ copies }}) as weight,
        coalesce(sum({{ copies }}) filter (where weight is null), 0) as bad_weights,
{% endif %}
        sum(marks) as marks
    from {{ baskets }}
    group by segment
),

thresholds as (
    select
        *,
{% if entries.weighted %}
        {{ "greatest(1, %s)" % share_of("weight", threshold.support, wide=true) if threshold.support else db.wide(0) }} as min_weight,
{% endif %}
{% if threshold.support and not entries.weighted %}
        cast(greatest({{ threshold.count }}, {{ share_of("baskets", threshold.support) }}) as bigint) as min_count
{% else %}
        cast({{ threshold.count }} as bigint) as min_count
{% endif %}
    from totals
)

select
    items.segment{{ also(entries.by, "items") }}, baskets, min_count{{ ", weight, min_weight, bad_weights" if entries.weighted else "" }},
    coalesce(max(code) filter (where rows >= min_count), 0) as last_code,
    sum({{ db.wide("rows") }} * mark) is distinct from max(marks) as changed,
    bool_or(code is null and value is not null and rows >= min_count) as lost_an_item
from {{ dictionary }} as items
left join thresholds on thresholds.segment = items.segment
group by all
