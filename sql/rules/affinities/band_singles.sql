select segment, {{ db.list("cast(item as int)") }} as codes, band, count from {{ band_items }}
