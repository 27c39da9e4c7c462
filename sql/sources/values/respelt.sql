-- The values that stand for a known value of another spelling.
select value, known from {{ matches }} where known <> value
