{% from "macros/rules.sql" import join_segment %}
-- A rule's evidence for an item is the count that it has beyond chance, less a standard deviation
-- for each item of its antecedent, as a share of that one's count. Large baskets hold more by chance.
with items as (
    select dictionary.segment, dictionary.code, support, size, share
    from {{ totals | nest }} as totals
    {{ join_segment(segments, by, "totals") }}
    join {{ dictionary }} as dictionary on dictionary.segment = segments.segment and dictionary.value = totals.item
),

-- An antecedent can offer an item in several consequents. The most confident of them counts.
offered as (
    select
        node, code,
        max(confidence) as confidence, max(count) as count, max(antecedent_count) as n, max(baskets) as baskets,
        max(confidence / nullif(lift, 0)) as consequent_support
    from {{ entries | nest }} as entries
    group by node, code
),

-- The baskets of an antecedent are taken to be as large as those of its item with the largest.
sizes as (
    select node, members.segment, count(*) as length, coalesce(max(size), 1) as size
    from (select node, segment, {{ db.explode("antecedent_codes") }} as code from {{ antecedents }}) as members
    left join items on items.segment = members.segment and items.code = members.code
    group by node, members.segment
),

expected as (
    select
        offered.*, sizes.segment, length,
        coalesce(support, consequent_support, 0) as support,
        baskets * coalesce(support, consequent_support, 0) as item_count,
        n * sizes.size * coalesce(share, consequent_support, 0) as by_chance
    from offered
    join sizes on sizes.node = offered.node
    left join items on items.segment = sizes.segment and items.code = offered.code
),

excesses as (
    select *, greatest(n * confidence - by_chance - length * sqrt(by_chance), 0) as excess from expected
),

-- The rules for an item that many others explain say much the same, so each counts for less.
-- `overlap` sums the squared correlations of the item with its one-item antecedents.
overlaps_of_items as (
    select
        segment, code,
        sum(cast(round(1e9 * excess * excess / (n + {{ shrinkage }}) / (item_count + {{ shrinkage }})) as bigint)) / 1e9 as overlap
    from excesses
    where length = 1
    group by segment, code
),

evidence as (
    select excesses.*, excess / (n + {{ shrinkage }}) / (1 + {{ overlap_weight }} * coalesce(overlap, 0)) as score
    from excesses
    left join overlaps_of_items using (segment, code)
)

-- One-item antecedents are `added` up. A longer one repeats their evidence, so it stands `alone`.
-- All are in billionths, so that no sum depends on the order of its terms.
select
    node, code, score, confidence / nullif(support, 0) as lift, count,
    cast(round(1e9 * if(length = 1, score, 0)) as int) as added,
    cast(round(1e9 * score) as int) as alone,
    cast(round(1e9 * {{ popularity }} * support) as int) as start
from evidence
