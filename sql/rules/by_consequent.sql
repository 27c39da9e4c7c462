-- The rules, numbered, and with one number for all that share a consequent.
select *, min(rule) over (partition by segment, consequent) as kin
from (
    select {{ db.unique_id() }} as rule, *
    from (
        {{ rules | nest(2) }}
    ) as rules
) as numbered
