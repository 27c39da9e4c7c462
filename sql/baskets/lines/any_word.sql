-- Items of digits alone neither differ in letter case nor mark a missing value.
select 1 from {{ lines }} where {{ db.contains_match("line", "[^0-9\\n]") }} limit 1
