-- The highest lane, which says how many rounds the intersection join takes.
select max(lane) from {{ projections }}
