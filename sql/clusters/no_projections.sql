-- No two values are strongly connected, so there are no projections.
select 0 as attribute, 0 as lane, {{ db.empty_list("int") }} as members, 0 as strength where false
