{% from "macros/common.sql" import also %}
{% from "macros/rules.sql" import join_segment %}
select segments.segment{{ also(entries.keys, "entries") }}, dictionary.code{{ also(entries.mass.extra, "entries") }}
from {{ entries.rows | nest(0) }} as entries
{{ join_segment(segments, entries.by, "entries") }}
left join {{ dictionary }} as dictionary
    on dictionary.segment = segments.segment and dictionary.value = entries.item
