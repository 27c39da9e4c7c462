{% from "macros/common.sql" import also, label, same_segment %}
{% set partition = "partition by %s " % (by | join(", ")) if by else "" %}
{% set saved = "saved_items, saved_totals" ~ (", saved_names" if names else "") %}
{# Only the totals of the best-sellers, and of the items that these rules show, leave with them. #}
with shown as (
    select distinct item{{ also(by) }}
    from (select {{ db.explode("concat(antecedent, consequent)") }} as item{{ also(by) }} from {{ rules }}) as entries
),

lists as (
    select
        {{ db.ordered_list("totals.item", "totals.item") }} as saved_items,
{% if names %}
        {{ db.ordered_list("coalesce(names.name, %s)" % label("totals.item", names.item_type), "totals.item") }} as saved_names,
{% endif %}
        {{ db.ordered_list(db.record({"support": "support", "size": "size", "share": "share", "best_seller": "best_seller"}), "totals.item") }} as saved_totals{{ also(by, "totals") }}
    from {{ totals }} as totals
    left join shown on shown.item = totals.item{{ same_segment(by, "shown", "totals") }}
{% if names %}
    left join {{ names.table }} as names on names.item = totals.item
{% endif %}
    where shown.item is not null or best_seller is not null
{% if by %}
    group by {% for column in by %}totals.{{ column }}{{ ", " if not loop.last else "" }}{% endfor %}

{% endif %}
),

carriers as (
    select antecedent, consequent, {{ saved }}{{ also(by, "lists") }}
    from (
        select antecedent, consequent{{ also(by) }}, row_number() over ({{ partition }}order by confidence desc nulls last, count desc, antecedent, consequent) as place
        from {{ rules }}
    ) as placed
    cross join lists
    where place = 1{{ same_segment(by, "placed", "lists") }}
)

select rules.*, {{ saved }}
from {{ rules }} as rules
left join carriers on carriers.antecedent = rules.antecedent and carriers.consequent = rules.consequent{{ same_segment(by, "carriers", "rules") }}
