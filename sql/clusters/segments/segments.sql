{% set no_region = db.map(db.filter(db.list("''"), "x", "false"), db.filter(db.list(db.list("''")), "x", "false")) %}
-- The segments with their descriptions. Of the rows in a region, `precision` is the share that are in
-- its segment; of a segment's rows, `recall` is the share that are in its region.
-- One row: (cluster, candidate, segment, frequency, share, region, predicate, precision, recall, prior, lifts).
with matches as (
    select
        inside.candidate,
        cast(sum(weight) as double) as matched,
        cast(sum(case when members.class = inside.candidate then weight else 0 end) as double) as hits
    from {{ inside | nest }} as inside
    join {{ members }} as members on members.row_id = inside.row_id
    join {{ tuples }} as tuples on tuples.{{ db.row_id() }} = inside.row_id
    group by inside.candidate
)

select
    cluster, candidate, cluster as segment, frequency,
    frequency / {{ total }} as share,
    coalesce(region, {{ no_region }}) as region,
    coalesce(predicate, 'true') as predicate,
    coalesce(hits / matched, frequency / {{ total }}) as precision,
    coalesce(hits / frequency, 1) as recall,
    prior, lifts
from {{ segments }} as segments
left join {{ regions }} as regions using (candidate)
left join matches using (candidate)
