{% set TRUE = ["true", "t", "yes", "y", "x", "on", "checked", "✓", "✔", "☑", "ja", "j", "wahr", "oui", "vrai", "si", "sí", "sì"] %}
{% set FALSE = ["false", "f", "no", "n", "off", "unchecked", "☐", "nein", "falsch", "non", "faux", "", "?", "-", ".", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"] %}

{% macro is_among(text, words) %}lower(trim({{ text }})) in ({{ words | map("literal") | join(", ") }}){% endmacro %}

{# With a decimal point or a decimal comma. #}
{% macro number(text) %}nullif(try_cast(replace({{ text }}, ',', '.') as double), cast('nan' as double)){% endmacro %}

{# 0, 1 or a word, but no larger quantity. #}
{% macro is_yes_or_no(text) %}coalesce({{ number(text) }} in (0, 1), {{ is_among(text, TRUE + FALSE) }}){% endmacro %}

{# A list of (name, value), for columns by their aliases. #}
{% macro named_cells(columns) %}
{% set cells %}
{% for alias, name in columns.items() %}

    {{ db.record({"name": name | literal, "value": "cast(%s as string)" % alias}) }}{{ "," if not loop.last else "\n" }}
{%- endfor %}
{% endset %}
{{ db.list(cells) }}
{%- endmacro %}
