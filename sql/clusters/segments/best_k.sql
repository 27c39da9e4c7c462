-- The evidence says how many classes are real: each must add {{ "%g" % (100 * margin) }}% of its whole rise, or a flat top would
-- leave the number to chance. Of those, each must add {{ "%g" % (100 * price) }}% of the likelihood that they all gain,
-- over and above the overlap that it brings.
with one as (select log_likelihood as lowest, log_evidence as least_evidence from {{ fits }} where k = 1),

real_classes as (
    select k as most, log_likelihood - lowest as gain
    from {{ fits }}
    cross join one
    cross join (select max(log_evidence) as most_evidence from {{ fits }}) as peak
    order by log_evidence - {{ margin }} * k * (most_evidence - least_evidence) desc, k
    limit 1
)

select k
from {{ fits }}
cross join real_classes
where k <= most
order by log_likelihood - overlap - {{ price }} * k * gain desc, k
limit 1
