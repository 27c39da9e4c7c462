-- The findings so far. A kit stands for its parts: it takes their place, and the best of their
-- strength. A part of several kits leaves its strength to the commonest.
-- One row: (segment, codes, count, expected, strength, adjusted_p).
with parts as (
    select segment, codes as kit, count, {{ db.filter("codes", "code", "code <> item") }} as codes
    from (select segment, codes, count, {{ db.explode("codes") }} as item from {{ longer }} where is_kit) as members
),

heirs as (
    select *, row_number() over (partition by segment, codes order by count desc, kit) as place from parts
),

inherited as (
    select heirs.segment, heirs.kit as codes, max(shorter.strength) as strength
    from heirs
    join {{ shorter }} as shorter on shorter.segment = heirs.segment and shorter.codes = heirs.codes
    where heirs.place = 1
    group by heirs.segment, heirs.kit
)

select segment, codes, count, expected, strength, adjusted_p
from {{ shorter }} as shorter
anti join parts using (segment, codes)
union all
select longer.segment, longer.codes, count, expected, greatest(longer.strength, inherited.strength), adjusted_p
from {{ longer }} as longer
left join inherited on inherited.segment = longer.segment and inherited.codes = longer.codes
