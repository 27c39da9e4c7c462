{% from "read_csv.sql" import read_regular_csv %}
-- The rows of {{ file | comment }}, every field as text. Nothing is guessed, and a row with too few or
-- too many fields is an error.
select
{% for field, at in positions.items() %}
    c{{ at }} as {{ field }}, -- {{ csv_format.names[at] | comment }}
{% endfor %}
{% for field, value in constants.items() %}
    cast({{ value | literal }} as varchar) as {{ field }},
{% endfor %}
{% if start == "sqlmine_start" %}
    c0 as sqlmine_start,
{% endif %}
    {{ number }} as sqlmine_file
from {{ read_regular_csv(path, csv_format, compression, longest_row, header) }}
