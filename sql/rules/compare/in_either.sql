{% from "macros/rules.sql" import join_segment %}
-- The rules that pass in either period, as the numbers of their two sides and of their whole itemset.
-- One row: (antecedent, consequent, whole, found_in).
with
{% for name, period in periods.items() %}
sides_{{ name }} as (
    select itemsets.segment, itemsets.codes, sides.side
    from {{ period.itemsets }} as itemsets
    {{ join_segment(segments, by, "itemsets") }}
    join {{ sides }} as sides on sides.segment = segments.segment and sides.items = itemsets.items
),

{% endfor %}
found as (
{% for name, period in periods.items() %}
    select if_part.side as antecedent, then_part.side as consequent, '{{ name }}' as period
    from {{ period.rules | nest }} as rules
    join sides_{{ name }} as if_part on if_part.segment = rules.segment and if_part.codes = rules.antecedent
    join sides_{{ name }} as then_part on then_part.segment = rules.segment and then_part.codes = rules.consequent
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
),

rules as (
    select antecedent, consequent, case when count(*) = 2 then 'both' else min(period) end as found_in
    from found
    group by antecedent, consequent
)

select rules.antecedent, rules.consequent, whole.side as whole, rules.found_in
from rules
join {{ sides }} as if_part on if_part.side = rules.antecedent
join {{ sides }} as then_part on then_part.side = rules.consequent
join {{ sides }} as whole
    on whole.segment = if_part.segment and whole.codes = {{ db.descending("concat(if_part.codes, then_part.codes)") }}
