-- A part that several of the longest sets share.
select count(*)
from {{ parts | nest(0) }} as parts
where {{ db.length("codes") }} = {{ longest - 1 }}
group by segment, codes
having count(*) > 1
limit 1
