{# A result's rows under their public names, each with the stored row that it came from. #}
select
{% for name, expression in columns.items() %}
    {{ expression }} as {{ name | identifier }},
{% endfor %}
    {% include "whole_row.sql" %} as sqlmine_row
from {{ table }} as result
