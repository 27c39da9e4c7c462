-- Written by sqlmine for
--     cactus('orders', ['product', 'revenue', 'quantity'])
--
-- Source: orders
--
-- Each statement stores one SELECT, and the last gives the result. The phases are:
--     Read          Take the rows from the source, and check them.
--     Encode        Cut numbers and dates into ranges, and number every value.
--     Summaries     Find the values that occur together, and those that behave alike.
--     Projections   Find the sets of values that could be one side of a cluster.
--     Synthesis     Join the projections into regions, one more column at each level.
--     Validation    Count each region's rows, and keep the regions that are dense.
--     Choice        See what each cluster's rows are like, and choose the clusters to return.
--     Decode        Put the source's own column names and values back.
--     Check         Fail if the data or the session is not what the steps were written for.
--     Result        The rows of the result, sorted the same way on every run.


-- ==== Read ====

create or replace temp table sqlmine_rows as
-- The only scan of the source: every later step reads this copy, so all counts agree.
select
    "product" collate "binary" as c1,
    list_filter(["revenue"], lambda x: not isnan(x))[1] as c2,
    "quantity" as c3
from "orders";


-- ==== Encode ====

create or replace temp table sqlmine_value_counts as
-- How often each value of each column occurs. NULL is no value. Integers are grouped as they are,
-- which is faster than as text.
-- One row: (position, value, frequency).
select 1 as position, held as value, frequency
from (
    select cast(c1 as string) as held, count(*) as frequency
    from sqlmine_rows as source
    where cast(c1 as string) is not null
    group by cast(c1 as string)
) as counted
union all
select 2 as position, case when cast(held as double) = round(cast(held as double)) and abs(cast(held as double)) < 1e15 then cast(cast(cast(held as double) as bigint) as string) else cast(held as string) end as value, frequency
from (
    select c2 as held, count(*) as frequency
    from sqlmine_rows as source
    where c2 is not null
    group by c2
) as counted
union all
select 3 as position, cast(held as string) as value, frequency
from (
    select c3 as held, count(*) as frequency
    from sqlmine_rows as source
    where c3 is not null
    group by c3
) as counted;

create or replace temp table sqlmine_bins_edges as
-- Where to cut each column. A value belongs to the bin that holds the middle of its rows, so a very
-- common value gets a bin to itself; a cut falls between two values in different bins.
-- One row: (name, below, above), the values on both sides of a cut.
select 'c2' as name, cast(below as string) as below, cast(amount as string) as above
from (
    select min(amount) as amount, lag(max(amount)) over (order by bin) as below
    from (
select
            amount,
            floor(4 * (sum(count(*)) over (order by amount) - count(*) / 2) / sum(count(*)) over ()) as bin
        from (
            select nullif(try_cast(c2 as double), cast('nan' as double)) as amount
            from sqlmine_rows as source
        ) as amounts
        where isfinite(amount)
        group by amount
    ) as placed
    group by bin
) as neighbours
where below is not null;

create or replace temp table sqlmine_binned as
-- The columns to cluster, with any numbers and dates as the labels of their ranges.
select
    c1,
    case
        when nullif(try_cast(c2 as double), cast('nan' as double)) < cast('1.9' as double) then 'below 1.9'
        when nullif(try_cast(c2 as double), cast('nan' as double)) < cast('3.2' as double) then '[1.9, 3.2)'
        when nullif(try_cast(c2 as double), cast('nan' as double)) < cast('5' as double) then '[3.2, 5)'
        when nullif(try_cast(c2 as double), cast('nan' as double)) is not null then 'from 5'
    end as c2,
    c3
from sqlmine_rows as source;

create or replace temp table sqlmine_value_counts_v2 as
-- How often each value of each column occurs. NULL is no value. Integers are grouped as they are,
-- which is faster than as text.
-- One row: (position, value, frequency).
select 1 as position, held as value, frequency
from (
    select cast(c1 as string) as held, count(*) as frequency
    from sqlmine_binned as source
    where cast(c1 as string) is not null
    group by cast(c1 as string)
) as counted
union all
select 2 as position, held as value, frequency
from (
    select cast(c2 as string) as held, count(*) as frequency
    from sqlmine_binned as source
    where cast(c2 as string) is not null
    group by cast(c2 as string)
) as counted
union all
select 3 as position, cast(held as string) as value, frequency
from (
    select c3 as held, count(*) as frequency
    from sqlmine_binned as source
    where c3 is not null
    group by c3
) as counted;

create or replace temp table sqlmine_domains as
-- Every value of every attribute, numbered from 1. Its expected share of the rows is
-- 1 / domain_size in the uniform model, and frequency / total in the marginal one.
-- One row: (value, attribute, name, label, whole_number, frequency, domain_size, total).
with attributes (position, attribute, name) as (
    values
        (1, 1, 'product'),
        (2, 2, 'revenue'),
        (3, 3, 'quantity')
)

select
    cast(row_number() over (order by attributes.attribute, counts.value) as int) as value,
    attributes.attribute,
    attributes.name,
    counts.value as label,
    try_cast(counts.value as bigint) as whole_number,
    counts.frequency,
    count(*) over (partition by attributes.attribute) as domain_size,
    cast(1554 as bigint) as total
from sqlmine_value_counts_v2 as counts
join attributes on attributes.position = counts.position;

create or replace temp table sqlmine_tuples as
-- The table with each value replaced by its number. Integers are looked up as they are, which is
-- faster than as text.
-- One row: (a1, a2, ...), for each row.
select
    d1.value as a1,
    d2.value as a2,
    d3.value as a3
from sqlmine_binned as source
left join (select value, label from sqlmine_domains where attribute = 1) as d1
    on d1.label = source.c1
left join (select value, label from sqlmine_domains where attribute = 2) as d2
    on d2.label = source.c2
join (select value, whole_number from sqlmine_domains where attribute = 3) as d3
    on d3.whole_number = source.c3;


-- ==== Summaries ====

set session perfect_ht_threshold = 20;
create or replace temp table sqlmine_dense_pairs as
-- Inter-attribute summaries: the pairs of values that occur together more than alpha times as
-- often as expected. Compared in integers, so a pair exactly on the threshold is out.
-- One row: (value, other_value, together, left_total, right_total, total, expected).
with supports (value, other_value, together) as (
    select a1, cast(other as usmallint) % cast(22 as usmallint), count(*)
    from (select a1, unnest([a2, a3]) as other from sqlmine_tuples) as cells
    group by a1, cast(other as usmallint) % cast(22 as usmallint)
    union all
    select a2, a3, count(*) from sqlmine_tuples group by a2, a3
)

select
    supports.value,
    supports.other_value,
    supports.together,
    a.frequency as left_total,
    b.frequency as right_total,
    a.total,
    cast(a.frequency as double) * b.frequency / a.total as expected
