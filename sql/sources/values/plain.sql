{# The plain spelling of a value is its text, less the differences between programs. #}
{% import "times.sql" as times %}
{% from "sources/bins_amount.sql" import moment %}

{# A leading zero or an exponent marks a code, so neither 007 nor 12E3 is a number. #}
{% set NUMBER = "-?(0|[1-9][0-9]*)([.][0-9]*)?" %}
{% set DECIMAL = "-?(0|[1-9][0-9]*)[.][0-9]*" %}
{% set TIME = "[0-9]{4}[-/][0-9]{1,2}[-/][0-9]{1,2}([ T][0-9]{1,2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?(Z| UTC|[+-][0-9]{2}(:?[0-9]{2})?)?)?" %}

{% macro tail(text) %}regexp_extract({{ text }}, '[^=]*$', 0){% endmacro %}

{# True at least for the texts that differ from their plain spelling. #}
{% macro may_not_be_plain(text) -%}
{{ db.contains_match(text, "(?i)(^|=)(-?[0-9]+[-./]|true$|false$)") }}
    or {{ tail(text) }} <> {{ db.tidy(tail(text)) }}
{%- endmacro %}

{# Three CTEs. `spellings` has the `columns` of `table`, and the plain spelling of its column `reading`. #}
{% macro spellings(table, columns) -%}
-- Of column=value, only the value is respelt.
halves as (
    select
        {{ columns }},
        regexp_extract(reading, '(?s)^.*=', 0) as head,
        coalesce({{ db.tidy(tail("reading")) }}, '') as tail
    from {{ table }}
),

times as (
    select {{ columns }}, head, tail, replace(regexp_replace(tail, '[.][0-9]+| UTC', ''), '/', '-') as seconds
    from halves
),

-- The plain spelling has no spaces around it. True is true, 2.50 is 2.5, and a time is in UTC.
spellings as (
    select
        {{ columns }},
        head || case
            when lower(tail) in ('true', 'false') then lower(tail)
            when {{ db.matches("tail", DECIMAL) }} then regexp_replace(tail, '[.]?0*$', '')
            when {{ db.matches("tail", TIME) }}
                then coalesce(
                    {{ times.moment_text(moment("seconds")) }}
                        || regexp_replace(regexp_extract(tail, '[.][0-9]+', 0), '[.]?0*$', ''),
                    tail
                )
            else tail
        end as plain
    from times
)
{%- endmacro %}
