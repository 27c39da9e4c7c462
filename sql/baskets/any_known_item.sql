select exists (select 1 from {{ baskets }} where {{ db.length("items") }} > 0) or not exists (select 1 from {{ dictionary }})