from supports
join sqlmine_domains as a on a.value = supports.value
join sqlmine_domains as b on b.value = supports.other_value
-- The test in doubles only spares most pairs the slower exact one.
where case when cast(together as double) * a.total > 1.248750e+00 * a.frequency * b.frequency
    then cast(together as hugeint) * a.total * 4 > cast(a.frequency as hugeint) * b.frequency * 5
end;
reset session perfect_ht_threshold;

create or replace temp table sqlmine_screened_pairs as
-- The significance level is shared among all pairs of values (Bonferroni). Most pairs are far from
-- it on one side or the other, which Stirling's formula shows without the exact test: it gives the
-- log chance of a pair's own count to within 1/2, and the higher counts add a geometric series.
-- One row: a dense pair that may pass, with (highest_p, certain).
with cells as (
    select
        *,
        cast(together as double) as a,
        cast(left_total - together as double) as b,
        cast(right_total - together as double) as c,
        cast(total - left_total - right_total + together as double) as d,
        (select 5.000000e-02 / ((pow(count(*), 2) - sum(domain_size)) / 2) from sqlmine_domains) as highest_p
    from sqlmine_dense_pairs
),

estimated as (
    select
        *,
        (a + b + 0.5) * ln(greatest(a + b, 1 / (2 * pi())))
            + (c + d + 0.5) * ln(greatest(c + d, 1 / (2 * pi())))
            + (a + c + 0.5) * ln(greatest(a + c, 1 / (2 * pi())))
            + (b + d + 0.5) * ln(greatest(b + d, 1 / (2 * pi())))
            - (
                (a + 0.5) * ln(greatest(a, 1 / (2 * pi())))
                + (b + 0.5) * ln(greatest(b, 1 / (2 * pi())))
                + (c + 0.5) * ln(greatest(c, 1 / (2 * pi())))
                + (d + 0.5) * ln(greatest(d, 1 / (2 * pi())))
                + (a + b + c + d + 0.5) * ln(greatest(a + b + c + d, 1 / (2 * pi())))
            )
            - ln(2 * pi()) / 2 as log_chance
    from cells
)

select
    value, other_value, together, left_total, right_total, total, expected, highest_p,
    log_chance + 0.5 - ln(1 - b * c / (a + 1) / (d + 1)) < ln(highest_p / 10) as certain
from estimated
where log_chance - 0.5 <= ln(highest_p);

create or replace temp table sqlmine_beyond_chance as
-- The dense pairs that chance does not explain, by Fisher's exact test. Unless some pair passes at
-- a tenth of the allowed p-value, the columns count as independent and none passes.
-- One row: (value, other_value, together, expected).
with tested as (
    -- Fisher's exact test: the chance of at least this overlap, given both margins.
    -- One row: (together, left_total, right_total, total, p_value).
    with overlap as (
        select distinct
            together, left_total, right_total, total,
            cast(together as double) as in_both,
            cast(left_total - together as double) as left_only,
            cast(right_total - together as double) as right_only,
            cast(total - left_total - right_total + together as double) as in_neither
        from (select together, left_total, right_total, total from sqlmine_screened_pairs where not certain) as tables
    ),
    
    -- Sum the tail that leads away from the mean, whose terms only shrink. Below the mean that is the
    -- lower tail: the upper tail of the mirrored table, and the answer is its complement.
    tail as (
        select
            together, left_total, right_total, total, mirrored,
            case when mirrored then left_only + 1 else in_both end as a,
            case when mirrored then in_both - 1 else left_only end as b,
            case when mirrored then in_neither - 1 else right_only end as c,
            case when mirrored then right_only + 1 else in_neither end as d
        from (select *, in_both * in_neither < left_only * right_only and in_both * in_neither > 0 as mirrored from overlap) as judged
    ),
    
    first_term as (
        select
            *,
            list_reduce(list_transform([a + b, c + d, a + c, b + d], lambda n: (n + 8.5e0) * ln(n + 8) - (n + 8) + ln(2 * pi()) / 2
                + 1 / (12 * (n + 8)) - 1 / (360 * pow(n + 8, 3))
                + 1 / (1260 * pow(n + 8, 5)) - 1 / (1680 * pow(n + 8, 7))
                - ln((n + 1) * (n + 2) * (n + 3) * (n + 4) * (n + 5) * (n + 6) * (n + 7) * (n + 8))), lambda logs, term: logs + term, 0e0)
            - list_reduce(list_transform([a, b, c, d, a + b + c + d], lambda n: (n + 8.5e0) * ln(n + 8) - (n + 8) + ln(2 * pi()) / 2
                + 1 / (12 * (n + 8)) - 1 / (360 * pow(n + 8, 3))
                + 1 / (1260 * pow(n + 8, 5)) - 1 / (1680 * pow(n + 8, 7))
                - ln((n + 1) * (n + 2) * (n + 3) * (n + 4) * (n + 5) * (n + 6) * (n + 7) * (n + 8))), lambda logs, term: logs + term, 0e0) as log_chance,
            -- Later terms fall below 1e-16 of the first: geometrically, or as a bell curve does.
            cast(case when a * d = 0 then 0 else least(
                b, c,
                40 + 9 * sqrt(least(a, b, c, d) + 1),
                1 + 38 / greatest(ln((a + 1) * (d + 1) / greatest(b * c, 1)), 1e-9)
            ) end as int) as terms
        from tail
    ),
    
    summed as (
        select
            *,
            exp(log_chance) * list_reduce(generate_series(0, terms), lambda rest, i: 1 + rest * (b - terms + i) * (c - terms + i) / ((a + terms - i + 1) * (d + terms - i + 1)), 0e0) as chance
        from first_term
    )
    
    select
        together, left_total, right_total, total,
        case when a * d = 0 then 1e0 when mirrored then 1 - chance else least(chance, 1) end as p_value
    from summed
),

judged as (
    select pairs.*, case when certain then 0 else tested.p_value end as p_value
    from sqlmine_screened_pairs as pairs
    left join tested using (together, left_total, right_total)
)

select value, other_value, together, expected
from judged
where p_value <= highest_p and (select min(p_value) from judged) <= highest_p / 10;

create or replace temp table sqlmine_vouched_pairs as
-- A dense pair that chance could explain on its own is still connected if at least 8 other
-- values are connected to both of its values. This is repeated until it adds no pair.
-- One row: (value, other_value, together, expected).
with links as (
    select value, other_value from sqlmine_beyond_chance
    union all
    select other_value, value from sqlmine_beyond_chance
),

degrees as (select value, count(*) as degree from links group by value having count(*) >= 8),

-- The search starts from the value with fewer connections.
doubtful as (
    select
        dense.value, dense.other_value, dense.together, dense.expected,
        case when a.degree <= b.degree then a.value else b.value end as near,
        case when a.degree <= b.degree then b.value else a.value end as far
    from sqlmine_dense_pairs as dense
    join degrees as a on a.value = dense.value
    join degrees as b on b.value = dense.other_value
    anti join sqlmine_beyond_chance as pairs on pairs.value = dense.value and pairs.other_value = dense.other_value
)

