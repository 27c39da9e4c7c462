{% from "baskets/coded_entries.sql" import known_entries, segment_of %}
{% from "macros/common.sql" import also %}
select {{ segment_of(entries) }}{{ also(entries.keys, "entries") }}, dictionary.code{{ also(entries.mass.extra, "entries") }}
from {{ known_entries(entries, segments, dictionary) }}
