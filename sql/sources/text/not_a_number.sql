{% set is_number = "coalesce(abs(try_cast(%s as double)) < 1e18, false)" % field %}
-- A value that is not a number of a usable size.
select {{ ('The column "%s" holds "' % column) | literal }} || odd
    || '", which is not a plain number such as 1234.5; write its numbers that way, or empty that cell.' as problem
from (
    select cast(min({{ field }}) filter (where not {{ is_number }}) as string) as odd, count(*) filter (where {{ is_number }}) as numbers
    from {{ rows | nest }} as source
) as counted
where odd is not null{{ " and numbers > 0" if amid_numbers else "" }}
