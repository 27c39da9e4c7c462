-- Without a capital letter, no two items differ only in letter case.
select 1 from {{ lines }} where line <> lower(line) limit 1
