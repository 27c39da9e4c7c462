{% from "sources/text/header.sql" import kept_rows %}
{% set width = csv_format.names | length %}
-- The rows of {{ file | comment }} that are not blank, every field as text. Nothing is guessed, and a row
-- with too few or too many fields is marked.
with split as (
{% with name = file, separator = csv_format.separator, skipped = csv_format.skip, may_span_lines = true %}
    {%+ filter nest %}{% include "text_fields.sql" %}{% endfilter %}

{% endwith %}
),

parsed as (
    select
{% for field, at in positions.items() %}
        get(fields, {{ at }}) as {{ field }}, -- {{ csv_format.names[at] | comment }}
{% endfor %}
        place, fields, get(array_compact(fields), 0) as start
    from (select place, transform(fields, field -> {{ db.tidy("field") }}) as fields from split) as tidied
)

select
{% for field in positions %}
    {{ field }},
{% endfor %}
{% for field, value in constants.items() %}
    cast({{ value | literal }} as string) as {{ field }},
{% endfor %}
    {{ file | literal }} as sqlmine_file,
    place as sqlmine_row,
    left(start, 40) as sqlmine_start,
    case
{% if header %}
        when place = {{ csv_format.skip }} then 'renamed'
{% endif %}
        when array_size(fields) < {{ named }} then 'fewer'
        when array_size(array_compact(slice(fields, {{ width + 1 }}, array_size(fields)))) > 0 then 'more'
{% if header and named > 1 %}
        when fields[0] = {{ csv_format.names[0] | literal }} and fields[{{ named - 1 }}] = {{ csv_format.names[named - 1] | literal }} then 'header'
{% endif %}
    end as sqlmine_ragged
from parsed
{{ kept_rows(csv_format.skip if header else none, positions | list, bare_header) }}
