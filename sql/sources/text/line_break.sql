{% set text = "concat_ws(',', %s)" % fields | join(", ") %}
select left({{ text }}, 40) from {{ rows }} where contains({{ text }}, chr(10)) order by 1 limit 1
