-- The model as it is saved: for each value, how many times likelier it is in a class than in the table.
-- A value is named only if it is common, or clearly tied to a class. The others of its column count
-- as one, under NULL. No two priors end in the same two digits, so no row is tied between classes.
-- One row: (class, prior, lifts).
with counts as (
    select class, value, attribute, share, n / 1e6 as n, sum(n) over (partition by class, attribute) / 1e6 as class_size
    from (
        {%+ filter nest(2) %}{% include "clusters/segments/unmerged.sql" %}{% endfilter %}

    ) as unmerged
),

named as (
    select distinct domains.value, domains.label
    from counts
    join {{ domains }} as domains on domains.value = counts.value
    where (
        domains.frequency >= {{ floor.rows_of_few }}
        and domains.frequency * case when domain_size <= {{ floor.few_values }} then {{ floor.one_in }} else {{ floor.few_values }} end >= total
    ) or (
        domains.frequency >= {{ floor.rows_of_many }}
        and n >= greatest({{ floor.rows_of_many }}, class_size / {{ floor.one_in }}, share * class_size + 5 * sqrt(share * class_size))
    )
),

pooled as (
    select class, attribute, label, class_size, sum(round(1e6 * n)) / 1e6 as n, sum(ceil(1e12 * share)) / 1e12 as share
    from counts
    left join named on named.value = counts.value
    where counts.value > 0
    group by class, attribute, label, class_size
),

lifts as (
    select
        class,
        array_sort(array_agg({{ db.record({"attribute": "name", "value": "label", "lift": "(n / share + 1) / (class_size + 1)"}) }})) as lifts
    from pooled
    join (select distinct attribute, name from {{ domains }}) as names using (attribute)
    group by class
)

select class, 100 * round(1e6 * ln(n + 1)) + class as prior, lifts
from counts
join lifts using (class)
where value = 0
