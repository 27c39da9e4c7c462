{# Each of `tables` with the running `extreme` of `scaled`, taken over the `ranked` p-values in `order`. #}
{% macro corrected(tables, ranked, scaled, extreme, of_two, order) -%}
-- Tests whose rules are not listed count as having a p-value of 1, which errs on the safe side.
with scaled as (
    select segment, span, p_value, tests, {{ scaled }} as scaled_p
    from {{ ranked }}
),

carried as (
    select
        segment, span,
        {{ extreme }}({{ extreme }}(scaled_p)) over (
            partition by segment order by span {{ order }} rows between unbounded preceding and 1 preceding
        ) as carried_p
    from scaled
    group by segment, span
),

adjusted as (
    select
        segment, p_value, tests,
        least(1, {{ of_two }}(carried_p, {{ extreme }}(scaled_p) over (partition by segment, span order by p_value {{ order }}))) as adjusted_p
    from scaled
    join carried using (segment, span)
)

select segment, together, left_total, right_total, p_value, adjusted_p, tests
from {{ tables | nest(0) }} as tables
join adjusted using (segment, p_value)
{%- endmacro %}
