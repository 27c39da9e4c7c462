{# "a.x, a.y" #}
{% macro of(table, columns) %}{% for column in columns %}{{ table }}.{{ column }}{{ ", " if not loop.last else "" }}{% endfor %}{% endmacro %}

{# "a.x = b.x and a.y = b.y"; `others` are the right table's columns, where they have other names. #}
{% macro equal(left, right, columns, others=none) %}{% for column in columns %}{{ left }}.{{ column }} = {{ right }}.{{ (others or columns)[loop.index0] }}{{ " and " if not loop.last else "" }}{% endfor %}{% endmacro %}

{# "x, y as z": values under names, with NULL for the names that are left over. #}
{% macro named(values, names) %}{% for name in names %}{% set value = values[loop.index0] | default("null") %}{{ value }}{{ " as " ~ name if value != name else "" }}{{ ", " if not loop.last else "" }}{% endfor %}{% endmacro %}

{# top / bottom >= fraction, without a division. `wide` is a type for products that may outgrow 64 bits. #}
{% macro at_least(top, bottom, fraction, wide) %}
{% set type = wide if top | length > 1 or fraction.denominator > 10 ** 6 else none %}
{{ product(top, fraction.denominator, type) }} >= {{ product(bottom, fraction.numerator, type) }}
{%- endmacro %}

{% macro product(counts, factor, type) %}{{ (["cast(%s as %s)" % (counts[0], type) if type else counts[0]] + counts[1:] + [factor] * (factor != 1)) | join(" * ") }}{% endmacro %}

{# Makes an inner join of a full one, in a way that the planner does not see through. #}
{% macro only_matches(dialect, columns) %}{% if dialect.join == "full join" %}

    where num_nulls({{ columns | join(", ") }}) = 0{% endif %}{% endmacro %}
