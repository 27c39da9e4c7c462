{% from "sources/text/header.sql" import kept_rows %}
{% from "read_csv.sql" import read_csv %}
{% set width = csv_format.names | length %}
-- The rows of {{ file | comment }} that are not blank, every field as text. Nothing is guessed, and a row
-- with too few or too many fields is marked.
with parsed as (
    select
{% for field, at in positions.items() %}
        nullif({{ "without_na" if csv_format.quotes_text else "cells" }}.c{{ at }}, '') as {{ field }}, -- {{ csv_format.names[at] | comment }}
{% endfor %}
        row_number() over () as place,
        -- The first cell that is not blank.
        coalesce(unpack(case when regexp_matches(columns(cells.*), '[^ \t\r\xa0\x{202f}\x{feff}]') then columns(cells.*) end)) as start,
        case
            when cells.c{{ named - 1 }} is null then 'fewer'
            when trim(cells.c{{ width }}) <> '' then 'more'
{% if header and named > 1 %}
            when trim(cells.c0) = {{ csv_format.names[0] | literal }} and trim(cells.c{{ named - 1 }}) = {{ csv_format.names[named - 1] | literal }} then 'header'
{% endif %}
        end as ragged
    from {{ read_csv(path, csv_format, compression, longest_row) | nest }} as cells
{% if csv_format.quotes_text %}
    -- This file quotes all its text, so NA without quotes is a missing value.
    positional join {{ read_csv(path, csv_format, compression, longest_row, null="'NA'") | nest }} as without_na
{% endif %}
)

select
{% for field in positions %}
    {{ field }},
{% endfor %}
{% for field, value in constants.items() %}
    cast({{ value | literal }} as varchar) as {{ field }},
{% endfor %}
    {{ file | literal }} as sqlmine_file,
    place as sqlmine_row,
    left(start, 40) as sqlmine_start,
    {{ "if(place = 1, 'renamed', ragged)" if header else "ragged" }} as sqlmine_ragged
from parsed
{{ kept_rows(1 if header else none, positions | list, bare_header, "nfc_normalize(%s)") }}
