-- Even a pair that never meets has no more evidence than it has expected baskets.
with items as (
    select reaches.*, greatest(min_strength, {{ min_count }}) as needed, max(reach) over (partition by reaches.segment) as longest_reach
    from {{ reaches }} as reaches
    join {{ thresholds }} as thresholds on thresholds.segment = reaches.segment
)

select a.segment, {{ db.descending(db.list("cast(a.item as int), cast(b.item as int)")) }} as codes
from items as a
join items as b on b.segment = a.segment and (a.reach > b.reach or (a.reach = b.reach and a.item < b.item))
where a.reach * a.reach >= a.needed
    and b.reach * b.longest_reach >= b.needed
    and a.reach * b.reach >= a.needed
{% if is_table %}
    and a.place <> b.place -- two values of one column cannot meet
{% endif %}
