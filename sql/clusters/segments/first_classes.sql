{% if regions %}
-- The rows of each of the {{ regions }} best regions start a class. The others are dealt out by their draw.
select
    sample.row_id,
    coalesce(places.class, {{ regions + 1 }} + sample.draw % {{ classes - regions }}) as class
from {{ sample }} as sample
left join {{ firsts | nest(0) }} as firsts on firsts.row_id = sample.row_id
left join (select place, row_number() over (order by place) as class from {{ clusters }}) as places on places.place = firsts.place
{% else %}
-- The rows are dealt out to the classes by their draw.
select row_id, 1 + draw % {{ classes }} as class from {{ sample }}
{% endif %}
