{# db.tidy, less the work on the usual value, which is plain ASCII with no space at its ends. #}
{% macro tidy(text) %}
case
    when regexp_full_match({{ text }}, '[!-~]([ -~]*[!-~])?') then {{ text }}
    else {{ db.tidy(text) }}
end
{%- endmacro %}
