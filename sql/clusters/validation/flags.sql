{% from "macros/common.sql" import also %}
{# Candidates go in blocks of 63, a bit each, which fits a signed integer. #}
{% macro block() %}{{ db.divide("candidate", 63) }}{% endmacro %}
{% macro flag() %}cast({{ db.bit("candidate % 63") }} as bigint){% endmacro %}

{# The matches of some clusters only. #}
{% macro matches_of(matches, clusters, carried) -%}
select matches.row_id{{ also(carried, "matches") }}, matches.block, matches.flags & wanted.flags as flags
from {{ matches }} as matches
join (
    select {{ block() }} as block, bit_or({{ flag() }}) as flags from {{ clusters }} group by 1
) as wanted on wanted.block = matches.block
where matches.flags & wanted.flags <> 0
{%- endmacro %}
