-- How many projections each attribute has.
-- One row: (attribute, projections).
select attribute, count(*) from {{ projections }} group by attribute
