-- Written by sqlmine for
--     apriori(Baskets.from_rows('orders', 'order_id', 'product'), min_support=0.1)
--     .rules(min_confidence=0.8)
--
-- Source: orders
--
-- Each statement stores one SELECT, and the last gives the result. The phases are:
--     Encode        Number the items, and turn each basket into a list of those codes.
--     Count         Count the baskets of each candidate, and keep the frequent ones.
--     Join          Make candidates from frequent itemsets that differ only in their last item.
--     Prune         Drop the candidates that have a subset which is not frequent.
--     Decode        Turn the codes of the itemsets back into items.
--     Consequents   Move one more item to the consequent, and keep the rules that are confident.
--     Measures      Work out each rule's confidence, lift and other measures.
--     Check         Fail if the data or the session is not what the steps were written for.
--     Result        The rows of the result, sorted the same way on every run.


-- ==== Encode ====

create or replace temp table sqlmine_item_rows as
-- First scan: the rows of each item, which are at least as many as the baskets that hold it.
-- One row: (value, rows).
select item as value, count(*) as rows
from (
    select key_1, item
    from (
        select
            "order_id" as key_1,
            "product" collate "binary" as item
        from "orders"
    ) as source
    where key_1 is not null and item is not null
) as entries
group by all;

create or replace temp table sqlmine_dictionary as
-- A code for each item that has enough rows to be frequent: 1 for the commonest, and so on.
-- Its mark is a checksum, which both scans add up to notice a source that changes between them.
-- One row: (segment, value, rows, mark, code).
with items as (
    select
        thresholds.segment, value, rows,
        case when value is null then 0 else cast(hash(value) % 30000 as smallint) + 1 end as mark,
        value is not null and rows >= min_count as may_be_frequent
    from sqlmine_item_rows as items
    cross join (
        select 1 as segment, 1 as min_count
    ) as thresholds
)

select
    segment, value, rows, mark,
    cast(row_number() over (partition by segment order by rows desc, value) as int) as code
from items
where may_be_frequent
union all
select segment, value, rows, mark, null from items where may_be_frequent is not true;

create or replace temp table sqlmine_grouped as
-- Second scan: with so few items a basket is a bit mask, and equal baskets are taken together.
-- One row: (segment, items, marks, copies).
with dictionary as (
    select
        segment, value, mark,
        case when code between 1 and 14 then (1::ubigint << (code - 1)::ubigint) else cast(0 as ubigint) end as mask_0
    from sqlmine_dictionary
),

masks as (
    select
        1 as segment,
        coalesce(bit_or(mask_0), cast(0 as ubigint)) as mask_0,
        cast(sum(mark) as bigint) as marks
    from (
        select key_1, item
        from (
            select
                "order_id" as key_1,
                "product" collate "binary" as item
            from "orders"
        ) as source
        where key_1 is not null and item is not null
    ) as entries
    join dictionary on entries.item = dictionary.value
    group by key_1
)

select
    segment,
    cast(list_transform(list_filter(if(mask_0 = 0, [], range(14)::ubigint[]), lambda i: (mask_0 >> i) & 1 = 1), lambda i: i + 1) as usmallint[]) as items,
    sum(marks) as marks,
    count(*) as copies
from masks
group by segment, mask_0;

create or replace temp table sqlmine_segments as
-- The baskets of each segment, and the least that a frequent itemset needs. Unless they are
-- split by a column, all baskets are segment 1. Items after last_code are too rare.
-- One row: (segment, baskets, min_count, last_code, changed).
with totals as (
    select
        segment, cast(sum(copies) as bigint) as baskets,
        sum(marks) as marks
    from sqlmine_grouped
    group by segment
),

