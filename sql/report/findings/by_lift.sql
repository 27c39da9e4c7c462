{% from "rules/affinities/formulas.sql" import evidence %}
-- The rows whose plain lift is the furthest over 1, for the baskets behind it. A link that several
-- segments have counts for them all, and is listed for its best.
-- One row: (sqlmine_number, segments).
with scored as (
    select
        sqlmine_number, confidence, {{ sides | join(", ") }},
        case when lift > 1 and count > 0{{ " and customers >= %d" % min_customers if min_customers else "" }} then {{ evidence("count", "(count / lift)") | nest(2) }} end as own_evidence
    from {{ rows | nest }} as result
),

pooled as (
{% if by %}
    select
        sqlmine_number, confidence,
        round(sum(own_evidence) over (partition by {{ sides | join(", ") }}), 6) as evidence,
        count(own_evidence) over (partition by {{ sides | join(", ") }}) as segments,
        row_number() over (partition by {{ sides | join(", ") }} order by own_evidence desc nulls last, sqlmine_number) as place
    from scored
{% else %}
    select sqlmine_number, confidence, own_evidence as evidence, 1 as segments, 1 as place from scored
{% endif %}
)

select sqlmine_number, greatest(segments, 1)
from pooled
where place = 1
order by evidence desc nulls last, confidence desc nulls last, sqlmine_number
limit {{ most }}
