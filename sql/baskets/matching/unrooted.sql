-- The other itemsets.
select id, segment, codes from {{ wanted }} where id not in (select id from {{ rooted }})
