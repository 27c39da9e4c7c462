{% from "macros/common.sql" import also %}
select totals.*{{ also(by, "segments") }} from {{ totals }} as totals join {{ segments }} as segments on segments.segment = totals.segment
