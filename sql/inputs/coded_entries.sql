{% from "inputs/macros.sql" import same_segment %}
from (
    {{ entries | nest }}
) as entries
join dictionary on entries.item {{ "is not distinct from" if entries.has_gaps else "=" }} dictionary.value{{ same_segment(entries.by, "entries", "dictionary") }}
{% if part_count > 1 %}
where {{ db.bucket(entries.keys | join(", "), part_count) }} = {{ part }}
{% endif %}
group by {{ entries.keys | join(", ") }}{{ ", segment" if entries.by else "" }}{{ ", copies" if entries.merged else "" }}
