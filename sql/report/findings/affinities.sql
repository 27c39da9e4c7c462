{# The result keeps each segment's order of strength, but not the strength itself. #}
select segment, items as codes, -place - adjusted_p as strength, sqlmine_number as id from {{ rows | nest(0) }} as findings
