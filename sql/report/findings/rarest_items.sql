{% from "macros/common.sql" import same_segment %}
-- For each itemset, its rarest item, and the share of that item's baskets that have the whole set.
-- A pair also has its lift.
-- One row: (sqlmine_number, item, share, lift).
with members as (
    select
        members.sqlmine_number,
        members.item,
        members.support / totals.support as share,
        case when members.length = 2 then max(totals.support) over (partition by members.sqlmine_number) end as other_support,
        row_number() over (partition by members.sqlmine_number order by totals.support, members.item) as place
    from (select *, {{ db.explode("items") }} as item from {{ rows | nest }} as itemsets where length > 1) as members
    join {{ totals }} as totals on totals.item = members.item{{ same_segment(by, "totals", "members") }}
)

select sqlmine_number, item, round(share, 12), share / other_support from members where place = 1
