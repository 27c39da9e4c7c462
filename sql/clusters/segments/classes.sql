{# Counts have a column for each class: n1, n2, ... Every sum is of whole numbers, such as
   millionths of a row, so that the order of adding does not matter. #}

{# An expression for each class, with # for its number. #}
{% macro each(classes, expression, between=", ") %}{% for class in classes %}{{ expression | replace("#", class) }}{{ between if not loop.last else "" }}{% endfor %}{% endmacro %}
{% macro lines(classes, expression, levels=2) %}{{ each(classes, expression, ",\n") | nest(levels) }}{% endmacro %}
{% macro highest(classes) %}{{ "greatest(%s)" % each(classes, "s#") if classes | length > 1 else "s%d" % classes[0] }}{% endmacro %}
{% macro x_ln_x(x) %}{{ x }} * ln(greatest({{ x }}, 1)){% endmacro %}

{# Two CTEs: how well each class explains each row, as the logarithms s1, s2, ... #}
{% macro scores(counts, cells, classes) -%}
log_chances as (
    select
        value,
        {{ lines(classes, "round(1e6 * ln((n# / 1e6 + share) / (sum(n#) over attributes / 1e6 + 1))) as s#") }}
    from {{ counts }}
    where value > 0
    window attributes as (partition by attribute)
    union all
    select value, {{ each(classes, "round(1e6 * ln(n# / 1e6 + 1))") }}
    from {{ counts }}
    where value = 0
),

scores as (
    select row_id, weight, {{ each(classes, "sum(s#) / 1e6 as s#") }}
    from {{ cells }} as cells
    join log_chances using (value)
    group by row_id, weight
)
{%- endmacro %}
