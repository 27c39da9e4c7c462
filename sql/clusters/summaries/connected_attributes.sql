-- For each attribute with a connection, the rows of its self-join; the largest comes first.
-- One row: (attribute, self_join).
select attribute, cast(sum(degree * (degree + 1) / 2) as bigint) as self_join
from (
    select attribute, count(*) as degree from {{ connections }} group by attribute, other_value
) as degrees
group by attribute
order by self_join desc, attribute
