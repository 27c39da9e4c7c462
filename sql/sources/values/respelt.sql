-- The values that stand for a known value of another spelling.
select * from {{ matches }} where known <> value
