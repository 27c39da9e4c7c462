{% from "sources/values/plain.sql" import spellings %}
-- The values that the data also has in another spelling, as 1.1 beside 1.10.
with mined as (
    select scope, cast(value as string) as reading
    from {{ mined | nest }} as listed
),

{{ spellings("mined", "scope, reading") }}

select scope, reading
from (select scope, reading, count(*) over (partition by scope, plain) as spellings from spellings) as counted
{% if shown is not none %}
semi join (select scope, cast(value as string) as reading from {{ shown | nest(0) }} as listed) as shown using (scope, reading)
{% endif %}
where spellings > 1
{% if shown is none %}
limit 1
{% endif %}
