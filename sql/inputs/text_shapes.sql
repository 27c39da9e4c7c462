-- How the values of an expression are written, if they are text: one value for each pattern of
-- digits, those that look like a number, date or time first.
select min(written) as example
from (
    select cast({{ value | verbatim }} as string) as written
    from {{ rows }}
    where lower(typeof({{ value | verbatim }})) in ('varchar', 'string')
) as texts
where written is not null
group by translate(written, '012345678', '999999999')
order by {{ db.matches("example", figure) }} desc, example
limit 100
