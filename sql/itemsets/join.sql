{% from "macros/common.sql" import also %}
-- Two frequent itemsets that differ only in their last item, `parent` and `sibling`, make a candidate.
-- Itemsets grow from their rarest item toward commoner ones, which have lower codes. If a subset is no
-- rarer than one of its own subsets, the count is implied: it is `bound`, that of the rarest subset.
-- One row: (parent, sibling, item, others, bound{{ also(mass.extra) }}, is_implied).
select
    a.id as parent,
    b.id as sibling,
    b.item,
    a.others,
    least(a.count, b.count) as bound,
{% for column in mass.extra %}
    least(a.{{ column }}, b.{{ column }}) as {{ column }},
{% endfor %}
    a.count = a.bound or b.count = b.bound as is_implied
from {{ frequent }} as a
join {{ frequent }} as b
    on a.parent = b.parent
    and a.item > b.item
