-- The counts of the most frequent itemsets of two or more items.
-- One row: (count).
select count
from (
    {{ chosen | nest }}
) as chosen
where length > 1
order by count desc
limit {{ top }}
