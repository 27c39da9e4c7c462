{% from "macros/common.sql" import also %}
-- Once {{ top_k }} itemsets are found, a longer one must beat the last of them: ties go to the shorter.
with ranked as (
    select segment, {{ mass.column }}, row_number() over (partition by segment order by {{ mass.column }} desc) as place
    from {{ itemsets | nest }} as itemsets
)

select
    thresholds.segment{{ also(mass.beside_minimum, "thresholds") }},
    greatest(thresholds.{{ mass.minimum }}, coalesce(ranked.{{ mass.column }} + 1, 0)) as {{ mass.minimum }}
from {{ thresholds }} as thresholds
left join ranked on ranked.segment = thresholds.segment and ranked.place = {{ top_k }}
