{# One column, as a file format needs it. #}
{% if how == "finite" %}
case when abs({{ column }}) < cast('inf' as double) then {{ column }} end
{% elif how == "json" %}
{{ db.to_json(column) }}
{% elif how == "text" %}
cast({{ column }} as string)
{% elif how == "texts" %}
{{ db.transform(column, "x", "cast(x as string)") }}
{% elif how == "inert" %}
{% set text = "cast(%s as string)" % column %}
case
    when {{ db.matches(text, formula) }} and not {{ db.matches(text, number) }} then {{ "'" | literal }} || {{ text }}
    else {{ text }}
end
{% endif %}
