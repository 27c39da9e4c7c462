{% from "macros/common.sql" import also %}
{% from "macros/rules.sql" import product_at_least %}
select segment, antecedent, consequent{{ also(columns) }}
from (
{% for table in levels %}
    select
        segment, antecedent, consequent{{ also(figures) }}
        {%- for name in mass.sums if columns or lift is not none %}, {{ name }}, antecedent_{{ name }}, consequent_{{ name }}{% endfor %}

    from {{ table }}{{ " where %s <= %d" % (db.length("antecedent"), max_antecedent) if max_antecedent else "" }}{{ " union all" if not loop.last else "" }}
{% endfor %}
) as rules
{% if columns or lift is not none %}
join (select segment, baskets{% for name in mass.extra %}, {{ name }} as total_{{ name }}{% endfor %} from {{ segments }}) as totals using (segment)
{% endif %}
{% if lift is not none %}
-- The lift is at least {{ lift }}.
where consequent_{{ mass.column }} > 0 and {{ product_at_least(
    [mass.column, "total_weight" if mass.extra else "baskets", lift.denominator],
    ["antecedent_" ~ mass.column, "consequent_" ~ mass.column, lift.numerator], mass) }}
{% endif %}
