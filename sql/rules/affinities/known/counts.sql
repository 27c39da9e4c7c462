select id, segment, codes, 0 as band, count from {{ sets }} where {{ db.length("codes") }} = {{ length }}
