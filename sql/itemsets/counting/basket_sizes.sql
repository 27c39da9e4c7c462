-- The sizes that the choice of counting rests on.
select *
from (
    select
        count(*),
        coalesce(sum(length), 0),
        coalesce(sum({{ db.divide("length * (length - 1)", 2) }}), 0),
        coalesce(max(length), 0),
        {{ "count(distinct weight)" if baskets.weighted else "1" }} as weights,
        coalesce(max(segment), 1)
    from (select *, cast({{ db.length("items") }} as bigint) as length from {{ baskets }}) as lengths
) as baskets
cross join (select max(last_code) from {{ cutoffs }}) as codes
cross join (
    select sum({{ db.divide("items * (items - 1)", 2) }})
    from (select count(*) as items from {{ items }} group by segment) as segments
) as items
cross join (select {{ "1" if baskets.merged else "min(min_count)" }} as fewest_rows from {{ thresholds }} limit 1) as thresholds
