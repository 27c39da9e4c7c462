-- Saved segments, under the names that the other steps use.
select
    cast(row_number() over (order by {{ saved["count"] }} desc, {{ saved.sqlmine_prior }} desc) as int) as cluster,
    {{ saved.segment }} as segment,
    {{ saved["count"] }} as frequency,
    {{ saved.share }} as share,
    {{ saved.region }} as region,
    {{ saved.predicate }} as predicate,
    {{ saved.precision }} as precision,
    {{ saved.recall }} as recall,
    {{ saved.sqlmine_prior }} as prior,
    {{ saved.sqlmine_lifts }} as lifts
from {{ table }}
