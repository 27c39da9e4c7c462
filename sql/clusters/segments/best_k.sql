-- The evidence says how many classes are real: each must add {{ "%g" % (100 * margin) }}% of its whole rise, or a flat top would
-- leave the number to chance. Of those, each must add {{ "%g" % (100 * price) }}% of the likelihood that they all gain,
-- over and above the overlap that it brings. Where that leaves one, classes that overlap much may still
-- be real: each must then also gain half its free parameters times the logarithm of the rows (BIC).
with one as (select log_likelihood as lowest, log_evidence as least_evidence from {{ fits }} where k = 1),

real_classes as (
    select k as most, log_likelihood - lowest as gain
    from {{ fits }}
    cross join one
    cross join (select max(log_evidence) as most_evidence from {{ fits }}) as peak
    order by log_evidence - {{ margin }} * k * (most_evidence - least_evidence) desc, k
    limit 1
),

well_apart as (
    select k
    from {{ fits }}
    cross join real_classes
    where k <= most
    order by log_likelihood - overlap - {{ price }} * k * gain desc, k
    limit 1
),

bic as (
    select (count(*) - count(distinct attribute) + 1) * greatest(ln(max(n) / 1e6) / 2, 1) as penalty
    from {{ hierarchy }}
    where k = 1
),

overlapping as (
    select k
    from {{ fits }}
    cross join bic
    cross join (select max(log_likelihood) - min(log_likelihood) as gain from {{ fits }}) as rise
    order by log_likelihood - k * greatest(penalty, {{ price }} * gain) desc, k
    limit 1
)

select case when well_apart.k > 1 then well_apart.k else overlapping.k end as k
from well_apart
cross join overlapping
