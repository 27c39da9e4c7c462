-- For a row in no cluster, the one under which its values are likeliest (naive Bayes). A value's
-- chance is a blend of its share in the cluster and its share in the table, so no single value
-- rules a cluster out. Scores are integers, so that ties do not depend on the order of adding.
-- One row: (row_id, cluster), unless no cluster has any of the row's values.
with evidence as (
    select cluster, entry.attribute, spellings.value, cast(round(1e9 * ln(1 + {{ trust }} * entry.lift)) as bigint) as weight
    from (select cluster, {{ db.explode("lifts") }} as entry from {{ clusters }}) as entries
    join {{ spellings }} as spellings on spellings.scope = entry.attribute and spellings.known = entry.value
    where entry.lift > 0
),

scores as (
    select cells.row_id, evidence.cluster, cast(sum(evidence.weight) as bigint) as score
    from {{ cells | nest }} as cells
    join evidence on evidence.attribute = cells.attribute and evidence.value = cells.value
    group by cells.row_id, evidence.cluster
)

select row_id, min_by(cluster, {{ db.record({"loss": "-score", "tie": "cluster"}) }}) as cluster
from scores
group by row_id
union all
select row_id, cluster from {{ besides }}
