-- No regions.
select {{ db.empty_list("int") }} as members, true as maximal where false
