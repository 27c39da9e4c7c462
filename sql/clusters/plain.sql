{# A value less the differences between programs: 1.0 for 1, 2.50 for 2.5, True for true. #}
{% macro plain(text) -%}
case
    when lower({{ text }}) in ('true', 'false') then lower({{ text }})
    when {{ db.matches(text, "[+-]?[0-9]+[.][0-9]*") }} then regexp_replace({{ text }}, '[.]?0*$', '')
    else {{ text }}
end
{%- endmacro %}
