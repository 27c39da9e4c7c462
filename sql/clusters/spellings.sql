-- The values of the columns that share no value with the clusters' rows, each with the clusters'
-- spelling of it, if they have one: gaps turn 1 into 1.0 in a frame, and programs write true as True.
-- One row: (attribute, value, known).
{% macro plain(text) %}case when lower({{ text }}) in ('true', 'false') then lower({{ text }}) else regexp_replace({{ text }}, '[.]0+$', '') end{% endmacro %}
with cells as (
    {% filter nest %}{% include "clusters/cells.sql" %}{% endfilter %}

),

seen as (select distinct attribute, value from cells where value is not null),

known as (
    select distinct entry.attribute, entry.value
    from (select {{ db.explode("profile") }} as entry from {{ clusters }}) as entries
)

select seen.attribute, seen.value, min(known.value) as known
from seen
left join known on known.attribute = seen.attribute
    and {{ plain("known.value") }}
        = {{ plain("seen.value") }}
where seen.attribute in (select attribute from known)
    and seen.attribute not in (select attribute from seen join known using (attribute, value))
group by seen.attribute, seen.value
