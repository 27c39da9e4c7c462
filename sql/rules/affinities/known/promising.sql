-- The longer sets of which every part with a known count is beyond chance.
-- One row: (id, segment, codes, count, weakest_part, has_all_parts).
with members as (
    select id, segment, codes, count, {{ db.explode("codes") }} as item
    from {{ sets }}
    where id is not null and {{ db.length("codes") }} = {{ length }}
)

select members.id, members.segment, members.codes, members.count, min(tested.strength) as weakest_part, count(*) = {{ length }} as has_all_parts
from members
join {{ sets }} as parts on parts.segment = members.segment and parts.codes = {{ db.filter("members.codes", "code", "code <> members.item") }}
left join {{ shorter }} as tested on tested.segment = parts.segment and tested.codes = parts.codes
group by members.id, members.segment, members.codes, members.count
having count(tested.strength) = count(*)
