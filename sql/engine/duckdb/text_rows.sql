{% from "sources/text/header.sql" import is_renamed %}
{% from "read_csv.sql" import read_csv %}
{% set width = csv_format.names | length %}
-- The rows of {{ file | comment }} that are not blank, every field as text. Nothing is guessed, and a row
-- with too few or too many fields is marked.
with parsed as (
    select
        *,
        row_number() over () as place,
        coalesce(
        {% for at in range(width + 1) %}
            {{ db.tidy("c%d" % at) }}{{ "," if not loop.last else "" }}
        {% endfor %}
        ) as start
    from {{ read_csv(path, csv_format, gzip, longest_row) | nest }}
)

select
{% for field, at in positions.items() %}
    {{ db.tidy("c%d" % at) }} as {{ field }},
{% endfor %}
{% for field, value in constants.items() %}
    cast({{ value | literal }} as varchar) as {{ field }},
{% endfor %}
    {{ file | literal }} as sqlmine_file,
    place as sqlmine_row,
    left(start, 40) as sqlmine_start,
    case
{% if header %}
        when place = 1 then 'renamed'
{% endif %}
        when c{{ named - 1 }} is null then 'fewer'
        when trim(c{{ width }}) <> '' then 'more'
{% if header and named > 1 %}
        when trim(c0) = {{ csv_format.names[0] | literal }} and trim(c{{ named - 1 }}) = {{ csv_format.names[named - 1] | literal }} then 'header'
{% endif %}
    end as sqlmine_ragged
from parsed
{% if header %}
where case when place > 1 then start is not null else {{ is_renamed("c%d", csv_format.names, positions.values()) }} end
{% else %}
where start is not null
{% endif %}
