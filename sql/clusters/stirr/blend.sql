-- The new weights with a part of the old, or two attributes would swap theirs for ever.
-- One row: (value, attribute, w1, w2, ...).
with fresh as (
    {%+ filter nest %}{% include "clusters/stirr/weights.sql" %}{% endfilter %}

)

select
    value,
    fresh.attribute,
{% for w in basins | map(attribute="name") %}
    fresh.{{ w }} + old.{{ w }} / 4 as {{ w }}{{ "," if not loop.last else "" }}
{% endfor %}
from fresh
join {{ before }} as old using (value)
