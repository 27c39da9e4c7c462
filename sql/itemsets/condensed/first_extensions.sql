-- Every frequent item extends the itemset without items.
-- One row: (generator, item, count, is_generator).
select parent as generator, cast(item as int) as item, count, count < bound as is_generator from {{ items }}
