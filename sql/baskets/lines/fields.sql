{# The fields of `line` from the first that counts. Runs of spaces divide as one space does. #}
{% macro fields(sep, skip_fields) %}
{% set all = db.split("line", "chr(10)") %}
{% set all = db.filter(all, "field", "field <> ''") if sep == " " else all %}
{{ db.after(all, skip_fields) if skip_fields else all }}
{%- endmacro %}
