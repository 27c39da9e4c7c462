-- A rule offers each item of its consequent, with its confidence.
select
    segment, antecedent, antecedent_codes, confidence as score, lift, count,
    {{ db.explode("consequent_codes") }} as code
from {{ rules }}
where confidence is not null
