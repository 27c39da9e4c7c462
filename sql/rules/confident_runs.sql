{% from "macros/rules.sql" import is_confident %}
-- For each itemset, the narrowest runs that are confident antecedents, and how many they are.
-- One row: (length, only_then, movable, width, runs, itemsets).
with confident as (
    select candidates.family, candidates.length, only_then, movable, width, count(*) as runs
    from {{ antecedents }} as candidates
    join {{ supports | nest }} as if_part on if_part.segment = candidates.segment and if_part.codes = candidates.codes
    where {{ is_confident(confidence, mass) }}
    group by all
)

select length, only_then, movable, width, runs, count(*)
from (select length, only_then, movable, width, runs, min(width) over (partition by family) as narrowest from confident) as widths
where width = narrowest
group by all
