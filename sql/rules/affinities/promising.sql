{% from "rules/affinities/formulas.sql" import least_in_kit %}
-- A longer set is ranked no higher than its weakest part, unless it is a kit.
-- These are the ones that could still be listed{{ "" if is_last else ", or be part of a kit" }}.
-- One row: (id, segment, codes, count, weakest_part).
with weakest as (
    select members.id, min(parts.strength) as strength
    from (select id, segment, codes, {{ db.explode("codes") }} as item from {{ sets | nest }} as sets) as members
    join {{ shorter }} as parts on parts.segment = members.segment and parts.codes = {{ db.filter("members.codes", "code", "code <> members.item") }}
    group by members.id
)

select sets.id, sets.segment, sets.codes, sets.count, weakest.strength as weakest_part
from {{ sets | nest(0) }} as sets
join weakest on weakest.id = sets.id
join {{ thresholds }} as thresholds on thresholds.segment = sets.segment
where weakest.strength >= min_strength
    or (sets.count >= min_kit_count{{ " and sets.count >= " ~ least_in_kit("parent_count") if is_last else "" }})
