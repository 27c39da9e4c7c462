-- How many items the next candidates would hold at most: one candidate for two rules of a family.
select coalesce(sum({{ db.divide("rules * (rules - 1)", 2) }} * greatest(length, {{ ordinary }})), 0)
from (
    select count(*) as rules, max({{ db.length("antecedent") }} + {{ db.length("consequent") }}) as length
    from {{ rules }}
    where item > 0 and {{ db.length("antecedent") }} > 1 and {{ db.length("consequent") }} < {{ longest }}
    group by family
) as families
