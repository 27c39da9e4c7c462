select distinct 1 as field, item as value from {{ entries | nest(0) }} as entries
