{% from "macros/common.sql" import also, may_reach, share_of %}
{% from "macros/itemsets.sql" import extra_sums, number_of %}
{% macro least_count(support) %}{{ "greatest(%d, %s)" % (min_count, share_of("baskets", support)) if support else min_count }}{% endmacro %}
{% macro least_weight(support) %}{{ "greatest(1, %s)" % share_of("weight", support, wide=true) if support else db.wide(0) }}{% endmacro %}
-- The baskets of each segment, and the least that a frequent itemset needs. Unless they are
-- split by a column, all baskets are segment 1. Items after last_code are too rare.
-- One row: (segment{{ also(by) }}, baskets, min_count{% for column in mass.extra %}, {{ column }}, min_{{ column }}, bad_weights{% endfor %}, last_code, changed).
with totals as (
    select
        segment, {{ number_of(baskets) }} as baskets{{ extra_sums(baskets) }},
{% for column in mass.extra %}
        coalesce(sum({{ "copies" if baskets.merged else 1 }}) filter (where {{ column }} is null), 0) as bad_weights,
{% endfor %}
        sum(marks) as marks
    from {{ baskets }}
    group by segment
),

thresholds as (
    select
        *,
{% for column in mass.extra %}
        {{ least_weight(supports.get(column)) }} as min_{{ column }},
{% endfor %}
        cast({{ least_count(supports.get("count")) }} as bigint) as min_count
    from totals
)

select
    items.segment{{ also(by, "items") }}, baskets, min_count{% for column in mass.extra %}, {{ column }}, min_{{ column }}, bad_weights{% endfor %},
    coalesce(max(code) filter (where {{ may_reach(mass) }}), 0) as last_code,
    sum({{ db.wide("rows") }} * mark) is distinct from max(marks) as changed
from {{ dictionary }} as items
left join thresholds on thresholds.segment = items.segment
group by all
