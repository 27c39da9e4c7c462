-- Written by sqlmine for
--     apriori(Baskets.from_rows('orders', 'order_id', 'product'), min_support=0.1, max_length=2, dry_run=True)
--
-- Source: orders
-- The names and types of the columns of orders were not checked.
--
-- Each statement stores one SELECT, and the last gives the result. The phases are:
--     Encode        Number the items, and turn each basket into a list of those codes.
--     Count         Count the baskets of each candidate, and keep the frequent ones.
--     Decode        Turn the codes of the itemsets back into items.
--     Result        The rows of the result, sorted the same way on every run.


-- ==== Encode ====

drop table if exists sqlmine_item_rows_rows;
create table sqlmine_item_rows_rows as
-- First scan: the rows of each item, which are at least as many as the baskets that hold it.
-- One row: (value, rows).
select item as value, count(*) as rows
from (
    select key_1, item
    from (
        select
            `order_id` as key_1,
            `product` as item
        from `orders`
    ) as source
    where key_1 is not null and item is not null
) as entries
group by all;
create or replace temporary view sqlmine_item_rows as select * from sqlmine_item_rows_rows;
drop table if exists sqlmine_dictionary_rows;
create table sqlmine_dictionary_rows as
-- A code for each item that has enough rows to be frequent: 1 for the commonest, and so on.
-- Its mark is a checksum, which both scans add up to notice a source that changes between them.
-- One row: (segment, value, rows, mark, code).
with items as (
    select
        thresholds.segment, value, rows,
        case when value is null then 0 else cast(pmod(xxhash64(value), 30000) as int) + 1 end as mark,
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
create or replace temporary view sqlmine_dictionary as select * from sqlmine_dictionary_rows;
drop table if exists sqlmine_grouped_rows;
create table sqlmine_grouped_rows as
-- Second scan: each basket as a list of codes.
-- One row: (segment, items, marks).
with dictionary as (
    select segment, value, mark, cast(code as int) as code from sqlmine_dictionary
)

select
    1 as segment,
    array_agg(code) filter (where code is not null) as items,
    cast(sum(mark) as bigint) as marks
from (
    select key_1, item
    from (
        select
            `order_id` as key_1,
            `product` as item
        from `orders`
    ) as source
    where key_1 is not null and item is not null
) as entries
join dictionary on entries.item = dictionary.value
group by key_1;
create or replace temporary view sqlmine_grouped as select * from sqlmine_grouped_rows;
drop table if exists sqlmine_segments_rows;
create table sqlmine_segments_rows as
-- The baskets of each segment, and the least that a frequent itemset needs. Unless they are
-- split by a column, all baskets are segment 1. Items after last_code are too rare.
-- One row: (segment, baskets, min_count, last_code, changed).
with totals as (
    select
        segment, count(*) as baskets,
        sum(marks) as marks
    from sqlmine_grouped
    group by segment
),

thresholds as (
    select
        *,
        cast(greatest(1, (cast(baskets as decimal(38, 0)) + 9) div 10) as bigint) as min_count
    from totals
)

select
    items.segment, baskets, min_count,
    coalesce(max(code) filter (where rows >= min_count), 0) as last_code,
    sum(cast(rows as decimal(38, 0)) * mark) is distinct from max(marks) as changed
from sqlmine_dictionary as items
left join thresholds on thresholds.segment = items.segment
group by all;
create or replace temporary view sqlmine_segments as select * from sqlmine_segments_rows;
drop table if exists sqlmine_check_1_rows;
create table sqlmine_check_1_rows as
-- Stop at the first problem, if there is one.
select cast(raise_error(problem) as string) as problem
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
create or replace temporary view sqlmine_check_1 as select * from sqlmine_check_1_rows;
drop table if exists sqlmine_baskets_rows;
create table sqlmine_baskets_rows as
-- The baskets that mining reads: only items that can be frequent, each once.
-- One row: (segment, items).
select
    baskets.segment,
    array_distinct(filter(items, item -> item <= last_code)) as items
from sqlmine_grouped as baskets
join sqlmine_segments as cutoffs on cutoffs.segment = baskets.segment
where array_size(baskets.items) > 0;
create or replace temporary view sqlmine_baskets as select * from sqlmine_baskets_rows;

-- ==== Count, level 1 ====

drop table if exists sqlmine_frequent_1_rows;
create table sqlmine_frequent_1_rows as
-- The frequent items. Every level has these columns: an itemset is its `parent` and one more `item`;
-- `others` are its other subsets one item shorter, and `bound` is the least count among them all.
-- One row: (id, segment, parent, item, others, codes, parent_count, bound, count).
select
    (monotonically_increasing_id() + 1) as id,
    counted.segment,
    cast(counted.segment as bigint) as parent,
    counted.item,
    cast(array() as array<bigint>) as others,
    array(cast(counted.item as int)) as codes,
    thresholds.baskets as parent_count,
    thresholds.baskets as bound,
    counted.count
from (
    -- The baskets of each item.
    select segment, item, count(*) as count
    from (select segment, explode(items) as item from sqlmine_baskets) as entries
    group by segment, item
) as counted
join sqlmine_segments as thresholds on thresholds.segment = counted.segment
where counted.count >= thresholds.min_count;
create or replace temporary view sqlmine_frequent_1 as select * from sqlmine_frequent_1_rows;

-- ==== Count, level 2 ====

drop table if exists sqlmine_count_pairs_2_rows;
create table sqlmine_count_pairs_2_rows as
-- Any two frequent items are a candidate, so there is nothing to join or to prune: every pair in
-- every basket goes to its own counter.
-- One row: (segment, a, b, count).
select thresholds.segment, counted.a, counted.b, counted.count
from (
    with firsts as (
        select explode(items) as a, items
        from sqlmine_baskets as baskets
        where array_size(items) > 1
    ),
    
    pairs as (
        select a, explode(items) as b from firsts
    )
    
    select a, b, count(*) as count
    from pairs
    where a > b
    group by all
) as counted
cross join sqlmine_segments as thresholds
where counted.count >= thresholds.min_count;
create or replace temporary view sqlmine_count_pairs_2 as select * from sqlmine_count_pairs_2_rows;
drop table if exists sqlmine_frequent_2_rows;
create table sqlmine_frequent_2_rows as
-- The frequent pairs, as a level like the others.
-- One row: as at level 1, and the `sibling` that the parent was joined with.
select
    (monotonically_increasing_id() + 1) as id,
    pairs.segment,
    a.id as parent,
    b.id as sibling,
    b.item,
    array(b.id) as others,
    concat(a.codes, b.codes) as codes,
    a.count as parent_count,
    least(a.count, b.count) as bound,
    pairs.count
from sqlmine_count_pairs_2 as pairs
join sqlmine_frequent_1 as a on a.segment = pairs.segment and a.item = pairs.a
join sqlmine_frequent_1 as b on b.segment = pairs.segment and b.item = pairs.b;
create or replace temporary view sqlmine_frequent_2 as select * from sqlmine_frequent_2_rows;

-- ==== Decode ====

drop table if exists sqlmine_names_rows;
create table sqlmine_names_rows as
-- All the items that can be frequent as one list, and where each segment's items start in it.
-- One row in all: (names, offsets).
select
    transform(sort_array(array_agg(struct(struct(dictionary.segment, dictionary.code) as place, dictionary.value as entry))), placed -> placed.entry) as names,
    (
        select transform(sort_array(array_agg(struct(struct(segment) as place, start as entry))), placed -> placed.entry)
        from (select segment, cast(sum(last_code) over (order by segment) - last_code as int) as start from sqlmine_segments) as starts
    ) as offsets
from sqlmine_dictionary as dictionary
join sqlmine_segments as segments on segments.segment = dictionary.segment and dictionary.code <= segments.last_code;
create or replace temporary view sqlmine_names as select * from sqlmine_names_rows;
drop table if exists sqlmine_itemsets_rows;
create table sqlmine_itemsets_rows as
-- The itemsets, with codes turned back into items.
select
    found.segment, found.codes,
    found.items,
    found.length,
    found.count,
    cast(found.count as double) / nullif(cast(segments.baskets as double), 0) as support
from (
    select found.*, array_sort(transform(found.codes, code -> get(names.names, cast(get(names.offsets, cast(found.segment as int) - 1) + code as int) - 1))) as items
    from (
        select segment, codes, 1 as length, count from sqlmine_frequent_1 union all
        select segment, codes, 2 as length, count from sqlmine_frequent_2
    ) as found
    cross join sqlmine_names as names
) as found
join sqlmine_segments as segments on segments.segment = found.segment;
create or replace temporary view sqlmine_itemsets as select * from sqlmine_itemsets_rows;

-- ==== Result ====

select
    items as `items`,
    length as `length`,
    count as `count`,
    support as `support`
from sqlmine_itemsets as result
-- A check that fails leaves no table, so a client that goes on after an error gets no rows.
where not exists (select 1 from sqlmine_check_1)
order by result.count desc nulls last, result.length asc nulls last, result.items asc nulls last;
