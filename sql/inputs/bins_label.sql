{% from "inputs/bins_amount.sql" import amount %}
case
{% for edge in bins.edges %}
    when {{ amount(column, bins.type) }} < cast({{ edge | literal }} as {{ bins.type }}) then {{ bins.labels[loop.index0] | literal }}
{% endfor %}
    when {{ amount(column, bins.type) }} is not null then {{ bins.labels[-1] | literal }}
end
