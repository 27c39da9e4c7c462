{% from "macros/common.sql" import also %}
-- The item totals that the rules' own columns give. Every basket is taken to be of one size.
select item{{ also(by) }}, support, 1e0 as size, support as share, case when place <= {{ best_sellers }} then cast(place as int) end as best_seller
from (
    select
        item{{ also(by) }}, max(support) as support,
        row_number() over ({{ "partition by %s " % (by | join(", ")) if by else "" }}order by max(support) desc, item) as place
    from (
        select {{ db.element("consequent", 1) }} as item{{ also(by) }}, {{ "consequent_weight / total_weight" if weighted else "consequent_count / baskets" }} as support
        from {{ rules }}
        where {{ db.length("consequent") }} = 1 and consequent_{{ "weight" if weighted else "count" }} > 0
    ) as consequents
    group by item{{ also(by) }}
) as placed
