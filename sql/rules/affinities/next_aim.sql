{% from "rules/affinities/formulas.sql" import least_in_kit %}
-- A full list shows how strong a set must be to be on it. For a short one, look further down.
with lists as (
    select segment, count(*) as sets, min(strength) as strength, min(count) as count
    from {{ best }}
    group by segment
),

aims as (
    select
        earlier.*,
        case when lists.sets = {{ top }} then lists.strength else min_strength / 8 end as strength,
        {{ "coalesce(floor(%s), baskets)" % least_in_kit("lists.count") if has_kits else "baskets" }} as kit_count
    from {{ thresholds }} as earlier
    left join lists on lists.segment = earlier.segment
)

{% if may_rise %}
-- That was a trial on common pairs, so leave room for kits of rarer ones.
select segment, strength, least(kit_count, floor(strength / 5)) as kit_count from aims
{% else %}
select segment, least(strength, min_strength) as strength, least(kit_count, min_kit_count) as kit_count from aims
{% endif %}
