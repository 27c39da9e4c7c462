{% from "macros/common.sql" import may_reach %}
-- Whether an item that may be frequent has no code, and whether a rare item has one.
select
    coalesce(bool_or(code is null and value is not null and {{ may_reach(mass) }}), false),
    coalesce(bool_or(code > last_code), false)
from {{ dictionary }} as dictionary
join {{ segments }} as segments on segments.segment = dictionary.segment
