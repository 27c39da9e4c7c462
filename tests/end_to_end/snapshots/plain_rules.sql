-- Written by sqlmine: association rules of up to 3 items, by the Apriori algorithm.
with
-- One row for each item of each basket, however often the source repeats it.
-- Text is compared byte for byte, whatever its column's collation.
entries as (
    select distinct order_id as basket, product collate "binary" as item
    from orders
    where order_id is not null and product is not null
),
-- The number of baskets.
totals as (
    select count(distinct basket) as baskets
    from entries
),

-- Level 1. Count: an item is frequent if it is in at least 1/10 of the baskets.
frequent_1 as (
    select item as item_1, count(*) as count
    from entries
    group by item
    having count(*) * 10 >= (select baskets from totals)
),
-- Each basket keeps only its frequent items for the next level.
kept_1 as (
    select b.basket, f.item_1
    from entries as b
    join frequent_1 as f on f.item_1 = b.item
),

-- Level 2. Join: any two frequent items are a candidate, so pair them within each basket.
found_2 as (
    select a.basket, a.item_1, b.item_1 as item_2
    from kept_1 as a
    join kept_1 as b on a.basket = b.basket and a.item_1 < b.item_1
),
-- Count: the candidates that are in enough baskets are frequent.
frequent_2 as (
    select item_1, item_2, count(*) as count
    from found_2
    group by item_1, item_2
    having count(*) * 10 >= (select baskets from totals)
),
-- Each basket keeps only its frequent itemsets for the next level.
kept_2 as (
    select b.basket, f.item_1, f.item_2
    from found_2 as b
    join frequent_2 as f on f.item_1 = b.item_1 and f.item_2 = b.item_2
),

-- Level 3. Join: two frequent itemsets that differ only in their last item make a candidate.
joined_3 as (
    select a.item_1, a.item_2, b.item_2 as item_3
    from frequent_2 as a
    join frequent_2 as b on a.item_1 = b.item_1 and a.item_2 < b.item_2
),
-- Prune: a candidate stays only if its other subset of 2 items is frequent too.
pruned_3 as (
    select c.item_1, c.item_2, c.item_3
    from joined_3 as c
    join frequent_2 as s on s.item_1 = c.item_2 and s.item_2 = c.item_3
),
-- A basket holds a candidate if it holds the two itemsets that made it.
found_3 as (
    select a.basket, c.item_1, c.item_2, c.item_3
    from kept_2 as a
    join kept_2 as b on a.basket = b.basket and a.item_1 = b.item_1 and a.item_2 < b.item_2
    join pruned_3 as c on c.item_1 = a.item_1 and c.item_2 = a.item_2 and c.item_3 = b.item_2
),
-- Count: the candidates that are in enough baskets are frequent.
frequent_3 as (
    select item_1, item_2, item_3, count(*) as count
    from found_3
    group by item_1, item_2, item_3
    having count(*) * 10 >= (select baskets from totals)
),

-- Rules: each item of a frequent itemset is the consequent in turn, and the others are the antecedent.
splits as (
    select item_1 as antecedent_1, item_2 as antecedent_2, item_3 as consequent, count from frequent_3
    union all select item_1, item_3, item_2, count from frequent_3
    union all select item_2, item_3, item_1, count from frequent_3
    union all select item_1, null, item_2, count from frequent_2
    union all select item_2, null, item_1, count from frequent_2
),
-- Both sides of a rule are frequent, so their counts are known.
rules as (
    select s.*, coalesce(a2.count, a1.count) as antecedent_count, c.count as consequent_count, t.baskets
    from splits as s
    left join frequent_2 as a2 on a2.item_1 = s.antecedent_1 and a2.item_2 = s.antecedent_2
    join frequent_1 as a1 on a1.item_1 = s.antecedent_1
    join frequent_1 as c on c.item_1 = s.consequent
    cross join totals as t
)

-- The rules with a confidence of at least 4/5, compared in whole numbers.
select antecedent_1, antecedent_2, consequent, count, antecedent_count, consequent_count, baskets,
    cast(count as double) / baskets as support,
    cast(count as double) / antecedent_count as confidence,
    cast(count as double) * baskets / (cast(antecedent_count as double) * consequent_count) as lift
from rules as r
where count * 5 >= antecedent_count * 4
order by confidence desc, lift desc, count desc, antecedent_1, antecedent_2 nulls first, consequent
