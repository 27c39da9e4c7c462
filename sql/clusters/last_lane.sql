select max(lane) from {{ projections }}
