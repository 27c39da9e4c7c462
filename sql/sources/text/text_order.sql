-- Text that looks like numbers, dates or times, and is ranked although text order is not its order.
-- A shape is a value with a 9 for each digit. A bound may leave out a time's last units.
with
{% for side in sides %}
side_{{ loop.index0 }} as (
    select min(written) as example, translate(written, '012345678', '999999999') as shape, {{ db.matches("min(written)", figure) }} as is_figure
    from (
        select cast({{ side | verbatim }} as string) as written
        from {{ rows | nest(2) }}
        where lower(typeof({{ side | verbatim }})) in ('varchar', 'string')
    ) as texts
    where written is not null
    group by translate(written, '012345678', '999999999')
    order by is_figure desc, example
    limit 100
){{ "," if not loop.last else "" }}

{% endfor %}
select {{ ('In %s, "%s" holds "' % (option("where"), names[at])) | literal }} || side_{{ at }}.example
    || '" and is text, which cannot be ranked by value against "' || side_{{ 1 - at }}.example
    || '"; convert it with try_cast or strptime (to_timestamp on Spark), or ask for text order with cast(... as string).' as problem
from side_0 cross join side_1
where (select bool_or(is_figure) from side_0) and (select bool_or(is_figure) from side_1) and not case
    when {{ db.matches("side_0.shape", largest_unit_first) }} and {{ db.matches("side_1.shape", largest_unit_first) }}
    then left(side_0.shape, length(side_1.shape)) = side_1.shape
    else side_0.shape = side_1.shape and not {{ db.matches("side_0.shape", out_of_order) }}
end
order by side_{{ at }}.is_figure, side_0.example, side_1.example
limit 1
