-- How each column's values meet those of the clusters.
-- One row: (attribute, values that are known, one that is known under another spelling).
select attribute, count(known), min(value) filter (where known <> value)
from {{ spellings }}
group by attribute
order by attribute