select value, other_value, together, expected from sqlmine_beyond_chance
union all
select doubtful.value, doubtful.other_value, doubtful.together, doubtful.expected
from doubtful
join links as witness on witness.value = doubtful.near
semi join links as second on second.value = doubtful.far and second.other_value = witness.other_value
group by doubtful.value, doubtful.other_value, doubtful.together, doubtful.expected
having count(*) >= 8;

create or replace temp table sqlmine_twins as
-- Values of one attribute that have the same strong connections are in the same clusters, so the
-- first stands for them all. This is what keeps a large domain small.
-- One row: (value, attribute, leader, twins), for each value that has a connection.
with neighbourhoods as (
    select value, array_sort(array_agg(other_value)) as neighbours
    from (
        select value, other_value from sqlmine_vouched_pairs
        union all
        select other_value, value from sqlmine_vouched_pairs
    ) as both_ways
    group by value
)

select
    domains.value,
    domains.attribute,
    min(domains.value) over (partition by domains.attribute, neighbours) as leader,
    count(*) over (partition by domains.attribute, neighbours) as twins
from neighbourhoods
join sqlmine_domains as domains on domains.value = neighbourhoods.value;

create or replace temp table sqlmine_connections as
-- The strong connections between leaders, in both directions.
-- One row: (attribute, value, other_attribute, other_value, other_twins).
select
    a.attribute,
    a.value,
    b.attribute as other_attribute,
    b.value as other_value,
    b.twins as other_twins
from (
    select value, other_value from sqlmine_vouched_pairs
    union all
    select other_value, value from sqlmine_vouched_pairs
) as both_ways
join sqlmine_twins as a on a.value = both_ways.value and a.value = a.leader
join sqlmine_twins as b on b.value = both_ways.other_value and b.value = b.leader;

create or replace temp table sqlmine_similarities as
-- Intra-attribute summaries: two values of one attribute are similar through another attribute
-- once for each of its values that is strongly connected to both. No row of the data is read.
-- A leader is also paired with itself, which stands for any two of its twins.
-- One row: (attribute, through, left_value, right_value, similarity, neighbours).
select
    a.attribute,
    a.other_attribute as through,
    a.value as left_value,
    b.value as right_value,
    cast(sum(a.other_twins) as bigint) as similarity,
    array_sort(array_agg(a.other_value)) as neighbours
from sqlmine_connections as a
join sqlmine_connections as b
    on a.attribute = b.attribute
    and a.other_value = b.other_value
    and a.value <= b.value
where a.attribute in (1, 2, 3)
group by a.attribute, a.other_attribute, a.value, b.value;

create or replace temp table sqlmine_copies as
-- An attribute copies another if that one's values all but settle its own, as a city does its
-- country. Values that are too common to be connected are left out of the reckoning. Of two that
-- settle each other, the later is the copy.
-- One row: (attribute, original, is_exact), where an exact copy has as many values.
with settled as (
    select b.attribute, a.attribute as original, b.domain_size = a.domain_size as is_exact, sum(together) as frequency
    from (
        select value, other_value, together from sqlmine_vouched_pairs
        union all
        select other_value, value, together from sqlmine_vouched_pairs
    ) as pairs
    join sqlmine_domains as a on a.value = pairs.value
    join sqlmine_domains as b on b.value = pairs.other_value
    where together >= 0.95 * a.frequency
        and (b.domain_size < a.domain_size or (b.domain_size = a.domain_size and b.attribute > a.attribute))
    group by b.attribute, a.attribute, b.domain_size, a.domain_size
),

connectable as (
    select attribute, sum(frequency) as frequency
    from sqlmine_domains
    where cast(frequency as hugeint) * 5 < cast(total as hugeint) * 4
    group by attribute
)

select settled.attribute, settled.original, settled.is_exact
from settled
join connectable on connectable.attribute = settled.attribute
where settled.frequency >= 0.95 * connectable.frequency;


-- ==== Projections ====

create or replace temp table sqlmine_distinguishing_sets as
-- Distinguishing sets of one value, or of two similar values. Sets with the same common
-- neighbours extend to the same projection, so one of them is enough.
-- One row: (attribute, through, neighbours).
select attribute, through, neighbours
from sqlmine_similarities
group by attribute, through, neighbours;

create or replace temp table sqlmine_pair_projections as
-- Projections of the clusters on two attributes: each distinguishing set, extended to all values
-- that are connected to all its common neighbours. Its strength is the number of those neighbours.
-- `lane` says which other attribute that was, counting from 0; the next steps intersect the lanes.
-- One row: (attribute, lane, members, strength).
with sets as (
    select
        attribute,
        neighbours,
        dense_rank() over (partition by attribute order by through) - 1 as lane,
        row_number() over (partition by attribute order by neighbours) as id
    from sqlmine_distinguishing_sets
),

extended as (
    select sets.attribute, sets.lane, sets.id, connections.other_value as value, sum(twins.twins) as strength
    from (
        select attribute, lane, id, len(neighbours) as size, unnest(neighbours) as neighbour from sets
    ) as sets
    join sqlmine_twins as twins on twins.value = sets.neighbour
    join sqlmine_connections as connections
        on connections.value = sets.neighbour and connections.other_attribute = sets.attribute
    group by sets.attribute, sets.lane, sets.id, sets.size, connections.other_value
    having count(*) = sets.size
)

select attribute, lane, array_sort(array_agg(value)) as members, cast(min(strength) as bigint) as strength
from extended
group by attribute, lane, id;

create or replace temp table sqlmine_intersection_join_1 as
-- The intersection join: a cluster's side is the intersection of its projections through each of
-- its other attributes. Lanes meet in pairs, so each round halves their number.
-- One row: (attribute, lane, members, strength).
with members as (
    select attribute, lane, strength, id, unnest(members) as value
    from (select *, row_number() over () as id from sqlmine_pair_projections) as numbered
),

met as (
    select a.attribute, a.lane, array_sort(array_agg(a.value)) as members, a.strength + b.strength as strength
    from members as a
    join members as b on b.value = a.value and b.lane = a.lane + 1
    where a.lane % 2 = 0
    group by a.attribute, a.lane, a.id, a.strength, b.id, b.strength
    union all
    -- A region need not span the attributes of both lanes.
    select attribute, lane, members, strength from sqlmine_pair_projections
)

select attribute, lane // 2 as lane, members, max(strength) as strength
from met
group by attribute, lane // 2, members;


-- ==== Synthesis ====

create or replace temp table sqlmine_reach as
-- The values of other attributes that are strongly connected to all of a projection.
-- Projections are numbered within their attribute, strongest first.
-- One row: (attribute, projection, other_attribute, other_value).
with members as (
    select attribute, projection, len(members) as size, unnest(members) as value
    from (
        select *, row_number() over (partition by attribute order by strength desc, members) as projection
        from sqlmine_intersection_join_1
    ) as numbered
)

