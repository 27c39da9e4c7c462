{% macro choose(n, k) %}{{ db.reduce(db.sequence(1, k), "1e0", "ways", "i", "ways * (%s - i + 1) / i" % n) }}{% endmacro %}
-- The number of tests to correct for: every rule that the segment's items could form, up to the length
-- of its longest itemset. The data chose which rules came through, so all of them were tried.
-- One row: (segment, tests).
with search as (
    select itemsets.segment, longest, items
    from (select segment, max(length) as longest from {{ itemsets }} group by segment) as itemsets
    join (select segment, count(value) as items from {{ dictionary }} group by segment) as items on items.segment = itemsets.segment
    where longest > 1
),

splits as (
    select segment, items, length, {{ db.explode(db.sequence(1, "least(length - 1, %d)" % max_consequent if max_consequent else "length - 1")) }} as consequent
    from (select segment, items, {{ db.explode(db.sequence(2, "longest")) }} as length from search) as lengths
)

select
    segment,
    {{ db.reduce("array_sort(array_agg(rules))", "0e0", "total", "term", "total + term") }} as tests
from (
    select segment, {{ choose("items", "length") }} * {{ choose("length", "consequent") }} as rules
    from splits
{% if max_antecedent %}
    where length - consequent <= {{ max_antecedent }}
{% endif %}
) as terms
group by segment
