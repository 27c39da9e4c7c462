{% from "sources/values/plain.sql" import with_plain %}
-- The values of the result that the data also has in another spelling, as 1.1 beside 1.10.
with mined as (
    select scope, cast(value as string) as reading
    from (
        {{ mined | nest(2) }}
    ) as listed
),

spellings as (
    select *, count(*) over (partition by scope, plain) as spellings
    from (
        {{ with_plain("mined", "scope, reading") | nest(2) }}
    ) as plain_spellings
)

select spellings.scope, spellings.reading
from spellings
semi join (
    {{ shown | nest }}
) as shown on shown.scope = spellings.scope and cast(shown.value as string) = spellings.reading
where spellings.spellings > 1
