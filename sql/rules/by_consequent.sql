{% from "macros/common.sql" import also %}
-- The rules, numbered. Those that share a consequent have the same `kin`.
with numbered as (
    select {{ db.unique_id() }} as rule, segment, antecedent, consequent{{ also(columns) }}
    from {{ rules | nest }} as rules
)

select *, min(rule) over (partition by segment, consequent) as kin
from numbered
