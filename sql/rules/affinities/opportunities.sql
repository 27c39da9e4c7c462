-- For each item of a set: the baskets that have all the others but not it, times its mean value in a basket.
-- One row: as before, with (opportunity).
with missed as (
    select members.segment, members.place, members.item, (rests.count - members.count) * (cast(sums.value as double) / sums.count) as value
    from (select segment, place, codes, count, {{ db.explode("codes") }} as item from {{ best }}) as members
    join {{ rests }} as rests on rests.segment = members.segment and rests.codes = {{ db.filter("members.codes", "code", "code <> members.item") }}
    join {{ sums }} as sums on sums.segment = members.segment and {{ db.element("sums.codes", 1) }} = members.item
),

listed as (
    select segment, place, {{ db.ordered_list("value", "item") }} as amounts
    from missed
    group by segment, place
)

select best.*, {{ db.reduce("amounts", "0e0", "total", "amount", "total + amount") }} as opportunity
from {{ best }} as best
join listed on listed.segment = best.segment and listed.place = best.place
