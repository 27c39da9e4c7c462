-- A round of the greedy choice: a cluster is chosen once every better one that it repeats is out,
-- and it is out once it repeats one that is chosen.
-- One row: as for the clusters.
with undecided_or_chosen as (
    select *
    from {{ clusters }}
{% if chosen %}
    where place not in (select worse from {{ repeats }} where better in (select place from {{ chosen }}))
{% endif %}
)

select *
from undecided_or_chosen
where place not in (select worse from {{ repeats }} where better in (select place from undecided_or_chosen))
