{% from "macros/itemsets.sql" import shared %}
-- The significant sets that are far enough from what was expected to matter.
-- One row: (segment, codes, count, expected, strength, adjusted_p{{ ", is_kit" if level > 2 else "" }}).
with passing as (
    select tested.segment, codes, count, expected, strength, exp(ln(tests) - evidence) as adjusted_p{{ ", is_kit" if level > 2 else "" }}
    from {{ tested }} as tested
{% if judge.wanted is not none %}
    join {{ judge.wanted }} as wanted on wanted.segment = tested.segment
{% endif %}
{% if judge.echoes is not none %}
    anti join {{ judge.echoes }} as echoes on echoes.segment = tested.segment and array_contains(tested.codes, echoes.item)
{% endif %}
{% if request.apart %}
    where expected >= count * cast({{ request.min_ratio | literal }} as double)
{% else %}
    where count >= expected * {{ request.min_ratio | literal }}
{% endif %}
{% if judge.constraints.include %}
        and {{ shared("included", "codes") }} = {{ judge.constraints.include.texts | length }}
{% endif %}
{% if judge.constraints.exclude %}
        and {{ shared("codes", "excluded") }} = 0
{% endif %}
){% if judge.categories is not none %},

members as (
    select members.*, categories.category
    from (select segment, codes, {{ db.explode("codes") }} as item from passing) as members
    join {{ judge.categories }} as categories on categories.segment = members.segment and categories.item = members.item
),

in_one_category as (
    select segment, codes from members group by segment, codes, category having count(*) = {{ level }}
){% if request.across %},

all_known as (
    select segment, codes from members group by segment, codes having count(distinct item) = {{ level }}
){% endif %}{% endif %}


select * from passing
{% if request.across %}
semi join all_known using (segment, codes)
anti join in_one_category using (segment, codes)
{% elif request.within %}
semi join in_one_category using (segment, codes)
{% endif %}
