select {{ db.explode("concat(antecedent, consequent)") }} as item from {{ rules }}
{% if totals is not none %}
union all
select item from {{ totals }}
{% endif %}
