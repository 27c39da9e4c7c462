{% from "sources/bins_amount.sql" import amount, edge_at %}
{% set value = amount(column, bins.type, bins.in_utc, bins.layout) %}
case
{% for edge in bins.edges %}
    when {{ value }} < {{ edge_at(edge, bins.type, bins.in_utc) }} then {{ bins.labels[loop.index0] | literal }}
{% endfor %}
    when {{ value }} is not null then {{ bins.labels[-1] | literal }}
end