select members.attribute, members.projection, connections.other_attribute, connections.other_value
from members
join sqlmine_connections as connections on connections.value = members.value
group by members.attribute, members.projection, members.size, connections.other_attribute, connections.other_value
having count(*) = members.size;


-- ==== Synthesis, level 2 ====

create or replace temp table sqlmine_candidates_2 as
-- Level-wise synthesis: each region meets each projection of attribute 1, and is pruned to
-- the values that are strongly connected to all of that projection. The new side is every value
-- of the attribute that is connected to all that remains.
-- One row: (members, unchecked), where an unchecked region may not be maximal.
with reach as (
    select projection, other_attribute, other_value
    from sqlmine_reach
    where attribute = 1
),

-- A projection can start a region with an earlier attribute.
starts as (
    select projection, array_sort(array_agg(other_value)) as side
    from reach
    where other_attribute in (2)
    group by projection, other_attribute
),

pruned as (select distinct side as members from starts),

numbered as (select members, row_number() over (order by members) as id from pruned),

sides as (
    select id, array_agg(value) as side
    from (
        select members.id, connections.other_value as value
        from (select id, len(members) as size, unnest(members) as value from numbered) as members
        join sqlmine_connections as connections on connections.value = members.value
        where connections.other_attribute = 1
        group by members.id, members.size, connections.other_value
        having count(*) = members.size
    ) as connected
    group by id
)

select array_sort(concat(members, side)) as members, true as unchecked
from numbered
join sides using (id);

create or replace temp table sqlmine_admitted_2 as
-- A candidate is maximal unless it admits another value of the attributes so far: one that is
-- strongly connected to each of its values from other attributes.
-- One row: (candidate, attribute, value).
with members as (
    select members.candidate, members.size, members.value, twins.attribute
    from (
        select rowid as candidate, len(members) as size, unnest(members) as value
        from sqlmine_candidates_2
        where unchecked
    ) as members
    join sqlmine_twins as twins on twins.value = members.value
),

linked as (
    select members.candidate, members.size, other_attribute as attribute, other_value as value, count(*) as links
    from members
    join sqlmine_connections as connections on connections.value = members.value
    where other_attribute in (2, 1)
    group by members.candidate, members.size, other_attribute, other_value
)

select linked.candidate, linked.attribute, linked.value
from linked
left join (select candidate, attribute, count(*) as size from members group by candidate, attribute) as sides
    on sides.candidate = linked.candidate and sides.attribute = linked.attribute
anti join members on members.candidate = linked.candidate and members.value = linked.value
where linked.links + coalesce(sides.size, 0) = linked.size;


-- ==== Synthesis, level 3 ====

create or replace temp table sqlmine_candidates_3 as
-- Level-wise synthesis: each region meets each projection of attribute 3, and is pruned to
-- the values that are strongly connected to all of that projection. The new side is every value
-- of the attribute that is connected to all that remains.
-- One row: (members, unchecked), where an unchecked region may not be maximal.
with reach as (
    select projection, other_attribute, other_value
    from sqlmine_reach
    where attribute = 3
),

-- A projection can start a region with an earlier attribute.
starts as (
    select projection, array_sort(array_agg(other_value)) as side
    from reach
    where other_attribute in (2, 1)
    group by projection, other_attribute
),

met as (
    select members.id, reach.projection, array_sort(array_agg(members.value)) as side
    from (select rowid as id, unnest(members) as value from sqlmine_candidates_2) as members
    join reach on reach.other_value = members.value
    group by members.id, reach.projection, reach.other_attribute
),

pruned as (
    select array_sort(flatten(array_agg(side))) as members
    from met
    group by id, projection
    union
    select members from sqlmine_candidates_2
    union
    select side from starts anti join met using (projection, side)
),

numbered as (select members, row_number() over (order by members) as id from pruned),

sides as (
    select id, array_agg(value) as side
    from (
        select members.id, connections.other_value as value
        from (select id, len(members) as size, unnest(members) as value from numbered) as members
        join sqlmine_connections as connections on connections.value = members.value
        where connections.other_attribute = 3
        group by members.id, members.size, connections.other_value
        having count(*) = members.size
    ) as connected
    group by id
)

select array_sort(concat(members, side)) as members, true as unchecked
from numbered
join sides using (id)
union all
-- A region that admits no value of the attribute stays as it is.
select members, false from numbered anti join sides using (id) semi join sqlmine_candidates_2 as regions using (members);

create or replace temp table sqlmine_admitted_3 as
-- A candidate is maximal unless it admits another value of the attributes so far: one that is
-- strongly connected to each of its values from other attributes.
-- One row: (candidate, attribute, value).
with members as (
    select members.candidate, members.size, members.value, twins.attribute
    from (
        select rowid as candidate, len(members) as size, unnest(members) as value
        from sqlmine_candidates_3
        where unchecked
    ) as members
    join sqlmine_twins as twins on twins.value = members.value
),

linked as (
    select members.candidate, members.size, other_attribute as attribute, other_value as value, count(*) as links
    from members
    join sqlmine_connections as connections on connections.value = members.value
    where other_attribute in (2, 1, 3)
    group by members.candidate, members.size, other_attribute, other_value
)

select linked.candidate, linked.attribute, linked.value
from linked
left join (select candidate, attribute, count(*) as size from members group by candidate, attribute) as sides
    on sides.candidate = linked.candidate and sides.attribute = linked.attribute
anti join members on members.candidate = linked.candidate and members.value = linked.value
where linked.links + coalesce(sides.size, 0) = linked.size;

create or replace temp table sqlmine_grown_3 as
-- A candidate that is not maximal is dropped for the larger region, which is usually a candidate
-- already. An admitted value is added if it is connected to all those of earlier attributes; where
-- one is left over, the region has to be checked again.
-- One row: (members, unchecked).
with linked as (
    select admitted.candidate, other_value as value, count(*) as links
    from sqlmine_admitted_3 as admitted
    join sqlmine_connections as connections on connections.value = admitted.value
    where other_attribute > admitted.attribute and other_attribute in (2, 1, 3)
    group by admitted.candidate, other_value
),

judged as (
    select candidate, value, earlier = coalesce(links, 0) as added
    from (select *, rank() over (partition by candidate order by attribute) - 1 as earlier from sqlmine_admitted_3) as admitted
    left join linked using (candidate, value)
),

grown as (
    select array_sort(array_agg(value) filter (where added)) as members, not bool_and(added) as unchecked
    from (
        select rowid as candidate, unnest(members) as value, true as added from sqlmine_candidates_3
        union all
        select candidate, value, added from judged
    ) as every_value
    group by candidate
)

select members, bool_and(unchecked) as unchecked from grown group by members;

