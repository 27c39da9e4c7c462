{% from "macros/common.sql" import also, share_of %}
-- A guess at the threshold: there are at least as many baskets as the commonest item has rows.
select
    {{ "cast(row_number() over (order by %s) as int)" % by | join(", ") if by else 1 }} as segment{{ also(by) }},
    greatest({{ threshold.count }}, {{ share_of("max(baskets)", threshold.support) }}) as min_count
from (
    select case when value is not null then rows end as baskets{{ also(by) }} from {{ item_rows }}
{% if fewest is not none %}
    union all
    select baskets{{ also(by) }} from {{ fewest }}
{% endif %}
) as estimates
{% if by %}
group by {{ by | join(", ") }}
{% endif %}
