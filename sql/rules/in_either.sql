{% from "macros/common.sql" import also %}
-- The rules that pass in either period.
select antecedent, consequent{{ also(by) }}, case when count(*) = 2 then 'both' else min(period) end as found_in
from (
    select antecedent, consequent{{ also(by) }}, 'before' as period from {{ before }}
    union all
    select antecedent, consequent{{ also(by) }}, 'after' from {{ after }}
) as rules
group by antecedent, consequent{{ also(by) }}
