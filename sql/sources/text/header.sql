{# Whether a row is not the header that was seen. Spaces, quotes and letter case mean nothing. #}
{% macro bare(text) %}lower({{ db.without("coalesce(%s, '')" % db.tidy(text), '[\\pZ\\p{Cc}\\p{Cf}"]') }}){% endmacro %}
{% macro is_renamed(cell, names, positions) %}
{% for at in positions %}{{ bare(cell % at) }} <> {{ bare(names[at] | literal) }} or {% endfor %}false
{%- endmacro %}
