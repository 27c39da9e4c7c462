{% set tables = "(select together, left_total, right_total, total from %s where not certain)" % pairs %}
-- The dense pairs that chance does not explain, by Fisher's exact test. Unless some pair passes at
-- a tenth of the allowed p-value, the columns count as independent and none passes.
-- One row: (value, other_value, together, expected).
with tested as (
    {%+ filter nest %}{% include "macros/fisher.sql" %}{% endfilter %}

),

judged as (
    select pairs.*, case when certain then 0 else tested.p_value end as p_value
    from {{ pairs }} as pairs
    left join tested using (together, left_total, right_total)
)

select value, other_value, together, expected
from judged
where p_value <= highest_p and (select min(p_value) from judged) <= highest_p / 10
