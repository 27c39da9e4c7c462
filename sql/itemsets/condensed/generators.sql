-- Only generators grow further: the itemsets that are rarer than each of their subsets.
select * from {{ frequent }} where count < bound
