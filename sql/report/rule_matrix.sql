{% from "macros/common.sql" import also, same_segment %}
{% set by = by | map("identifier") | list %}
-- The antecedents with the best rules, against the best consequents that they have.
-- One row: (row, column, measure, sqlmine_number, consequent, antecedent, the segment).
with rules as (
    select antecedent, consequent, {{ shown("antecedent") }} as sqlmine_if, {{ shown("consequent") }} as sqlmine_then,
        sqlmine_number, support, cast({{ measure | identifier }} as double) as sqlmine_measure{{ also(by) }}
    from (
        {{ rows | nest(2) }}
    ) as result
),

antecedents as (
    select antecedent{{ also(by) }}, max(sqlmine_measure) as sqlmine_best, max(support) as support
    from rules
    group by all
    order by sqlmine_best desc nulls last, support desc, antecedent{{ also(by) }}
    limit {{ top }}
),

theirs as (
    select rules.*, antecedents.sqlmine_best
    from rules
    join antecedents on antecedents.antecedent = rules.antecedent{{ same_segment(by, "antecedents", "rules") }}
),

-- Every antecedent's best consequent comes before any second best, so that no row is empty.
consequents as (
    select consequent, min(sqlmine_place) as place, max(sqlmine_measure) as best
    from (
        select *, row_number() over (partition by antecedent{{ also(by) }} order by sqlmine_measure desc nulls last, consequent) as sqlmine_place
        from theirs
    ) as ranked
    group by consequent
    order by place, best desc nulls last, consequent
    limit {{ top }}
)

select
    dense_rank() over (order by theirs.sqlmine_best desc nulls last, theirs.antecedent{{ also(by, "theirs") }}) - 1,
    dense_rank() over (order by consequents.best desc nulls last, theirs.consequent) - 1,
    theirs.sqlmine_measure, theirs.sqlmine_number, theirs.sqlmine_then, theirs.sqlmine_if{{ also(by, "theirs") }}
from theirs
join consequents on consequents.consequent = theirs.consequent
order by 1, 2
