-- The candidates, numbered from 0, with every leader's twins put back. A side is expected to hold
-- part / whole of the rows.
{% if min_share %}
-- A side with too few rows cannot reach the minimum share, so {{ "it" if shortens else "its region" }} is left out.
{% endif %}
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
        select id, {{ db.explode("members") }} as leader
        from (select members, row_number() over (order by members) as id from {{ regions }}) as numbered
    ) as members
    join {{ twins }} as twins on twins.leader = members.leader
    join {{ domains }} as domains on domains.value = twins.value
    group by members.id, domains.attribute, domains.domain_size, domains.total
)

select
    dense_rank() over (order by id) - 1 as candidate,
    attribute,
    members,
    {{ db.length("members") if uniform else "frequency" }} as part,
    {{ "domain_size" if uniform else "total" }} as whole,
    total
from sides
{% if min_share %}
{% set too_few = "%s * %d < %s * %d" % (db.wide("frequency"), min_share.denominator, db.wide("total"), min_share.numerator) %}
where {{ "not " ~ too_few if shortens else "id not in (select id from sides where %s)" % too_few }}
{% endif %}
