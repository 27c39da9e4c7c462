-- The baskets far longer than the rest. One of n items holds 2^n itemsets.
-- One row: as in the basket lengths.
select * from {{ baskets }} where length > {{ giant_length }}
