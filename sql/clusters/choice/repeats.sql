-- A cluster repeats a better one if their rows differ from the whole table in the same way (the
-- cosine between their departures from the table's shares is high), unless it says at least half
-- as much, and about other columns. It also does if it is a mere detail of that one: they have a
-- column in common, and it has a small part of the gain.
-- One row: (better, worse), both places.
with overall as (
    select value, frequency / total as share from {{ domains }}
),

shares as (
    select clusters.place, frequencies.value, frequencies.frequency / clusters.frequency as share, overall.share as overall
    from {{ clusters }} as clusters
    join {{ frequencies }} as frequencies on frequencies.candidate = clusters.candidate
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
    join {{ clusters }} as clusters using (place)
)

select a.place as better, b.place as worse
from described as a
join described as b on a.place < b.place
left join common on common.better = a.place and common.worse = b.place
{% set is_alike = "round((coalesce(common.product, 0) - a.usual - b.usual) / a.length / b.length, 9) > %s" % max_similarity %}
where case
    when {{ db.length("array_intersect(a.attributes, b.attributes)") }} > 0
    then {{ is_alike }} or b.gain < {{ min_gain }} * a.gain
    else {{ is_alike }} and b.gain < a.gain / 2
end
