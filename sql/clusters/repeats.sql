-- Two clusters repeat each other when their rows differ from the whole table in the same way: the
-- cosine between their departures from the table's shares, in the chi-square metric, is high.
-- One row: (better, worse), both places.
with shares as (
    select
        clusters.place,
        profiles.value,
        profiles.frequency / clusters.frequency as share,
        domains.frequency / domains.total as overall
    from {{ clusters }} as clusters
    join {{ profiles }} as profiles on profiles.candidate = clusters.candidate
    join {{ domains }} as domains on domains.value = profiles.value
    semi join {{ twins }} as twins on twins.value = profiles.value
),

masses as (select place, sum(share) as mass from shares group by place),

-- The sum of (a - overall) * (b - overall) / overall, multiplied out so that absent values need no row.
products as (
    select
        a.place as better,
        b.place as worse,
        coalesce(common.product, 0) - a.mass - b.mass + (
            select sum(frequency / total) from {{ domains }} as domains semi join {{ twins }} as twins using (value)
        ) as product
    from masses as a
    join masses as b on a.place <= b.place
    left join (
        select a.place as better, b.place as worse, sum(a.share * b.share / a.overall) as product
        from shares as a
        join shares as b on a.value = b.value and a.place <= b.place
        group by a.place, b.place
    ) as common on common.better = a.place and common.worse = b.place
),

lengths as (select better as place, sqrt(greatest(product, 1e-12)) as length from products where better = worse)

select products.better, products.worse
from products
join lengths as a on a.place = products.better
join lengths as b on b.place = products.worse
where products.better < products.worse and round(products.product / a.length / b.length, 9) > {{ max_similarity }}
