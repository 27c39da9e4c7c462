-- Each item that was counted, as an itemset. Among the listed items alone, a link looks like basket size.
select segment, {{ db.list("code") }} as codes from {{ dictionary }}
