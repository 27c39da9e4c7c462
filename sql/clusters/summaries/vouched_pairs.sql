{% from "clusters/summaries/both_ways.sql" import both_ways %}
-- A dense pair that chance could explain on its own is still connected if at least {{ witnesses }} other
-- values are connected to both of its values. This is repeated until it adds no pair.
-- One row: (value, other_value, together, expected).
with links as (
    {{ both_ways(pairs) | nest }}
),

degrees as (select value, count(*) as degree from links group by value having count(*) >= {{ witnesses }}),

-- The search starts from the value with fewer connections.
doubtful as (
    select
        dense.value, dense.other_value, dense.together, dense.expected,
        case when a.degree <= b.degree then a.value else b.value end as near,
        case when a.degree <= b.degree then b.value else a.value end as far
    from {{ dense }} as dense
    join degrees as a on a.value = dense.value
    join degrees as b on b.value = dense.other_value
    anti join {{ pairs }} as pairs on pairs.value = dense.value and pairs.other_value = dense.other_value
)

select value, other_value, together, expected from {{ pairs }}
union all
select doubtful.value, doubtful.other_value, doubtful.together, doubtful.expected
from doubtful
join links as witness on witness.value = doubtful.near
semi join links as second on second.value = doubtful.far and second.other_value = witness.other_value
group by doubtful.value, doubtful.other_value, doubtful.together, doubtful.expected
having count(*) >= {{ witnesses }}
