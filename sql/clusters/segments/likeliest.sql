{% from "clusters/segments/classes.sql" import each, highest, lines %}
-- Each row's likeliest class, and the chance that it is the row's own. A value that the model does
-- not name counts with the others of its kind, if it has such. Scores are whole numbers, so that
-- the order of adding does not matter.
-- One row: (row_id, class, probability).
with entries as (
    select class, {{ db.explode("lifts") }} as entry from {{ model | nest }} as model
),

evidence as (
    select
        {{ key | join(", ") }},
        {{ lines(classes, "100 * round(1e6 * ln(max(entry.lift) filter (where class = #))) as e#") }}
    from {{ spellings | nest }} as spellings
    join entries on entry.attribute = spellings.scope and entry.value is not distinct from spellings.known
    group by {{ key | join(", ") }}
),

priors as (
    select {{ each(classes, "max(prior) filter (where class = #) as p#") }} from {{ model | nest }} as model
),

sums as (
    select row_id, {{ each(classes, "sum(e#) as e#") }}
    from {{ cells | nest }} as cells
    join evidence on evidence.value = cells.value{{ " and evidence.scope = cells.attribute" if "scope" in key else "" }}
    group by row_id
),

scores as (
    select row_id, {{ each(classes, "p# + coalesce(e#, 0) as s#") }}
    from {{ rows | nest }} as every_row
    left join sums using (row_id)
    cross join priors
)

select
    row_id,
    case best {{ each(classes, "when s# then #", " ") }} end as class,
    round(1 / ({{ each(classes, "exp((s# - best) / 1e8)", " + ") }}), 6) as probability
from (select *, {{ highest(classes) }} as best from scores) as ranked
