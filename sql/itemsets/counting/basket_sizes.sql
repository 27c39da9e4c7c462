-- The sizes that the choice of counting rests on.
with lengths as (
    select *, cast({{ db.length("items") }} as bigint) as length from {{ baskets }}
),

segments as (
    select count(*) as items from {{ items | nest }} as items group by segment
)

select
    count(*),
    coalesce(sum(length), 0),
    coalesce(sum({{ db.divide("length * (length - 1)", 2) }}), 0),
    coalesce(max(length), 0),
    greatest(1, {% for column in baskets.mass.extra %}count(distinct {{ column }}){% else %}1{% endfor %}),
    (select count(*) from segments),
    (select max(items) from segments),
    (select sum({{ db.divide("items * (items - 1)", 2) }}) from segments),
    {{ 1 if baskets.merged else "(select min(min_count) from %s)" % thresholds }}
from lengths
