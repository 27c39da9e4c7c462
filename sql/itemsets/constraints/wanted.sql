-- The codes of the items that the constraints name, once for each name.
-- One row: (segment, {{ lists | join(", ") }}).
with codes as (
    select distinct segment, '' as list, cast(null as int) as code from {{ dictionary }}
{% for name, matches in lists.items() if matches is not none %}
    union all
    select segment, '{{ name }}', code
    from {{ dictionary }} as dictionary
    join {{ matches }} as named on named.known = dictionary.value
    where code is not null
{% endfor %}
)

select
    segment{% for name in lists %},
    coalesce(array_agg(code) filter (where list = '{{ name }}'), {{ db.empty_list("int") }}) as {{ name }}{% endfor %}

from codes
group by segment
