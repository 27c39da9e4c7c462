{% from "macros/common.sql" import also, same_keys %}
{% set keys = entries.keys | list + entries.by | list %}
-- The baskets far longer than the rest. One of n items holds 2^n itemsets.
-- One row: (length{{ also(keys) }}).
with entries as {{ db.unstored() }}(
    {{ entries | nest }}
),

-- Rows are cheaper to count than distinct items.
suspects as (
    select {{ keys | join(", ") }}
    from entries
{% if not exist %}
    where false
{% endif %}
    group by all
    having count(*) > {{ giant_length }}
)

select count(distinct item) as length{{ also(keys, "entries") }}
from entries
semi join suspects on {{ same_keys(keys, "entries", "suspects") }}
group by all
having count(distinct item) > {{ giant_length }}
