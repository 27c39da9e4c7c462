{% from "macros/common.sql" import also, same_segment %}
from (
    {{ entries | nest }}
) as entries
{% if entries.by %}
join (select distinct segment{{ also(entries.by) }} from {{ dictionary }}) as segments on true{{ same_segment(entries.by, "entries", "segments") }}
left join dictionary on dictionary.segment = segments.segment and dictionary.value = entries.item
{% else %}
join dictionary on entries.item {{ "is not distinct from" if entries.has_gaps else "=" }} dictionary.value
{% endif %}
{% if span %}
where {{ entries.keys[0] }} between {{ span[0] }} and {{ span[1] }}
{% elif part_count > 1 %}
where {{ db.bucket(entries.keys | join(", "), part_count) }} = {{ part }}
{% endif %}
group by {{ entries.keys | join(", ") }}{{ ", segments.segment" if entries.by else "" }}{{ ", copies" if entries.merged else "" }}
