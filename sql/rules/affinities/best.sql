-- The findings of each segment, best first.
-- One row: (segment, codes, count, expected, strength, adjusted_p, place).
select *
from (
    select *, row_number() over (partition by segment order by strength desc, count desc, codes) as place
    from {{ findings }}
) as ranked
{% if top %}
where place <= {{ top }}
{% endif %}
