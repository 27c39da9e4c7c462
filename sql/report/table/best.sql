{% set turns = rankings | length %}
-- The rows for a table that has no room for all. Every ranking gives its best rows in turns: for the
-- whole result at every turn, for each segment and each item at longer steps.
-- One row: (sqlmine_number, turn), for one row more than there is room for.
with offers as (
{% for group in groups %}
{% for ranking in rankings %}
    select sqlmine_number, place * {{ group.step * turns }} + {{ loop.index0 }} as turn
    from (
        select sqlmine_number, row_number() over ({{ "partition by %s " % (group.columns | join(", ")) if group.columns else "" }}order by {{ db.record({"lacking": ranking ~ " is null", "loss": "-" ~ ranking, "number": "sqlmine_number"}) if ranking else "sqlmine_number" }}) as place
{% if group.exploded %}
        from (select sqlmine_number{{ ", " ~ ranking if ranking else "" }}, {{ db.explode(group.exploded) }} as {{ group.columns[0] }} from {{ rows }}) as members
{% else %}
        from {{ rows }}
{% endif %}
    ) as ranked
    where place <= {{ most // group.step + 1 }}
    union all
{% endfor %}
{% endfor %}
    select sqlmine_number, 0 from {{ rows }} where sqlmine_number in ({{ found | join(", ") or 0 }})
    union all
    select sqlmine_number, {{ drawn_step * turns }} from {{ rows }} where sqlmine_number in ({{ drawn | join(", ") or 0 }})
)

select sqlmine_number, min(turn) as turn
from offers
group by sqlmine_number
order by turn, sqlmine_number
limit {{ most + 1 }}