create or replace temp table sqlmine_admitted_3_v2 as
-- A candidate is maximal unless it admits another value of the attributes so far: one that is
-- strongly connected to each of its values from other attributes.
-- One row: (candidate, attribute, value).
with members as (
    select members.candidate, members.size, members.value, twins.attribute
    from (
        select rowid as candidate, len(members) as size, unnest(members) as value
        from sqlmine_grown_3
        where unchecked
    ) as members
    join sqlmine_twins as twins on twins.value = members.value
),

linked as (
    select members.candidate, members.size, other_attribute as attribute, other_value as value, count(*) as links
    from members
    join sqlmine_connections as connections on connections.value = members.value
    where other_attribute in (2, 1, 3)
    group by members.candidate, members.size, other_attribute, other_value
)

select linked.candidate, linked.attribute, linked.value
from linked
left join (select candidate, attribute, count(*) as size from members group by candidate, attribute) as sides
    on sides.candidate = linked.candidate and sides.attribute = linked.attribute
anti join members on members.candidate = linked.candidate and members.value = linked.value
where linked.links + coalesce(sides.size, 0) = linked.size;


-- ==== Validation ====

create or replace temp table sqlmine_sides as
-- The candidates, numbered from 0, with every leader's twins put back. A side is expected to hold
-- part / whole of the rows.
-- A side with too few rows cannot reach the minimum share, so it is left out.
-- One row: (candidate, attribute, members, part, whole, total).
with sides as (
    select
        members.id,
        domains.attribute,
        array_sort(array_agg(domains.value)) as members,
        cast(sum(domains.frequency) as bigint) as frequency,
        domains.domain_size,
        domains.total
    from (
        select id, unnest(members) as leader
        from (select members, row_number() over (order by members) as id from sqlmine_grown_3) as numbered
    ) as members
    join sqlmine_twins as twins on twins.leader = members.leader
    join sqlmine_domains as domains on domains.value = twins.value
    group by members.id, domains.attribute, domains.domain_size, domains.total
)

select
    dense_rank() over (order by id) - 1 as candidate,
    attribute,
    members,
    frequency as part,
    total as whole,
    total
from sides
where not cast(frequency as hugeint) * 100 < cast(total as hugeint) * 1;

create or replace temp table sqlmine_ordered_sides as
-- Each region's sides in order of what they say. The information in two sides is their common rows
-- times the logarithm of their lift. The best two go first, and the rest by the sum of theirs.
-- One row: a side, with its place.
with members as (
    select candidate, attribute, part / whole as share, total, unnest(members) as value from sqlmine_sides
),

-- On its own, so that the members of a region are never joined with each other first.
connected as materialized (
    select members.candidate, members.attribute, members.share, members.total, pairs.other_value, pairs.together
    from members
    join sqlmine_vouched_pairs as pairs on pairs.value = members.value
),

two_sides as (
    select
        a.candidate,
        [a.attribute, b.attribute] as attributes,
        cast(round(1000 * sum(together) * ln(sum(together) / (a.total * a.share * b.share))) as bigint) as information
    from connected as a
    join members as b on b.candidate = a.candidate and b.value = a.other_value
    group by a.candidate, a.attribute, b.attribute, a.total, a.share, b.share
),

each_side as (
    select candidate, attribute, min(place) = 1 as is_best, sum(information) as information
    from (
        select candidate, information, place, unnest(attributes) as attribute
        from (select *, row_number() over (partition by candidate order by information desc, attributes) as place from two_sides) as ranked
    ) as ends
    group by candidate, attribute
)

select
    sides.*,
    row_number() over (
        partition by sides.candidate order by is_best desc nulls last, information desc nulls last, sides.attribute
    ) as place
from sqlmine_sides as sides
left join each_side on each_side.candidate = sides.candidate and each_side.attribute = sides.attribute;

create or replace temp table sqlmine_shorter_regions as
-- The first two sides of each region, its first three, and so on, are all candidates.
-- One row: (region, sides, candidate); equal candidates have one number.
with beginnings as (
    select ending.candidate as region, ending.place as sides, array_sort(flatten(array_agg(earlier.members))) as members
    from sqlmine_ordered_sides as ending
    join sqlmine_ordered_sides as earlier on earlier.candidate = ending.candidate and earlier.place <= ending.place
    where ending.place >= 2
    group by ending.candidate, ending.place
)

select region, sides, dense_rank() over (order by members) - 1 as candidate from beginnings;

create or replace temp table sqlmine_shorter_sides as
-- The sides of those candidates.
-- One row: (candidate, attribute, members, part, whole, total).
select distinct shorter.candidate, attribute, members, part, whole, total
from sqlmine_shorter_regions as shorter
join sqlmine_ordered_sides as ordered on ordered.candidate = shorter.region and ordered.place <= shorter.sides;

create or replace temp table sqlmine_masks as
-- A lookup that tests a row against 63 candidates (a block) at once, one bit for each.
-- mask[value] has the bits of the candidates that admit that value; a candidate admits every value
-- of an attribute that it does not mention. After the values comes one entry for each attribute's NULL.
-- One row: (block, mask).
with sides as (
    select candidate // 63 as block, cast((1::ubigint << (candidate % 63)::ubigint) as bigint) as flag, attribute, members
    from sqlmine_shorter_sides
),

places as (
    select attribute, value from sqlmine_domains
    union
    select attribute, (select count(*) from sqlmine_domains) + attribute from sqlmine_domains
),

blocks as (select block, bit_or(flag) as flags from sides group by block),

bound as (select block, attribute, bit_or(flag) as flags from sides group by block, attribute),

listed as (
    select block, value, bit_or(flag) as flags
    from (select block, flag, unnest(members) as value from sides) as members
    group by block, value
)

select
    blocks.block,
    array_agg(blocks.flags - coalesce(bound.flags, 0) + coalesce(listed.flags, 0) order by places.value) as mask
from blocks
cross join places
left join bound on bound.block = blocks.block and bound.attribute = places.attribute
left join listed on listed.block = blocks.block and listed.value = places.value
group by blocks.block;

create or replace temp table sqlmine_matches as
-- Validation, in one scan for all candidates: a row is in those whose bit all its values have.
-- A NULL reads its attribute's own place in the mask, after the 21 places of the values.
-- One row: (row_id, block, flags), where there is such a candidate.
select row_id, block, flags
from (
    select
        tuples.rowid as row_id,
        block,
        mask[coalesce(a1, 22)]
        & mask[coalesce(a2, 23)]
        & mask[coalesce(a3, 24)] as flags
    from sqlmine_tuples as tuples
    cross join sqlmine_masks as masks
) as flagged
where flags <> 0;

