{% from "rules/affinities/formulas.sql" import evidence %}
-- The list is in order of strength, which is at most minus the logarithm of a set's p-value.
-- These are the least strength that a listed set can have, and the fewest baskets that could give it:
-- a set of k items that is in n of N baskets is expected in at least n * n / (k * N).
-- A kit, which is sold whole more than in parts, may be listed for the strength of a part instead.
-- Items after last_code are in too few baskets for either.
-- One row: (segment, baskets, min_strength, min_kit_count, min_count, last_code).
with aims as (
    select
        families.segment,
        baskets,
        greatest(aims.strength, ln(tests / {{ max_p | literal }})) as min_strength,
        aims.kit_count as min_kit_count
    from {{ aims | nest }} as aims
    join {{ families }} as families on families.segment = aims.segment
),

best_cases as (
    select segment, min_strength, n, n * n / ({{ longest }} * baskets) as expected
    from aims
    cross join (select distinct cast(floor(pow(1.05e0, id)) as double) as n from {{ db.numbers(0, 600) }}) as ladder
    where n <= {{ longest }} * baskets / 5 -- up to here, the best case rises with n
),

too_few as (
    select segment, max(n) as n
    from best_cases
    where {{ evidence("n", "expected") | nest }} < min_strength
    group by segment
),

counts as (
    select aims.*, cast(greatest({{ min_count }}, least(min_kit_count, coalesce(too_few.n, 0) + 1)) as bigint) as min_count
    from aims
    left join too_few on too_few.segment = aims.segment
)

select counts.segment, baskets, min_strength, min_kit_count, min_count, coalesce(max(items.item), 0) as last_code
from counts
left join {{ items }} as items on items.segment = counts.segment and items.count >= counts.min_count
group by all
