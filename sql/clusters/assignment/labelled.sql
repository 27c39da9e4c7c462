-- The rows with their clusters.
select source.*, labels.cluster
from {{ rows }} as source
left join {{ labels }} as labels on labels.row_id = source.row_id
