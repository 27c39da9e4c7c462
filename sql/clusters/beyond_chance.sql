-- The dense pairs that chance does not explain: Fisher's exact test, with the significance level
-- shared among all pairs of values that could have been dense (Bonferroni).
-- One row: (value, other_value, together, expected).
with level as (
    select {{ significance }} / ((pow(count(*), 2) - sum(domain_size)) / 2) as highest_p
    from {{ domains }}
),

tested as (
    {% filter nest %}{% include "statistics/fisher.sql" %}{% endfilter %}

)

select pairs.value, pairs.other_value, pairs.together, pairs.expected
from {{ tables }} as pairs
join tested
    on tested.together = pairs.together
    and tested.left_total = pairs.left_total
    and tested.right_total = pairs.right_total
where tested.p_value <= (select highest_p from level)
