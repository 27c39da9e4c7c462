-- How many regions may still admit a value.
select count(*) from {{ regions }} where not maximal
