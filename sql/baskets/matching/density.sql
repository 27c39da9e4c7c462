-- The most steps that a walk can take, as no itemset is in more baskets than its first item, and
-- the steps that it would take if every basket held every itemset.
-- One row: (entries, most_steps, cells), if any first item is in a basket.
with items as (
    select segment, item, count(*) as baskets
    from (select segment, {{ db.explode("items") }} as item from {{ baskets }}) as entries
    group by segment, item
),

firsts as (
    select segment, {{ db.element("codes", 1) }} as item, sum({{ db.length("codes") }}) as steps
    from {{ wanted }}
    group by all
)

select
    sum(cast(items.baskets as double)),
    sum(cast(firsts.steps as double) * items.baskets),
    sum(cast(firsts.steps as double) * segments.baskets)
from items
join (select segment, count(*) as baskets from {{ baskets }} group by segment) as segments on segments.segment = items.segment
left join firsts on firsts.segment = items.segment and firsts.item = items.item
having count(firsts.item) > 0
