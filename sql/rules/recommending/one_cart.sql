{% from "rules/recommending/macros.sql" import best_first, none_of, points %}
{% set cart = codes | join(", ") or "-1" %}
{% set held = db.list(cart) %}
{% macro listed(antecedent) %}{{ db.list(antecedent) if index.longest == 1 else antecedent }}{% endmacro %}
-- The offers to one cart, whose items have the codes in these lists.
with best as (
    select
        code, min(offer) as offer, any_value(item) as item,
{% if request.sums %}
        {{ points(index.longest) }} as points, array_agg({{ db.record({"offer": "offer", "antecedent": "antecedent"}) }}) as reasons
{% else %}
        max(score) as score, min_by(antecedent, offer) as antecedent
{% endif %}
    from {{ index.table }}
    where array_contains({{ held }}, if_1){{ " and segment = %d" % segment if segmented else "" }}
{% for at in range(2, index.longest + 1) %}
        and array_contains({{ db.list("0, " ~ cart) }}, if_{{ at }})
{% endfor %}
        and not array_contains({{ held }}, code)
{% if not request.sums %}
        -- An antecedent's later offers cannot make the list.
        and place <= {{ request.top + codes | length }}
{% endif %}
    group by code
    order by {{ best_first(request.sums) }}
    limit {{ request.top }}
),

lists as (
    select
        row_number() over (order by {{ best_first(request.sums) }}) as rank, item,
{% if request.sums %}
        points / 1e9 as score,
        {{ listed(db.element(db.ascending("reasons"), 1) ~ ".antecedent") }} as antecedent,
        {{ db.transform(db.ascending("reasons"), "reason", listed("reason.antecedent")) }} as antecedents
{% else %}
        score, {{ listed("antecedent") }} as antecedent
{% endif %}
    from best
)

{% if request.fallback %}
select *, false as best_seller from lists
union all
select rank, item, null, {{ none_of("item") }}{{ ", " ~ none_of(db.list("item")) if request.sums else "" }}, true
from (
    select item, (select count(*) from best) + row_number() over (order by place asc) as rank
    from {{ index.best_sellers }}
    where segment = {{ segment }} and not array_contains({{ held }}, code) and code not in (select code from best)
) as fillers
where rank <= {{ request.top }}
{% else %}
select * from lists
{% endif %}
