-- A region is too wide if it spans over {{ widest }} attributes, and over twice as many as any cluster:
-- hardly a row matches all its sides. These are the attributes of such regions, except for the
-- {{ kept }} with the most information in their connections, and each region's own first {{ kept_of_each }}.
with too_wide as (
    select candidate, attribute
    from (select *, count(*) over (partition by candidate) as width from {{ sides }}) as sides
    where width > {{ widest }}
        and width > 2 * (select coalesce(max({{ db.length("attributes") }}), 0) from {{ clusters }})
),

information as (
    select domains.attribute, sum(cast(round(1000 * together * ln(together / expected)) as bigint)) as information
    from (select {{ db.explode(db.list("value, other_value")) }} as value, together, expected from {{ pairs }}) as ends
    join {{ domains }} as domains on domains.value = ends.value
    group by domains.attribute
),

ranked as (
    select
        attribute,
        dense_rank() over (order by information desc, attribute) as place,
        row_number() over (partition by candidate order by information desc, attribute) as place_in_region
    from too_wide
    join information using (attribute)
)

select attribute
from ranked
group by attribute
having min(place) > {{ kept }} and min(place_in_region) > {{ kept_of_each }}
