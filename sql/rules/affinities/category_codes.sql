-- The codes that stand for categories, which take no room in a basket.
-- One row: (segment, codes).
select
    segment,
    coalesce(array_agg(code) filter (where categories.ancestor is not null), {{ db.empty_list("int") }}) as codes
from {{ dictionary }} as dictionary
left join (select distinct ancestor from {{ ancestors | nest(0) }} as ancestors) as categories on categories.ancestor = dictionary.value
group by segment
