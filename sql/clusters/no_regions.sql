-- No regions.
select {{ db.empty_list("int") }} as members where false
