-- The values of the model, each with its share of its column. In a column with many values, the
-- rare ones count as one, since each could name a person. Every row also has the value 0, whose
-- counts are therefore the sizes of the classes.
-- One row: (value, stands_for, attribute, share).
with pooled as (
    select
        value, attribute, frequency,
        domain_size > {{ floor.few_values }} and frequency < {{ floor.rows_of_many }} and frequency * {{ floor.few_values }} < total as is_rare
    from {{ domains }}
    where attribute in ({{ attributes | join(", ") }})
),

numbered as (
    select
        value, attribute, frequency,
        case when is_rare then min(value) over (partition by attribute, is_rare) else value end as stands_for
    from pooled
)

select
    value, stands_for, attribute,
    cast(sum(frequency) over (partition by stands_for) as double) / sum(frequency) over (partition by attribute) as share
from numbered
union all
select 0, 0, 0, 1e0
