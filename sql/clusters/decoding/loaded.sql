-- Saved clusters, under the names that the other steps use.
select
    cast({{ saved.cluster }} as int) as cluster,
    {{ saved.region }} as region,
    {{ saved["count"] }} as frequency,
    {{ saved.support }} as support,
    {{ saved.expected }} as expected,
    {{ saved.predicate }} as predicate,
    {{ saved.sqlmine_profile }} as lifts
from {{ table }}
