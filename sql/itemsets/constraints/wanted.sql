{% from "macros/items.sql" import in_group %}
-- The codes of the items that the constraints name, once for each name.
-- One row: (segment, {{ lists | join(", ") }}).
with codes as (
    select distinct segment, '' as list, cast(null as int) as code from {{ dictionary }}
{% for name, named in matches.items() %}
    union all
    select segment, '{{ name }}', code
    from {{ dictionary }} as dictionary
    join {{ named }} as named on named.known = dictionary.value
    where code is not null
{% endfor %}
{% for name, choice in lists.items() %}
{% for group in choice.groups %}
    union all
    select segment, '{{ name }}', code from {{ dictionary }} where code is not null{{ in_group("value", group) }}
{% endfor %}
{% endfor %}
)

select
    segment{% for name in lists %},
    coalesce(array_agg(code) filter (where list = '{{ name }}'), {{ db.empty_list("int") }}) as {{ name }}{% endfor %}

from codes
group by segment