create or replace temp table sqlmine_validated as
-- The candidates that hold more than alpha times the expected rows, best first. The gain is the
-- information in a cluster: its rows, times the logarithm of how much denser it is than expected.
-- One row: (candidate, place, gain, own_gain, attributes, frequency, expected, total).
with shares as (
    select
        candidate,
        candidate // 63 as block,
        cast((1::ubigint << (candidate % 63)::ubigint) as bigint) as flag,
        total,
        array_agg(attribute) as attributes,
        array_agg(part order by attribute) as parts,
        array_agg(whole order by attribute) as wholes
    from sqlmine_shorter_sides as sides
    group by candidate, total
),

counts as (
    select shares.candidate, cast(sum(patterns.frequency) as bigint) as frequency
    from shares
    join (select block, flags, count(*) as frequency from sqlmine_matches group by block, flags) as patterns
        on patterns.block = shares.block
    where patterns.flags & shares.flag <> 0
    group by shares.candidate
),

counted as (
    select
        candidate, attributes, frequency, total,
        list_reduce(generate_series(1, len(parts)), lambda so_far, i: so_far * parts[i] / wholes[i], cast(total as double)) as expected
    from shares
    join counts using (candidate)
),

judged as (
    select
        *,
        round(frequency * ln(frequency / expected), 6) as gain,
        round(frequency * greatest(ln(frequency / expected), 0), 6) as own_gain
    from counted
)

select
    candidate, row_number() over (order by own_gain desc, gain desc, candidate) as place,
    gain, own_gain, attributes, frequency, expected, total
from judged
-- The margin is for rounding in the product: a region exactly on the threshold is out.
where cast(frequency as double) * 4 > expected * 5 * (1 + 1e-13)
    and cast(frequency as hugeint) * 100 >= cast(total as hugeint) * 1;

create or replace temp table sqlmine_shortened as
-- Of each region and its versions with fewer sides, keep the one that tells most about many rows:
-- that with the highest gain times the square root of its rows.
-- One row: as for the clusters.
with ranked as (
    select
        clusters.candidate,
        row_number() over (
            partition by shorter.region order by own_gain * sqrt(frequency) desc, gain * sqrt(frequency) desc, shorter.sides desc
        ) as place
    from sqlmine_shorter_regions as shorter
    join sqlmine_validated as clusters on clusters.candidate = shorter.candidate
)

select clusters.*
from sqlmine_validated as clusters
where candidate in (select candidate from ranked where place = 1);


-- ==== Choice ====

create or replace temp table sqlmine_value_frequencies as
-- How many of each cluster's rows have each value.
-- One row: (candidate, value, frequency).
with matches as (
    select matches.row_id, matches.block, matches.flags & wanted.flags as flags
    from sqlmine_matches as matches
    join (
        select candidate // 63 as block, bit_or(cast((1::ubigint << (candidate % 63)::ubigint) as bigint)) as flags from sqlmine_shortened group by 1
    ) as wanted on wanted.block = matches.block
    where matches.flags & wanted.flags <> 0
),

patterns as (
    select block, flags, value, count(*) as frequency
    from (
        select block, flags, unnest([a1, a2, a3]) as value
        from matches
        join sqlmine_tuples as tuples on tuples.rowid = matches.row_id
    ) as cells
    where value is not null
    group by block, flags, value
)

