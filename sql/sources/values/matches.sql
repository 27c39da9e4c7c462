{% from "macros/common.sql" import label %}
{% from "sources/values/plain.sql" import NUMBER, with_plain %}
{% macro spelt(values, other) %}
{% set text = label("value", values.type) %}
{% set type = values.reading_beside(other) %}
{% set read = "try_cast(value as %s)" % type %}
select
    scope, value, {{ text }} as text,
{% if not type %}
    {{ text }} as reading
{% elif type == "FLOAT" %}
    case when {{ read }} = value then {{ label(read, type) }} else {{ text }} end as reading
{% else %}
    coalesce({{ label(read, type) }}, {{ text }}) as reading
{% endif %}
from (
    {{ values.sql | nest }}
) as listed
where value is not null
{% endmacro %}
-- Each value that is seen, with the known value that it stands for, or NULL.
-- One row: (scope, value, known).
{% if as_they_are %}
select seen.scope, seen.value, known.value as known
from (
    {{ seen.sql | nest }}
) as seen
left join (
    {{ known.sql | nest }}
) as known on known.scope = seen.scope and known.value = seen.value
where seen.value is not null
{% else %}
-- That is the one with the same text, or else the only one with the same plain spelling.
with seen_texts as (
    {{ spelt(seen, known) | nest }}
),

known_texts as (
    {{ spelt(known, seen) | nest }}
),

{% for side in ("seen", "known") %}
{{ side }} as (
    select *{{ ", count(*) over (partition by scope, plain) = 1 as is_alone" if side == "known" or one_to_one else "" }}
    from (
        {{ with_plain(side ~ "_texts", "scope, value, text") | nest(2) }}
    ) as spellings
),

{% endfor %}
pairs as (
    select seen.scope, seen.text, known.value as known
    from seen
    join known on known.scope = seen.scope and known.plain = seen.plain
    where known.text = seen.text or (
        known.is_alone{{ " and seen.is_alone" if one_to_one else "" }}
{% if numbers_apart %}
        and not {{ db.matches("known.text", "(?s:.*=)?" ~ NUMBER) }}
{% endif %}
{% for scope, texts in (known.apart or {}).items() %}
        and not (known.scope = {{ scope | literal }} and known.text in ({{ texts | map("literal") | join(", ") }}))
{% endfor %}
    )
)

select seen.scope, seen.value, pairs.known
from seen
left join pairs on pairs.scope = seen.scope and pairs.text = seen.text
{% endif %}
