select attribute, count(*) from {{ projections }} group by attribute
