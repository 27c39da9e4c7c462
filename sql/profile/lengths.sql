-- How many baskets have each length, and how many have no more than that.
-- One row: (length, baskets, so_far).
select length, count(*) as baskets, cast(sum(count(*)) over (order by length) as bigint) as so_far
from {{ baskets }}
group by length
