{# Lists that are written as text. `written` has the patterns of written_lists.py. #}

{% macro is_list(text, written) %}{{ db.matches(text, written.looks) }}{% endmacro %}

{# What is between the brackets, with a comma after the last element too. #}
{% macro elements(text, written) %}regexp_extract({{ text }}, {{ written.inside | literal }}, 1) || ','{% endmacro %}

{# Python's escapes are respelt as JSON's, which the engine reads. #}
{% macro unquoted(element) %}
{% set inner = "substr(%s, 2, length(%s) - 2)" % (element, element) %}
case
    when left({{ element }}, 1) not in ({{ "'" | literal }}, '"') then case when {{ element }} not in ('None', 'NULL', 'null', 'nan', 'NaN', '<NA>') then {{ element }} end
    when not contains({{ element }}, chr(92)) then {{ inner }}
    else {{ db.json_text("replace(replace(replace(replace(replace(%s, %s, %s), %s, '\"'), '\"', %s), %s, %s), %s, %s)" % (
        inner, "\\\\" | literal, "\\u005c" | literal, '\\"' | literal, '\\"' | literal, "\\'" | literal, "'" | literal, "\\x" | literal, "\\u00" | literal)) }}
end
{%- endmacro %}
