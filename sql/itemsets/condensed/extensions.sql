-- Every item that extends a generator to a frequent itemset, with that itemset's count.
-- One row: (generator, item, count, is_generator).
with subsets as (
    select id, count, {{ db.explode("array_append(others, parent)") }} as subset from {{ generators }}
),

-- An itemset that holds a non-generator was never a candidate. It is no generator either, so it
-- has the count of its rarest subset, and is frequent if they all are.
uncounted as (
    select distinct subsets.id, shorter.item
    from subsets
    join {{ shorter }} as shorter on shorter.generator = subsets.subset
    where not shorter.is_generator
)

select uncounted.id as generator, uncounted.item, least(min(subsets.count), min(shorter.count)) as count, false as is_generator
from uncounted
join subsets on subsets.id = uncounted.id
join {{ shorter }} as shorter on shorter.generator = subsets.subset and shorter.item = uncounted.item
group by uncounted.id, uncounted.item
having count(*) = {{ level }}
{% if longer is not none %}
union all
select
    generators.id,
    {{ db.element(db.filter("counted.codes", "code", "not array_contains(generators.codes, code)"), 1) }},
    counted.count,
    counted.count < counted.bound
from (select codes, count, bound, {{ db.explode("array_append(others, parent)") }} as subset from {{ longer }}) as counted
join {{ generators }} as generators on generators.id = counted.subset
{% endif %}
