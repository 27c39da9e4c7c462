-- Side {{ level }} of each segment's description: the values of one more column that raise its F1 most, if
-- by {{ least_rise }} or more. F1 is twice the segment's rows in the region, over the rows of both. A column's
-- best values are those that most surely mark the segment, and each must be worth its words.
-- One row: (candidate, attribute, members, f1), for this side and the earlier ones.
with sizes as (
    select class as candidate, sum(weight) as size, sum(sum(weight)) over () as total
    from {{ sample }} as sample
    join {{ members }} as members using (row_id)
    group by class
),

counts as (
    select
        inside.candidate, named.attribute, cells.value,
        sum(cells.weight) as matched,
        sum(case when members.class = inside.candidate then cells.weight else 0 end) as hits
{% if sides is none %}
    from {{ cells }} as cells
    cross join (select candidate from sizes) as inside
{% else %}
    from {{ inside | nest }} as inside
    join {{ cells }} as cells on cells.row_id = inside.row_id
{% endif %}
    join {{ members }} as members on members.row_id = cells.row_id
    join {{ spellings }} as named on named.value = cells.value and named.known is not null
    group by inside.candidate, named.attribute, cells.value
),

choices as (
    select
        candidate, attribute, value,
        row_number() over surest as place,
        round(2e0 * sum(hits) over surest / (sum(matched) over surest + size), 9) as f1
    from counts
    join sizes using (candidate)
{% if sides is not none %}
    anti join {{ sides }} as sides using (candidate, attribute)
{% endif %}
    where hits > 0
    window surest as (partition by candidate, attribute order by cast(hits as double) / matched desc, hits desc, value)
),

best as (
    select
        candidate, attribute, place, f1,
        row_number() over (partition by candidate order by f1 - {{ price_of_value }} * place desc, attribute, place) as position
    from choices
    where place <= {{ most_values }}
),

so_far as (
{% if sides is none %}
    select candidate, 2e0 * size / (size + total) as f1 from sizes
{% else %}
    select candidate, max(f1) as f1 from {{ sides }} group by candidate
{% endif %}
)

select best.candidate, best.attribute, array_sort(array_agg(choices.value)) as members, best.f1
from best
join so_far on so_far.candidate = best.candidate
join choices on choices.candidate = best.candidate and choices.attribute = best.attribute and choices.place <= best.place
where best.position = 1 and best.f1 >= so_far.f1 + {{ least_rise }}
group by best.candidate, best.attribute, best.f1
{% if sides is not none %}
union all
select candidate, attribute, members, f1 from {{ sides }}
{% endif %}
