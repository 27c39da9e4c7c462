{% from "clusters/segments/classes.sql" import each, highest, scores %}
-- A pass of EM. A value's chance in a class is its count there plus its share of the table, over the
-- class's count plus one. Each row is shared among the classes by how likely it is in each, and the
-- values are counted again. All sums are of whole millionths, so the order of adding does not matter.
-- One row: (value, attribute, share, likelihood, n1, n2, ...). The likelihood is that of the old counts.
with {{ scores(counts, cells, classes) }},

odds as (
    select row_id, weight, best, {{ each(classes, "exp(s# - best) as o#") }}
    from (select *, {{ highest(classes) }} as best from scores) as ranked
),

memberships as (
    select
        row_id,
        round(1e3 * weight * (best + ln(all_odds))) as likelihood,
        {{ each(classes, "weight * round(1e6 * o# / all_odds) as n#") }}
    from (select *, {{ each(classes, "o#", " + ") }} as all_odds from odds) as summed
),

recounted as (
    select value, sum(likelihood) / 1e3 as likelihood, {{ each(classes, "sum(n#) as n#") }}
    from (select row_id, value from {{ cells }}) as cells
    join memberships using (row_id)
    group by value
)

select old.attribute, old.share, recounted.*
from recounted
join {{ counts }} as old on old.value = recounted.value
