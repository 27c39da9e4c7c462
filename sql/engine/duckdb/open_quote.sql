{% from "read_csv.sql" import read_csv %}
{% macro cells(strict) %}
select count(*) filter (where c0 <> ''){% for at in range(named, csv_format.names | length + 1) %} + count(*) filter (where c{{ at }} <> ''){% endfor %}

from {{ read_csv(path, csv_format, compression, longest_row, strict) }}
{%- endmacro %}
-- A quote that is never closed. The strict reader drops that field and all the rest without a
-- word, and the lenient one keeps them as one cell.
select {{ ("%s has a quote that is never closed; close every quote." % file) | literal }} as problem
where (
    {{ cells(true) | nest }}
) < (
    {{ cells(false) | nest }}
)
