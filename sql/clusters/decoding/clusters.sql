-- The clusters in the source's own names and values. `lifts` says how many times commoner each value is
-- among a cluster's rows than in the table, which finds the nearest cluster. It is saved, so it
-- leaves out values that could name a person, unless a region shows them.
-- One row: (cluster, candidate, region, frequency, support, expected, predicate, lifts).
with chosen as (
    select *, cast(row_number() over (order by place) as int) as cluster from {{ chosen }}
),

shown_values as (
    select {{ db.explode("members") }} as value from {{ sides }} as sides semi join chosen using (candidate)
),

-- A value of a column with many is saved only if it is clearly commoner in some cluster.
safe_values as (
    select domains.value
    from chosen
    join {{ frequencies }} as inside on inside.candidate = chosen.candidate
    join {{ domains }} as domains on domains.value = inside.value
    where domains.frequency * {{ floor.one_in }} >= domains.total and case
        when domains.domain_size <= {{ floor.few_values }} then domains.frequency >= {{ floor.rows_of_few }}
        when domains.domain_size <= {{ floor.many_values }} then domains.frequency >= {{ floor.rows_of_many }}
            and inside.frequency >= 2 * domains.frequency / domains.total * chosen.frequency + {{ floor.rows_of_many }}
    end
),

saved_lifts as (
    select
        chosen.candidate,
        array_sort(array_agg({{ db.record({
            "attribute": "domains.name",
            "value": "domains.label",
            "lift": "cast(frequencies.frequency as double) * domains.total / chosen.frequency / domains.frequency"}) }})) as lifts
    from chosen
    join {{ frequencies }} as frequencies on frequencies.candidate = chosen.candidate
    join {{ domains }} as domains on domains.value = frequencies.value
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
join {{ regions }} as regions on regions.candidate = chosen.candidate
join saved_lifts on saved_lifts.candidate = chosen.candidate
