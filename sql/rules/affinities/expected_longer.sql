{% from "rules/affinities/formulas.sql" import exact_sum, least_in_kit, size_factor %}
-- The most baskets that the parts of a longer set predict for it, band by band. For a, b and c:
--   a split takes c for unrelated to the rest:     count(ab) * count(c) / baskets
--   a chain takes b and c for linked only by a:    count(ab) * count(ac) / count(a)
-- A kit is sold whole more than in parts, so that no part explains it; only splits apply to it.
-- One row: (id, segment, codes, count, weakest_part, is_kit, expected).
with members as (
    select id, segment, item, {{ db.filter("codes", "code", "code <> item") }} as rest
    from (select id, segment, codes, {{ db.explode("codes") }} as item from {{ sets | nest }} as sets) as sets
),

-- Each item of each set beside the rest of the set, in each band.
sides as (
    select
        members.*,
        bands.band,
        coalesce(rests.count, 0) as rest_count,
        coalesce(items.count, 0) / bands.baskets as share,
        {{ length }} - sum(items.count) over (partition by members.id, bands.band) / bands.baskets as all_absences
    from members
    join {{ model.bands }} as bands on bands.segment = members.segment
    left join {{ model.band_items }} as items on items.segment = members.segment and items.item = members.item and items.band = bands.band
    left join {{ rests | nest }} as rests on rests.segment = members.segment and rests.codes = members.rest and rests.band = bands.band
),

splits as (
    select id, {{ exact_sum("rest_count * share * " ~ size_factor("(1 - share)", "(all_absences - (1 - share))", length)) }} as expected
    from sides
    join {{ model.bands }} as bands on bands.segment = sides.segment and bands.band = sides.band
    where bands.largest >= {{ length }}
    group by id, item
),

chains as (
    select b.id, {{ exact_sum("b.rest_count * (c.rest_count / links.count) * " ~ size_factor("(1 - b.share)", "(1 - c.share)", 2)) }} as expected
    from sides as b
    join sides as c on c.id = b.id and c.band = b.band and c.item < b.item
    join {{ links | nest }} as links on links.segment = b.segment and links.band = b.band and links.codes = {{ db.filter("b.rest", "code", "code <> c.item") }}
    join {{ model.bands }} as bands on bands.segment = b.segment and bands.band = b.band
    where bands.largest >= {{ length }}
    group by b.id, b.item, c.item
),

commonest_parts as (
    select id, max(count) as count
    from (select id, sum(rest_count) as count from sides group by id, item) as parts
    group by id
)

select
    sets.id,
    sets.segment,
    sets.codes,
    sets.count,
    sets.weakest_part,
    sets.count >= {{ least_in_kit("parts.count") }} as is_kit,
    case when sets.count >= {{ least_in_kit("parts.count") }} then splits.expected else greatest(splits.expected, chains.expected) end as expected
from {{ sets | nest(0) }} as sets
join commonest_parts as parts on parts.id = sets.id
join (select id, max(expected) as expected from splits group by id) as splits on splits.id = sets.id
left join (select id, max(expected) as expected from chains group by id) as chains on chains.id = sets.id
where splits.expected > 0
