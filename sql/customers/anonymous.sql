select count(*) from {{ baskets }} where customer is null