select clusters.candidate, patterns.value, cast(sum(patterns.frequency) as bigint) as frequency
from (select candidate, candidate // 63 as block, cast((1::ubigint << (candidate % 63)::ubigint) as bigint) as flag from sqlmine_shortened) as clusters
join patterns on patterns.block = clusters.block
where patterns.flags & clusters.flag <> 0
group by clusters.candidate, patterns.value;

create or replace temp table sqlmine_repeats as
-- A cluster repeats a better one if their rows differ from the whole table in the same way (the
-- cosine between their departures from the table's shares is high), unless it says at least half
-- as much, and about other columns. It also does if it is a mere detail of that one: they have a
-- column in common, and it has a small part of the gain.
-- One row: (better, worse), both places.
with overall as (
    select value, frequency / total as share from sqlmine_domains
),

shares as (
    select clusters.place, frequencies.value, frequencies.frequency / clusters.frequency as share, overall.share as overall
    from sqlmine_shortened as clusters
    join sqlmine_value_frequencies as frequencies on frequencies.candidate = clusters.candidate
    join overall on overall.value = frequencies.value
),

-- The sum of (a - overall) * (b - overall) is multiplied out, so that absent values need no row.
terms as (
    select
        place,
        sum(share * overall) - (select sum(share * share) from overall) / 2 as usual,
        sqrt(greatest(sum(share * (share - 2 * overall)) + (select sum(share * share) from overall), 1e-12)) as length
    from shares
    group by place
),

common as (
    select a.place as better, b.place as worse, sum(a.share * b.share) as product
    from shares as a
    join shares as b on a.value = b.value and a.place < b.place
    group by a.place, b.place
),

described as (
    select place, usual, length, attributes, coalesce(nullif(own_gain, 0), gain) as gain
    from terms
    join sqlmine_shortened as clusters using (place)
)

select a.place as better, b.place as worse
from described as a
join described as b on a.place < b.place
left join common on common.better = a.place and common.worse = b.place
where case
    when len(array_intersect(a.attributes, b.attributes)) > 0
    then round((coalesce(common.product, 0) - a.usual - b.usual) / a.length / b.length, 9) > 0.2 or b.gain < 0.1 * a.gain
    else round((coalesce(common.product, 0) - a.usual - b.usual) / a.length / b.length, 9) > 0.2 and b.gain < a.gain / 2
end;

create or replace temp table sqlmine_choice as
-- A round of the greedy choice: a cluster is chosen once every better one that it repeats is out,
-- and it is out once it repeats one that is chosen.
-- One row: as for the clusters.
with undecided_or_chosen as (
    select *
    from sqlmine_shortened
)

select *
from undecided_or_chosen
where place not in (select worse from sqlmine_repeats where better in (select place from undecided_or_chosen));

create or replace temp table sqlmine_choice_v2 as
-- A round of the greedy choice: a cluster is chosen once every better one that it repeats is out,
-- and it is out once it repeats one that is chosen.
-- One row: as for the clusters.
with undecided_or_chosen as (
    select *
    from sqlmine_shortened
    where place not in (select worse from sqlmine_repeats where better in (select place from sqlmine_choice))
)

select *
from undecided_or_chosen
where place not in (select worse from sqlmine_repeats where better in (select place from undecided_or_chosen));

create or replace temp table sqlmine_mostly_new as
-- The clusters that have at least a third of their rows outside every better one.
select clusters.*
from sqlmine_choice_v2 as clusters
join (
    select place, count(*) as frequency
    from (
        -- Each row that is in a cluster, with the place of the best one that it is in.
        -- One row: (row_id, place).
        select row_id, min(clusters.place) as place
        from (
            select matches.row_id, matches.block, matches.flags & wanted.flags as flags
            from sqlmine_matches as matches
            join (
                select candidate // 63 as block, bit_or(cast((1::ubigint << (candidate % 63)::ubigint) as bigint)) as flags from sqlmine_choice_v2 group by 1
            ) as wanted on wanted.block = matches.block
            where matches.flags & wanted.flags <> 0
        ) as matches
        join (select place, candidate // 63 as block, cast((1::ubigint << (candidate % 63)::ubigint) as bigint) as flag from sqlmine_choice_v2) as clusters on clusters.block = matches.block
        where matches.flags & clusters.flag <> 0
        group by row_id
    ) as firsts
    group by place
) as own on own.place = clusters.place
where 3 * own.frequency >= clusters.frequency;


-- ==== Decode ====

create or replace temp table sqlmine_regions as
-- The regions in the source's own names and values, each with the condition that picks its rows.
-- One row: (candidate, region, predicate).
with side_values as (
    select
        members.candidate, domains.attribute, domains.name, domains.label,
        case
            when domains.attribute not in (2) then try_cast(domains.label as double)
            when domains.label like 'below %' then cast('-inf' as double)
            when domains.label like 'from %' then cast('inf' as double)
            else coalesce(try_cast(substr(domains.label, 2, instr(domains.label, ',') - 2) as double), 0)
        end as amount
    from (
        select candidate, unnest(members) as value from sqlmine_shorter_sides as sides semi join sqlmine_mostly_new as chosen using (candidate)
    ) as members
    join sqlmine_domains as domains on domains.value = members.value
),

-- Numbers and ranges go from low to high. Text goes by its letters, and so do ranges of dates.
sides as (
    select candidate, attribute, name, array_agg(label order by ordinal) as labels
    from (
        select *, row_number() over (partition by candidate, attribute order by amount nulls last, label) as ordinal
        from side_values
    ) as ordered
    group by candidate, attribute, name
),

conditions as (
    select
        *,
        case attribute
            when 2 then '(' || array_to_string(list_transform(labels, lambda x: case x
                when 'below 1.9' then 'try_cast("revenue" as double) < 1.9'
                when '[1.9, 3.2)' then 'try_cast("revenue" as double) >= 1.9 and try_cast("revenue" as double) < 3.2'
                when '[3.2, 5)' then 'try_cast("revenue" as double) >= 3.2 and try_cast("revenue" as double) < 5'
                when 'from 5' then 'nullif(try_cast("revenue" as double), cast(''nan'' as double)) >= 5'
            end), ' or ') || ')'
            when 1 then '"product"' || ' in (' || listing || ')'
            when 3 then '"quantity"' || ' in (' || listing || ')'
        end as test
    from (select *, array_to_string(list_transform(labels, lambda x: '''' || replace(x, '''', '''''') || ''''), ', ') as listing from sides) as listed
)

select
    candidate,
    map(array_agg(name order by attribute), array_agg(labels order by attribute)) as region,
    array_to_string(array_agg(test order by attribute), ' and ') as predicate
from conditions
group by candidate;

create or replace temp table sqlmine_clusters as
-- The clusters in the source's own names and values. `lifts` says how many times commoner each value is
-- among a cluster's rows than in the table, which finds the nearest cluster. It is saved, so it
-- leaves out values that could name a person, unless a region shows them.
-- One row: (cluster, candidate, region, frequency, support, expected, predicate, lifts).
with chosen as (
    select *, cast(row_number() over (order by place) as int) as cluster from sqlmine_mostly_new
),

shown_values as (
    select unnest(members) as value from sqlmine_shorter_sides as sides semi join chosen using (candidate)
),

-- A value of a column with many is saved only if it is clearly commoner in some cluster.
safe_values as (
    select domains.value
    from chosen
    join sqlmine_value_frequencies as inside on inside.candidate = chosen.candidate
    join sqlmine_domains as domains on domains.value = inside.value
    where domains.frequency * 100 >= domains.total and case
        when domains.domain_size <= 12 then domains.frequency >= 5
        when domains.domain_size <= 50 then domains.frequency >= 25
            and inside.frequency >= 2 * domains.frequency / domains.total * chosen.frequency + 25
    end
),

saved_lifts as (
    select
        chosen.candidate,
        array_sort(array_agg(struct_pack(attribute := domains.name, value := domains.label, lift := cast(frequencies.frequency as double) * domains.total / chosen.frequency / domains.frequency))) as lifts
    from chosen
    join sqlmine_value_frequencies as frequencies on frequencies.candidate = chosen.candidate
    join sqlmine_domains as domains on domains.value = frequencies.value
    where domains.value in (select value from shown_values union select value from safe_values)
    group by chosen.candidate
)

select
    chosen.cluster,
    chosen.candidate,
    regions.region,
    chosen.frequency,
    chosen.frequency / chosen.total as support,
    chosen.expected,
    regions.predicate,
    saved_lifts.lifts
from chosen
join sqlmine_regions as regions on regions.candidate = chosen.candidate
join saved_lifts on saved_lifts.candidate = chosen.candidate;


-- ==== Check ====

drop table if exists temp.main.sqlmine_check_1;
create or replace temp table sqlmine_check_1 as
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
            select 1 from sqlmine_rows having count(*) <> 1554 union all
            select 1 from sqlmine_domains having count(*) <> 21 union all
            select 1 from sqlmine_tuples having count(*) <> 1554 union all
            select 1 from sqlmine_dense_pairs having count(*) <> 27 union all
            select 1 from sqlmine_beyond_chance having count(*) <> 23 union all
            select 1 from sqlmine_vouched_pairs having count(*) <> 23 union all
            select 1 from sqlmine_twins having count(*) <> 21 union all
            select 1 from sqlmine_connections having count(*) <> 28 union all
            select 1 from sqlmine_similarities having count(*) <> 30 union all
            select 1 from sqlmine_copies having count(*) <> 0 union all
            select 1 from sqlmine_distinguishing_sets having count(*) <> 18 union all
            select 1 from sqlmine_pair_projections having count(*) <> 18 union all
            select 1 from sqlmine_intersection_join_1 having count(*) <> 17 union all
            select 1 from sqlmine_candidates_2 having count(*) <> 7 union all
            select 1 from sqlmine_admitted_2 having count(*) <> 0 union all
            select 1 from sqlmine_candidates_3 having count(*) <> 13 union all
            select 1 from sqlmine_admitted_3 having count(*) <> 4 union all
            select 1 from sqlmine_grown_3 having count(*) <> 9 union all
            select 1 from sqlmine_admitted_3_v2 having count(*) <> 0 union all
            select 1 from sqlmine_shortened having count(*) <> 9 union all
            select 1 from sqlmine_value_frequencies having count(*) <> 78 union all
            select 1 from sqlmine_repeats having count(*) <> 10 union all
            select 1 from sqlmine_choice having count(*) <> 4 union all
            select 1 from sqlmine_choice_v2 having count(*) <> 4 union all
            select 1 from sqlmine_mostly_new having count(*) <> 4 union all
            select 1 from sqlmine_clusters having count(*) <> 4 union all
            select 1
            from (
                select c1, c2, c3, c4, c5, c6, 1
                from (
                    -- What each column holds, which decides how it is read. Whole numbers are quantities such as ages, and
                    -- not codes, if neighbours are about equally common and the last tenth of their range has few rows.
                    -- One row: (position, values, rows filled, mean words, shape of its numbers, what it looks like).
                    with numbers as (
                        select position, value, frequency, nullif(try_cast(value as double), cast('nan' as double)) as number
                        from sqlmine_value_counts
                    ),
                    
                    highest as (select position, max(number) as highest from numbers group by position)
                    
                    select
                        numbers.position,
                        count(*),
                        cast(sum(numbers.frequency) as bigint),
                        avg(1 + length(numbers.value) - length(replace(numbers.value, ' ', ''))),
                        case
                            when min(number) in (0, 1) and count(*) >= 0.95 * (max(number) - min(number) + 1) then
                                case
                                    when 40 * sum(numbers.frequency) filter (where number > 0.9 * highest) < sum(numbers.frequency)
                                        and 3 * sum(abs(numbers.frequency - following.frequency)) < sum(numbers.frequency)
                                    then 'thinning'
                                    else 'counting'
                                end
                            when 3 * count(*) >= max(number) - min(number) or avg(length(numbers.value)) >= 6.5 then 'serial'
                        end,
                        case
                            when bool_and(regexp_full_match(numbers.value, '[+-]?(0|[1-9][0-9]*)')) then 'whole'
                            when bool_and(regexp_full_match(numbers.value, '(?i)[+-]?(((0|[1-9][0-9]*)(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?|nan|inf(inity)?)')) then 'number'
                            when bool_and(regexp_full_match(numbers.value, '[0-9]{4}-[0-9]{2}-[0-9]{2}')) then 'date'
                            when bool_and(regexp_full_match(numbers.value, '[0-9]{4}-[0-9]{2}-[0-9]{2}([ T][0-9]{2}:[0-9]{2}(:[0-9.]+)?)?(Z|\+00(:00)?)?')) then 'timestamp'
                        end
                    from numbers
                    join highest on highest.position = numbers.position
                    left join (select position, number - 1 as before, max(frequency) as frequency from numbers group by position, number - 1) as following
                        on following.position = numbers.position and following.before = numbers.number
                    group by numbers.position
                ) as now (c1, c2, c3, c4, c5, c6)
                union all
                values (1, 14, 1554, cast('1.1428571428571428' as double), NULL, NULL, -1), (2, 39, 1554, cast('1.0' as double), 'serial', 'number', -1), (3, 3, 1554, cast('1.0' as double), 'counting', 'whole', -1)
            ) as figures (c1, c2, c3, c4, c5, c6, now_or_then)
            group by c1, c2, c3, round(c4, 6), c5, c6
            having sum(now_or_then) <> 0
            union all
            select 1
            from (
                select c1, c2, c3, 1
                from (
                    -- One row: (column, its cuts, those in which an edge falls).
                    select name, count(*), count(*) filter (where
                        false
                        or (name = 'c2' and nullif(try_cast(below as double), cast('nan' as double)) < cast('1.9' as double) and cast('1.9' as double) <= nullif(try_cast(above as double), cast('nan' as double)))
                        or (name = 'c2' and nullif(try_cast(below as double), cast('nan' as double)) < cast('3.2' as double) and cast('3.2' as double) <= nullif(try_cast(above as double), cast('nan' as double)))
                        or (name = 'c2' and nullif(try_cast(below as double), cast('nan' as double)) < cast('5' as double) and cast('5' as double) <= nullif(try_cast(above as double), cast('nan' as double)))
                    )
                    from sqlmine_bins_edges
                    group by name
                ) as now (c1, c2, c3)
                union all
                values ('c2', 3, 3, -1)
            ) as figures (c1, c2, c3, now_or_then)
            group by c1, c2, c3
            having sum(now_or_then) <> 0
            union all
            select 1
            from (
                select c1, c2, 1
                from (
                    -- For each attribute with a connection, the rows of its self-join; the largest comes first.
                    -- One row: (attribute, self_join).
                    select attribute, cast(sum(degree * (degree + 1) / 2) as bigint) as self_join
                    from (
                        select attribute, count(*) as degree from sqlmine_connections group by attribute, other_value
                    ) as degrees
                    group by attribute
                    order by self_join desc, attribute
                ) as now (c1, c2)
                union all
                values (2, 19, -1), (1, 18, -1), (3, 4, -1)
            ) as figures (c1, c2, now_or_then)
            group by c1, c2
            having sum(now_or_then) <> 0
            union all
            select 1
            from (
                select c1, 1
                from (
                    -- The highest lane, which says how many rounds the intersection join takes.
                    select max(lane) from sqlmine_pair_projections
                ) as now (c1)
                union all
                values (1, -1)
            ) as figures (c1, now_or_then)
            group by c1
            having sum(now_or_then) <> 0
            union all
            select 1
            from (
                select c1, c2, 1
                from (
                    -- How many projections each attribute has.
                    -- One row: (attribute, projections).
                    select attribute, count(*) from sqlmine_intersection_join_1 group by attribute
                ) as now (c1, c2)
                union all
                values (1, 7, -1), (2, 8, -1), (3, 2, -1)
            ) as figures (c1, c2, now_or_then)
            group by c1, c2
            having sum(now_or_then) <> 0
            union all
            select 1
            from (
                select c1, 1
                from (
                    -- How many rows are in at least one of the clusters.
                    select count(*)
                    from (
                        select distinct row_id
                        from (
                            select matches.row_id, matches.block, matches.flags & wanted.flags as flags
                            from sqlmine_matches as matches
                            join (
                                select candidate // 63 as block, bit_or(cast((1::ubigint << (candidate % 63)::ubigint) as bigint)) as flags from sqlmine_mostly_new group by 1
                            ) as wanted on wanted.block = matches.block
                            where matches.flags & wanted.flags <> 0
                        ) as matches
                    ) as covered
                ) as now (c1)
                union all
                values (1382, -1)
            ) as figures (c1, now_or_then)
            group by c1
            having sum(now_or_then) <> 0
            union all
            select 1
            from (
                -- The attributes with values that a collation could take for one.
                select attribute
                from sqlmine_domains
                group by attribute
                having count(distinct lower(strip_accents(label))) < count(*)
            ) as none_then
        ) as differences
    )
) as problems;


-- ==== Result ====

select
    cluster as "cluster",
    region as "region",
    frequency as "count",
    support as "support",
    expected as "expected",
    predicate as "predicate"
from sqlmine_clusters as result
-- A check that fails leaves no table, so a client that goes on after an error gets no rows.
where not exists (select 1 from sqlmine_check_1)
order by result.cluster asc nulls last;
