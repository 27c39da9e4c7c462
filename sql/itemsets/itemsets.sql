{% from "macros/common.sql" import also %}
{% from "macros/itemsets.sql" import decode %}
-- The itemsets, with codes turned back into items.
with chosen as (
    {{ chosen | nest }}
),

decoded as (
    select
        chosen.segment, chosen.codes{{ also(by, "segments") }},
        chosen.items,
        chosen.length,
        chosen.count,
{% if weighted %}
        chosen.weight,
        cast(chosen.weight as double) / nullif(cast(segments.weight as double), 0) as support
{% else %}
        chosen.count / segments.baskets as support
{% endif %}
    from (select chosen.*, {{ decode("chosen.codes", "chosen.segment") }} as items from chosen cross join {{ names }} as names) as chosen
    join {{ segments }} as segments on segments.segment = chosen.segment
)

{% if top_k %}
select *
from (
    select *, row_number() over (partition by segment order by {{ "weight" if weighted else "count" }} desc, length, items) as place
    from decoded
) as ranked
where place <= {{ top_k }}
{% else %}
select * from decoded
{% endif %}