thresholds as (
    select
        *,
        cast(greatest(1, (cast(baskets as hugeint) + 9) // 10) as bigint) as min_count
    from totals
)

select
    items.segment, baskets, min_count,
    coalesce(max(code) filter (where rows >= min_count), 0) as last_code,
    sum(cast(rows as hugeint) * mark) is distinct from max(marks) as changed
from sqlmine_dictionary as items
left join thresholds on thresholds.segment = items.segment
group by all;

drop table if exists temp.main.sqlmine_check_1;
create or replace temp table sqlmine_check_1 as
-- Stop at the first problem, if there is one.
select cast(error(problem) as string) as problem
from (
    -- The checksums of two scans of the source must agree.
    select concat(
        'The source changed between two scans, so its counts would not agree; copy it into a ',
        'table first, or wait until it is no longer being written.'
    ) as problem
    from sqlmine_segments
    where changed
    limit 1
) as problems;


-- ==== Count, level 1 ====

create or replace temp table sqlmine_frequent_1 as
-- The frequent items. Every level has these columns: an itemset is its `parent` and one more `item`;
-- `others` are its other subsets one item shorter, and `bound` is the least count among them all.
-- One row: (id, segment, parent, item, others, codes, parent_count, bound, count).
select
    row_number() over () as id,
    counted.segment,
    cast(counted.segment as bigint) as parent,
    counted.item,
    cast([] as bigint[]) as others,
    [cast(counted.item as int)] as codes,
    thresholds.baskets as parent_count,
    thresholds.baskets as bound,
    counted.count
from (
    -- The baskets of each item.
    select segment, item, cast(sum(copies) as bigint) as count
    from (select segment, unnest(items) as item, copies from sqlmine_grouped) as entries
    group by segment, item
) as counted
join sqlmine_segments as thresholds on thresholds.segment = counted.segment
where counted.count >= thresholds.min_count;


-- ==== Count, level 2 ====

create or replace temp table sqlmine_count_pairs_2 as
-- Any two frequent items are a candidate, so there is nothing to join or to prune: every pair in
-- every basket goes to its own counter.
-- One row: (segment, a, b, count).
select thresholds.segment, counted.a, counted.b, counted.count
from (
    with firsts as (
        select unnest(items) as a, items, copies
        from sqlmine_grouped as baskets
        where len(items) > 1
    ),
    
    pairs as (
        select a, unnest(items) as b, copies from firsts
    )
    
    select a, b, cast(sum(copies) as bigint) as count
    from pairs
    where a > b
    group by all
) as counted
cross join sqlmine_segments as thresholds
where counted.count >= thresholds.min_count;

create or replace temp table sqlmine_frequent_2 as
-- The frequent pairs, as a level like the others.
-- One row: as at level 1, and the `sibling` that the parent was joined with.
select
    row_number() over () as id,
    pairs.segment,
    a.id as parent,
    b.id as sibling,
    b.item,
    [b.id] as others,
    concat(a.codes, b.codes) as codes,
    a.count as parent_count,
    least(a.count, b.count) as bound,
    pairs.count
from sqlmine_count_pairs_2 as pairs
join sqlmine_frequent_1 as a on a.segment = pairs.segment and a.item = pairs.a
join sqlmine_frequent_1 as b on b.segment = pairs.segment and b.item = pairs.b;


-- ==== Join, level 3 ====

create or replace temp table sqlmine_join_3 as
-- Two frequent itemsets that differ only in their last item, `parent` and `sibling`, make a candidate.
-- Itemsets grow from their rarest item toward commoner ones, which have lower codes. If a subset is no
-- rarer than one of its own subsets, the count is implied: it is `bound`, that of the rarest subset.
-- One row: (parent, sibling, item, others, bound, is_implied).
select
    a.id as parent,
    b.id as sibling,
    b.item,
    a.others,
    least(a.count, b.count) as bound,
    a.count = a.bound or b.count = b.bound as is_implied
from sqlmine_frequent_2 as a
join sqlmine_frequent_2 as b
    on a.parent = b.parent
    and a.item > b.item;


-- ==== Prune, level 3 ====

create or replace temp table sqlmine_prune_3 as
-- A candidate stays only if every subset one item shorter is frequent. Its parent and sibling
-- are; each of the rest is one of the parent's other subsets, with the new item.
-- One row: (id, parent, sibling, item, others, bound, is_implied).
select
    row_number() over () as id,
    joined.parent,
    joined.sibling,
    joined.item,
    [joined.sibling, subset_1.id] as others,
    least(joined.bound, subset_1.count) as bound,
    joined.is_implied or subset_1.count = subset_1.bound as is_implied
from sqlmine_join_3 as joined
join sqlmine_frequent_2 as subset_1
    on subset_1.parent = joined.others[1]
    and subset_1.item = joined.item;


-- ==== Count, level 3 ====

create or replace temp table sqlmine_frequent_3 as
-- Count each candidate's baskets, unless its count is implied, and keep those with enough.
-- One row: as at level 1, and the `sibling` that the parent was joined with.
with counted as (
    select id, count
    from (
        select node as id, cast(sum(copies) as bigint) as count
        from (
            -- A hash tree: each basket walks down the prefixes that it holds, by one hash join an item.
            with
            depth_0 as (
                select segment as node, items, copies from sqlmine_grouped as baskets where len(items) >= 3
            ),
            
            depth_1 as (
                select nodes.id as node, steps.item as last, items, copies
                from (select *, unnest(items) as item from depth_0) as steps
                join (select unnest(list(struct_pack(id, parent, item)), max_depth := 2) from sqlmine_frequent_1) as nodes
                    on nodes.parent = steps.node and nodes.item = steps.item
            ),
            
            depth_2 as (
                select nodes.id as node, steps.item as last, items, copies
                from (select *, unnest(items) as item from depth_1) as steps
                join (select unnest(list(struct_pack(id, parent, item)), max_depth := 2) from sqlmine_frequent_2) as nodes
                    on nodes.parent = steps.node and nodes.item = steps.item
                where steps.item < steps.last
            ),
            
            depth_3 as (
                select nodes.id as node, steps.item as last, items, copies
                from (select *, unnest(items) as item from depth_2) as steps
                join (select unnest(list(struct_pack(id, parent, item)), max_depth := 2) from (
                    select id, parent, sibling, item from sqlmine_prune_3 where not is_implied
                )) as nodes
                    on nodes.parent = steps.node and nodes.item = steps.item
                where steps.item < steps.last
            )
            
            select node, items, copies from depth_3
        ) as matches
        group by node
    ) as counts
    union all
    select id, bound from sqlmine_prune_3 where is_implied
)

select
    candidates.id,
    parent.segment,
    candidates.parent,
    candidates.sibling,
    candidates.item,
    candidates.others,
    array_append(parent.codes, cast(candidates.item as int)) as codes,
    parent.count as parent_count,
    candidates.bound,
    counted.count
from counted
join sqlmine_prune_3 as candidates on candidates.id = counted.id
join sqlmine_frequent_2 as parent on parent.id = candidates.parent
join sqlmine_segments as thresholds on thresholds.segment = parent.segment
where counted.count >= thresholds.min_count;


-- ==== Join, level 4 ====

create or replace temp table sqlmine_join_4 as
-- Two frequent itemsets that differ only in their last item, `parent` and `sibling`, make a candidate.
-- Itemsets grow from their rarest item toward commoner ones, which have lower codes. If a subset is no
-- rarer than one of its own subsets, the count is implied: it is `bound`, that of the rarest subset.
-- One row: (parent, sibling, item, others, bound, is_implied).
select
    a.id as parent,
    b.id as sibling,
    b.item,
    a.others,
    least(a.count, b.count) as bound,
    a.count = a.bound or b.count = b.bound as is_implied
from sqlmine_frequent_3 as a
join sqlmine_frequent_3 as b
    on a.parent = b.parent
    and a.item > b.item;


-- ==== Prune, level 4 ====

create or replace temp table sqlmine_prune_4 as
-- A candidate stays only if every subset one item shorter is frequent. Its parent and sibling
-- are; each of the rest is one of the parent's other subsets, with the new item.
-- One row: (id, parent, sibling, item, others, bound, is_implied).
select
    row_number() over () as id,
    joined.parent,
    joined.sibling,
    joined.item,
    [joined.sibling, subset_1.id, subset_2.id] as others,
    least(joined.bound, subset_1.count, subset_2.count) as bound,
    joined.is_implied or subset_1.count = subset_1.bound or subset_2.count = subset_2.bound as is_implied
from sqlmine_join_4 as joined
join sqlmine_frequent_3 as subset_1
    on subset_1.parent = joined.others[1]
    and subset_1.item = joined.item
join sqlmine_frequent_3 as subset_2
    on subset_2.parent = joined.others[2]
    and subset_2.item = joined.item;


-- ==== Count, level 4 ====

create or replace temp table sqlmine_frequent_4 as
-- Count each candidate's baskets, unless its count is implied, and keep those with enough.
-- One row: as at level 1, and the `sibling` that the parent was joined with.
with counted as (
    select id, count
    from (
        select node as id, cast(sum(copies) as bigint) as count
        from (
            -- A hash tree: each basket walks down the prefixes that it holds, by one hash join an item.
            with
            depth_0 as (
                select segment as node, items, copies from sqlmine_grouped as baskets where len(items) >= 4
            ),
            
            depth_1 as (
                select nodes.id as node, steps.item as last, items, copies
                from (select *, unnest(items) as item from depth_0) as steps
                join (select unnest(list(struct_pack(id, parent, item)), max_depth := 2) from sqlmine_frequent_1) as nodes
                    on nodes.parent = steps.node and nodes.item = steps.item
            ),
            
            depth_2 as (
                select nodes.id as node, steps.item as last, items, copies
                from (select *, unnest(items) as item from depth_1) as steps
                join (select unnest(list(struct_pack(id, parent, item)), max_depth := 2) from sqlmine_frequent_2) as nodes
                    on nodes.parent = steps.node and nodes.item = steps.item
                where steps.item < steps.last
            ),
            
            depth_3 as (
                select nodes.id as node, steps.item as last, items, copies
                from (select *, unnest(items) as item from depth_2) as steps
                join (select unnest(list(struct_pack(id, parent, item)), max_depth := 2) from sqlmine_frequent_3) as nodes
                    on nodes.parent = steps.node and nodes.item = steps.item
                where steps.item < steps.last
            ),
            
            depth_4 as (
                select nodes.id as node, steps.item as last, items, copies
                from (select *, unnest(items) as item from depth_3) as steps
                join (select unnest(list(struct_pack(id, parent, item)), max_depth := 2) from (
                    select id, parent, sibling, item from sqlmine_prune_4 where not is_implied
                )) as nodes
                    on nodes.parent = steps.node and nodes.item = steps.item
                where steps.item < steps.last
            )
            
            select node, items, copies from depth_4
        ) as matches
        group by node
    ) as counts
    union all
    select id, bound from sqlmine_prune_4 where is_implied
)

select
    candidates.id,
    parent.segment,
    candidates.parent,
    candidates.sibling,
    candidates.item,
    candidates.others,
    array_append(parent.codes, cast(candidates.item as int)) as codes,
    parent.count as parent_count,
    candidates.bound,
    counted.count
from counted
join sqlmine_prune_4 as candidates on candidates.id = counted.id
join sqlmine_frequent_3 as parent on parent.id = candidates.parent
join sqlmine_segments as thresholds on thresholds.segment = parent.segment
where counted.count >= thresholds.min_count;


-- ==== Decode ====

create or replace temp table sqlmine_names as
-- All the items that can be frequent as one list, and where each segment's items start in it.
-- One row in all: (names, offsets).
select
    array_agg(dictionary.value order by dictionary.segment, dictionary.code) as names,
    (
        select array_agg(start order by segment)
        from (select segment, cast(sum(last_code) over (order by segment) - last_code as int) as start from sqlmine_segments) as starts
    ) as offsets
from sqlmine_dictionary as dictionary
join sqlmine_segments as segments on segments.segment = dictionary.segment and dictionary.code <= segments.last_code;

create or replace temp table sqlmine_itemsets as
-- The itemsets, with codes turned back into items.
select
    found.segment, found.codes,
    found.items,
    found.length,
    found.count,
    cast(found.count as double) / nullif(cast(segments.baskets as double), 0) as support
from (
    select found.*, array_sort(list_transform(found.codes, lambda code: names.names[names.offsets[found.segment] + code])) as items
    from (
        select segment, codes, 1 as length, count from sqlmine_frequent_1 union all
        select segment, codes, 2 as length, count from sqlmine_frequent_2 union all
        select segment, codes, 3 as length, count from sqlmine_frequent_3 union all
        select segment, codes, 4 as length, count from sqlmine_frequent_4
    ) as found
    cross join sqlmine_names as names
) as found
join sqlmine_segments as segments on segments.segment = found.segment;


-- ==== Consequents, level 1 ====

create or replace temp table sqlmine_confident_1 as
-- The rules with 1 item moved to the consequent whose confidence is at least 4/5, compared in integers.
-- One row: (family, item, segment, antecedent, consequent, and the counts of the three itemsets).
with candidates as (
    -- Each item of an itemset in turn is the consequent.
    select
        family, item, segment, count,
        list_filter(codes, lambda code: code <> item) as antecedent,
        [item] as consequent
    from (
        select family, segment, codes, count, unnest(codes) as item
        from (
            -- The itemsets that can make a rule. The rules of one itemset are a family.
            select rowid as family, segment, codes, count
            from sqlmine_itemsets
            where length > 1
        ) as itemsets
    ) as splits
),

supports as (
    select segment, codes, count
    from (
        select segment, codes, 1 as length, count from sqlmine_frequent_1 union all
        select segment, codes, 2 as length, count from sqlmine_frequent_2 union all
        select segment, codes, 3 as length, count from sqlmine_frequent_3 union all
        select segment, codes, 4 as length, count from sqlmine_frequent_4
    ) as counted
)

select
    family, item, candidates.segment, antecedent, consequent, candidates.count,
    if_part.count as antecedent_count,
    then_part.count as consequent_count
from candidates
join supports as if_part on if_part.segment = candidates.segment and if_part.codes = candidates.antecedent
join supports as then_part
    on then_part.segment = candidates.segment and then_part.codes = candidates.consequent
    and len(then_part.codes) = 1
where cast(candidates.count as hugeint) * 5 >= cast(if_part.count as hugeint) * 4
-- A run that reaches this limit ends in an error.
limit 10000001;


-- ==== Consequents, level 2 ====

create or replace temp table sqlmine_confident_2 as
-- The rules with 2 items moved to the consequent whose confidence is at least 4/5, compared in integers.
-- One row: (family, item, segment, antecedent, consequent, and the counts of the three itemsets).
with candidates as (
    -- Two confident rules of one itemset whose consequents differ only in their last item make a candidate.
    select
        a.id as family, b.item, a.segment, a.count,
        list_filter(a.antecedent, lambda code: code <> b.item) as antecedent,
        array_append(a.consequent, b.item) as consequent
    from (select rowid as id, family, item, segment, antecedent, consequent, count from sqlmine_confident_1) as a
    join sqlmine_confident_1 as b on b.family = a.family and b.item < a.item
    where len(a.antecedent) > 1
),

supports as (
    select segment, codes, count
    from (
        select segment, codes, 1 as length, count from sqlmine_frequent_1 union all
        select segment, codes, 2 as length, count from sqlmine_frequent_2 union all
        select segment, codes, 3 as length, count from sqlmine_frequent_3 union all
        select segment, codes, 4 as length, count from sqlmine_frequent_4
    ) as counted
)

select
    family, item, candidates.segment, antecedent, consequent, candidates.count,
    if_part.count as antecedent_count,
    then_part.count as consequent_count
from candidates
join supports as if_part on if_part.segment = candidates.segment and if_part.codes = candidates.antecedent
join supports as then_part
    on then_part.segment = candidates.segment and then_part.codes = candidates.consequent
    and len(then_part.codes) = 2
where cast(candidates.count as hugeint) * 5 >= cast(if_part.count as hugeint) * 4
-- A run that reaches this limit ends in an error.
limit 9999987;


-- ==== Measures ====

create or replace temp table sqlmine_rules as
-- The rules and their measures. A measure that is 0/0 is NULL.
with rules as (
    select
        array_sort(list_transform(rules.antecedent, lambda code: names.names[names.offsets[rules.segment] + code])) as antecedent_items,
        array_sort(list_transform(rules.consequent, lambda code: names.names[names.offsets[rules.segment] + code])) as consequent_items,
        rules.count, rules.antecedent_count, rules.consequent_count, rules.baskets
    from (
        select segment, antecedent, consequent, count, antecedent_count, consequent_count, baskets
        from (
            select
                segment, antecedent, consequent, count, antecedent_count, consequent_count
            from sqlmine_confident_1 union all
            select
                segment, antecedent, consequent, count, antecedent_count, consequent_count
            from sqlmine_confident_2
        ) as rules
        join (select segment, baskets from sqlmine_segments) as totals using (segment)
    ) as rules
    cross join sqlmine_names as names
),

-- Of n baskets, a hold the antecedent, c the consequent and ac both.
cells as (
    select
        *,
        cast(baskets as double) as n,
        cast(antecedent_count as double) as a,
        cast(consequent_count as double) as c,
        cast(count as double) as ac,
        cast(antecedent_count - count as double) as only_a,
        cast(consequent_count - count as double) as only_c,
        cast(baskets - antecedent_count - consequent_count + count as double) as neither
    from rules
),

-- n times the number by which ac is more than independence would give.
excesses as (
    select *, ac * neither - only_a * only_c as excess from cells
)

select
    antecedent_items as antecedent, consequent_items as consequent,
    count, antecedent_count, consequent_count, baskets,
    n * (excess / nullif(a * (n - a), 0)) * (excess / nullif(c * (n - c), 0)) as chi_square,
    -- The lower end of Wilson's 95% interval, where z² = 3.84.
    greatest(ac + 3.841458820694124e0 / 2 - 1.959963984540054e0 * sqrt(ac * only_a / nullif(a, 0) + 3.841458820694124e0 / 4), 0)
        / (nullif(a, 0) + 3.841458820694124e0) as confidence_lower,
    ac / nullif(n, 0) as support,
    ac / nullif(a, 0) as confidence,
    ac * n / nullif(a * c, 0) as lift,
    excess / nullif(n * n, 0) as leverage,
    case when n * only_a > 0 then a * (only_a + neither) / (n * only_a) when a * (only_a + neither) > 0 then cast('inf' as double) end as conviction,
    excess / nullif(greatest(ac * (only_c + neither), a * only_c), 0) as zhang,
    ac / nullif(a + only_c, 0) as jaccard,
    excess / nullif(a * (only_a + neither), 0) as certainty,
    ac * (a + c) / nullif(2 * a * c, 0) as kulczynski,
    ac / nullif(sqrt(a * c), 0) as cosine,
    case when only_a * only_c > 0 then ac * neither / (only_a * only_c) when ac * neither > 0 then cast('inf' as double) end as odds_ratio,
    abs(a - c) / nullif(a + only_c, 0) as imbalance
from excesses;


-- ==== Check ====

drop table if exists temp.main.sqlmine_check_2;
create or replace temp table sqlmine_check_2 as
-- Stop at the first problem, if there is one.
select cast(error(problem) as string) as problem
from (
    (
        -- Other values of these settings would change what the steps mean.
        select 'Run RESET ' || name || ' before this script.' as problem
        from (values
            ('default_order', 'ASCENDING'), ('default_null_order', 'NULLS_LAST'), ('default_collation', ''),
            ('integer_division', 'false'), ('ieee_floating_point_ops', 'true'), ('disable_timestamptz_casts', 'false'),
            ('dialect_compatibility_mode', 'NONE'), ('preserve_identifier_case', 'preserve_case'), ('calendar', 'gregorian')
        ) as usual (name, value)
        anti join (select lower(name) as name, value from duckdb_settings()) as now using (name, value)
    )
    union all
    (
        -- The steps above were fitted to the data: their number, and the sizes written into them, come
        -- from these figures. So the figures must come out as they did then.
        select 'The data has changed since this script was fitted to it. Run sqlmine again; '
            || 'a dry run writes a script for itemsets or rules that suits any data.' as problem
        from (
            select 1 from sqlmine_dictionary having count(*) <> 14 union all
            select 1 from sqlmine_grouped having count(*) <> 226 union all
            select 1 from sqlmine_segments having count(*) <> 1 union all
            select 1 from sqlmine_frequent_1 having count(*) <> 14 union all
            select 1 from sqlmine_count_pairs_2 having count(*) <> 14 union all
            select 1 from sqlmine_frequent_2 having count(*) <> 14 union all
            select 1 from sqlmine_join_3 having count(*) <> 7 union all
            select 1 from sqlmine_prune_3 having count(*) <> 6 union all
            select 1 from sqlmine_frequent_3 having count(*) <> 6 union all
            select 1 from sqlmine_join_4 having count(*) <> 1 union all
            select 1 from sqlmine_prune_4 having count(*) <> 1 union all
            select 1 from sqlmine_frequent_4 having count(*) <> 1 union all
            select 1 from sqlmine_names having count(*) <> 1 union all
            select 1 from sqlmine_itemsets having count(*) <> 35 union all
            select 1 from sqlmine_confident_1 having count(*) <> 14 union all
            select 1 from sqlmine_confident_2 having count(*) <> 0 union all
            select 1 from sqlmine_rules having count(*) <> 14 union all
            select 1
            from (
                select c1, c2, c3, 1
                from (
                    select coalesce(sum(rows), 0), count(value), coalesce(max(code), 0) from sqlmine_dictionary
                ) as now (c1, c2, c3)
                union all
                values (1554, 14, 14, -1)
            ) as figures (c1, c2, c3, now_or_then)
            group by c1, c2, c3
            having sum(now_or_then) <> 0
            union all
            select 1
            from (
                select c1, c2, 1
                from (
                    -- Whether an item that may be frequent has no code, and whether a rare item has one.
                    select
                        coalesce(bool_or(code is null and value is not null and rows >= min_count), false),
                        coalesce(bool_or(code > last_code), false)
                    from sqlmine_dictionary as dictionary
                    join sqlmine_segments as segments on segments.segment = dictionary.segment
                ) as now (c1, c2)
                union all
                values (FALSE, FALSE, -1)
            ) as figures (c1, c2, now_or_then)
            group by c1, c2
            having sum(now_or_then) <> 0
        ) as differences
    )
) as problems;


-- ==== Result ====

select
    antecedent as "antecedent",
    consequent as "consequent",
    count as "count",
    antecedent_count as "antecedent_count",
    consequent_count as "consequent_count",
    baskets as "baskets",
    support as "support",
    confidence as "confidence",
    lift as "lift",
    leverage as "leverage",
    conviction as "conviction",
    zhang as "zhang",
    jaccard as "jaccard",
    certainty as "certainty",
    kulczynski as "kulczynski",
    cosine as "cosine",
    odds_ratio as "odds_ratio",
    imbalance as "imbalance",
    chi_square as "chi_square",
    confidence_lower as "confidence_lower"
from sqlmine_rules as result
-- A check that fails leaves no table, so a client that goes on after an error gets no rows.
where not exists (select 1 from sqlmine_check_1 union all select 1 from sqlmine_check_2)
order by result.confidence desc nulls last, result.lift desc nulls last, result.count desc nulls last, result.antecedent asc nulls last, result.consequent asc nulls last;
