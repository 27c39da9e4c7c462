select 1 from {{ segments }} where lost_an_item limit 1
