{% from "inputs/macros.sql" import flag_text %}
{% set cells %}
{% for alias in aliases %}

            min({{ alias }}) filter (where {{ alias }} <> '' and {{ flag_text(alias) }} is null) as {{ alias }}{{ "," if not loop.last else "" }}
{%- endfor %}
{% endset %}
-- For each column of text, a value that is neither true, false nor a number.
select *
from (
    select {{ cells }}
    from (
        {{ rows | nest(2) }}
    ) as source
) as odd_values
