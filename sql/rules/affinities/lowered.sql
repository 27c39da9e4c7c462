-- The segments whose list may still lack a set.
select count(*)
from {{ earlier }} as earlier
join {{ later }} as later on later.segment = earlier.segment
join {{ families }} as families on families.segment = earlier.segment
where earlier.min_strength > ln(tests / {{ max_p | literal }})
    and (later.min_strength < earlier.min_strength or later.min_kit_count < earlier.min_kit_count)
