select segment, {{ db.list("item") }} as codes, band, count from {{ items }}
