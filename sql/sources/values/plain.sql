{# The plain spelling of a value: its text, less the differences between programs. 1.0 is 1, 2.50 is
   2.5, 1e3 is 1000, True is true, and a date is its midnight in UTC. A leading zero marks a code, so
   007 is not 7. Of column=value, only the value is respelt. #}
{% import "times.sql" as times %}
{% from "sources/bins_amount.sql" import moment %}

{% set PARTS = "^([+-]?)([0-9]*)[.]?([0-9]*)(?:[eE]([+-]?[0-9]+))?$" %}
{% set NUMBER = "[+-]?((0|[1-9][0-9]*)([.][0-9]*)?|[.][0-9]+)([eE][+-]?[0-9]{1,3})?" %}
{% set TIME = "[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}([ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?(Z| UTC|[+-][0-9]{2}(:?[0-9]{2})?)?)?" %}
{% set WORD = "(?i:true|false|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})" %}

{# Whether other spellings of this text exist. #}
{% macro has_variants(text) %}{{ db.matches(text, "(?s:.*=)?(%s|%s|%s)" % (NUMBER, TIME, WORD)) }}{% endmacro %}

{% macro part(pattern, group) %}regexp_extract(tail, {{ pattern | literal }}, {{ group }}){% endmacro %}

{# The rows of a table that has the column `reading`, with its plain spelling as `plain`. #}
{% macro with_plain(table, columns) -%}
{% set is_plain = "(%s or not %s)" % (db.matches("reading", "[1-9][0-9]*"), has_variants("reading")) %}
select {{ columns }}, reading as plain
from {{ table }}
where {{ is_plain }}
union all
select
    {{ columns }},
    head || case
        when {{ db.matches("tail", WORD) }} then lower(tail)
        when {{ db.matches("tail", TIME) }} then coalesce({{ times.moment_text(moment("seconds")) }} || regexp_replace({{ part("[.][0-9]+", 0) }}, '[.]?0*$', ''), tail)
        when number = '' then '0'
        else if(left(tail, 1) = '-', '-', '') || if(left(number, 1) = '.', '0', '') || number
    end
from (
    select
        *,
        regexp_replace(regexp_replace(
            left(repeat('0', -point) || digits || repeat('0', point), greatest(point, 0)) || '.'
                || substr(repeat('0', -point) || digits, greatest(point, 0) + 1),
            '[.]?0*$', ''), '^0+', '') as number
    from (
        select
            *,
            {{ part(PARTS, 2) }} || {{ part(PARTS, 3) }} as digits,
            length({{ part(PARTS, 2) }}) + coalesce(try_cast({{ part(PARTS, 4) }} as int), 0) as point,
            replace(regexp_replace(tail, '[.][0-9]+| UTC', ''), '/', '-') as seconds
        from (
            select *, regexp_extract(reading, '(?s)^.*=', 0) as head, regexp_extract(reading, '[^=]*$', 0) as tail
            from {{ table }}
            where not {{ is_plain }}
        ) as halves
    ) as parts
) as numbers
{%- endmacro %}
