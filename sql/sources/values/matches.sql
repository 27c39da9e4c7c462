{% from "sources/values/plain.sql" import NUMBER, spellings %}
-- Each value that is seen, with the known value that it stands for, or NULL. That is the one with
-- the same text, or else the only one with the same plain spelling.
-- One row: (scope, value, known).
with seen as (
    {{ seen | nest }}
),

known as (
    {{ known | nest }}
),

texts as (
    select scope, text, reading, false as is_known from seen
{% for scope, texts in seen_apart.items() %}
    {{ "where" if loop.first else "    and" }} not (scope = {{ scope | literal }} and text in ({{ texts | map("literal") | join(", ") }}))
{% endfor %}
    union all
    select scope, text, reading, true from known
{% if known_apart is none %}
    -- These rules were saved without saying which numbers are codes, so any may be.
    where not {{ db.matches("text", "(?s:.*=)?" ~ NUMBER) }}
{% endif %}
{% for scope, texts in (known_apart or {}).items() %}
    {{ "where" if loop.first else "    and" }} not (scope = {{ scope | literal }} and text in ({{ texts | map("literal") | join(", ") }}))
{% endfor %}
),

{{ spellings("texts", "scope, text, is_known") }},

-- The plain spellings that just one known value has{{ ", and just one seen value" if one_to_one else "" }}.
unambiguous as (
    select scope, plain, max(text) filter (where is_known) as known_text
    from spellings
    group by scope, plain
    having count(*) filter (where is_known) = 1{{ " and count(*) = 2" if one_to_one else "" }}
),

respelt as (
    select scope, text, known_text from spellings join unambiguous using (scope, plain) where not is_known
)

select seen.scope, seen.value, known.value as known
from seen
left join respelt on respelt.scope = seen.scope and respelt.text = seen.text
left join known on known.scope = seen.scope and known.text = coalesce(respelt.known_text, seen.text)
