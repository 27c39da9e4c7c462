{# Whether an item is `column=value` for one of these columns. #}
{% macro is_of(item, columns) %}{{ "(" if columns | length > 1 else "" }}{% for name in columns %}left({{ item }}, {{ name | length + 1 }}) = {{ (name ~ "=") | literal }}{{ " or " if not loop.last else "" }}{% endfor %}{{ ")" if columns | length > 1 else "" }}{% endmacro %}

{# More conditions, which the items of an ItemGroup meet. #}
{% macro in_group(item, group) %}
{%- if group.is_flag %} and {{ item }} = {{ group.name | literal }}{% endif %}
{%- if group.start is not none %} and {{ is_of(item, [group.start]) }}{% endif %}
{%- if group.others %} and not {{ is_of(item, group.others) }}{% endif %}
{%- endmacro %}
