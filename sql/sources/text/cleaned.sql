{% from "macros/common.sql" import also, literals %}
{% macro tidy(text, needs) %}
{% set composed = db.composed(text) if needs.composing else text %}
{{ db.trimmed(composed) if needs.trimming else composed }}
{%- endmacro %}
{% macro known(text, needs, at) %}
case
{% if needs.markers %}
    when {{ text }} in ({{ literals(needs.markers) }}) then null
{% endif %}
{% for among, markers in usual.items() if survey %}
    when {{ text }} in ({{ literals(markers) }}) and sqlmine_among_{{ at }} = '{{ among }}' then null
{% endfor %}
    else {{ text }}
end
{%- endmacro %}
{% macro each(field, expression) %}{{ db.transform(field.column, "x", expression) if field.is_list else expression }}{% endmacro %}
-- The rows with their text cleaned. A blank, or a mark for a missing value, is NULL.
select
{% for field, needs in fields %}
{% set text = "x" if field.is_list else field.column %}
    {{ (each(field, known(text, needs, loop.index)) ~ " as " if needs.markers or survey else "") | nest }}{{ " " if needs.markers or survey else "" }}{{ field.column }}{{ "," if not loop.last else also(others) }}
{% endfor %}
from (
    select
{% for field, needs in fields %}
{% set text = "x" if field.is_list else field.column %}
        {{ each(field, tidy(text, needs)) ~ " as " if needs.trimming or needs.composing else "" }}{{ field.column }}{{ "," if not loop.last else also(others) }}
{% endfor %}
    from {{ staged }}
) as tidied
{% if survey %}
cross join (
    select {% for _ in fields %}max(among) filter (where field = {{ loop.index }}) as sqlmine_among_{{ loop.index }}{{ ", " if not loop.last else "" }}{% endfor %}

    from {{ survey }}
) as survey
{% endif %}
