-- The columns of a table do not compete for room in a row, so size couples no values.
-- One row: (segment, band, baskets, largest, coupling).
select segment, 0 as band, baskets, {{ longest }} as largest, 0e0 as coupling
from {{ segments }}
