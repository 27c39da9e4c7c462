{% from "macros/common.sql" import also %}
-- The frequent pairs, as a level like the others.
-- One row: as at level 1, and the `sibling` that the parent was joined with.
select
    {{ db.unique_id() }} as id,
    pairs.segment,
    a.id as parent,
    b.id as sibling,
    b.item,
    {{ db.list("b.id") }} as others,
    concat(a.codes, b.codes) as codes,
    a.count as parent_count,
    least(a.count, b.count) as bound,
    pairs.count{{ also(mass.extra, "pairs") }}
from {{ pairs | nest(0) }} as pairs
join {{ items }} as a on a.segment = pairs.segment and a.item = pairs.a
join {{ items }} as b on b.segment = pairs.segment and b.item = pairs.b
{% if related %}
anti join {{ related }} as related on related.parent = a.id and related.sibling = b.id
{% endif %}
