-- The columns that have values in the rules, of which no basket holds any.
with held as (
    select distinct segment, code
    from (select segment, {{ db.explode("items") }} as code from {{ baskets }}) as entries
)

select name
from (select {{ db.explode(db.list(columns | map("literal") | join(", "))) }} as name) as names
join {{ dictionary }} as dictionary on left(cast(dictionary.value as string), length(name) + 1) = name || '='
left join held on held.segment = dictionary.segment and held.code = dictionary.code
group by name
having count(held.code) = 0
order by name
