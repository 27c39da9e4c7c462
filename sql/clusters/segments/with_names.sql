-- The kinds of rows, with the names of their segments.
select members.row_id, segments.segment, members.probability
from {{ members }} as members
join {{ segments }} as segments on segments.cluster = members.class
