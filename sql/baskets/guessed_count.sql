{% from "macros/common.sql" import also, share_of %}
{% set by, support = entries.by, threshold.support %}
{% if entries.mass.is_count %}
-- A guess at the threshold: there are at least as many baskets as the commonest item has rows.
{% else %}
-- A guess at the threshold: the baskets weigh at least as much as the rows of any one item.
{% endif %}
select
    {{ "cast(row_number() over (order by %s) as int)" % by | join(", ") if by else 1 }} as segment{{ also(by) }},
{% if entries.mass.is_count %}
    greatest({{ threshold.count }}, {{ share_of("max(total)", support) }}) as min_count
{% else %}
    {{ threshold.count }} as min_count,
    coalesce(max(total), 0) * {{ support.numerator }}e0 / {{ support.denominator }}e0 as min_weight
{% endif %}
from (
    select case when value is not null then {{ "rows" if entries.mass.is_count else "most_weight" }} end as total{{ also(by) }} from {{ item_rows }}
{% if fewest is not none %}
    union all
    select total{{ also(by) }} from {{ fewest }}
{% endif %}
) as estimates
{% if by %}
group by {{ by | join(", ") }}
{% endif %}
