-- Baskets by length, in bars of equal width.
-- One row: (shortest length, baskets).
select {{ db.divide("length", width) }} * {{ width }}, cast(sum(baskets) as bigint) from {{ lengths }} group by 1 order by 1
