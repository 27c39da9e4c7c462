-- A row, if any weight needs more than 64 bits.
select 1 from {{ baskets }} where weight > {{ 2 ** 63 - 1 }} limit 1
