-- A set grows further if it is beyond chance, and strong enough to be listed or common enough for a kit.
select frequent.*
from {{ frequent }} as frequent
join {{ tested }} as tested on tested.id = frequent.id
join {{ thresholds }} as thresholds on thresholds.segment = frequent.segment
where tested.strength >= min_strength or frequent.count >= min_kit_count
