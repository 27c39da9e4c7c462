-- How many candidates the next join would make, and the most items that are in every basket of
-- one parent: every subset of those extends it to a frequent itemset.
select
    sum({{ db.divide("children * (children - 1)", 2) }}),
    max(certain),
    max_by(parent_count, certain)
from (
    select count(*) as children, count(*) filter (where count = parent_count) as certain, max(parent_count) as parent_count
    from {{ frequent }}
    group by parent
) as families
