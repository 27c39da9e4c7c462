-- Intra-attribute summaries: two values of one attribute are similar through another attribute
-- once for each of its values that is strongly connected to both. No row of the data is read.
-- A leader is also paired with itself, which stands for any two of its twins.
-- One row: (attribute, through, left_value, right_value, similarity, neighbours).
select
    a.attribute,
    a.other_attribute as through,
    a.value as left_value,
    b.value as right_value,
    cast(sum(a.other_twins) as bigint) as similarity,
    array_sort(array_agg(a.other_value)) as neighbours
from {{ connections }} as a
join {{ connections }} as b
    on a.attribute = b.attribute
    and a.other_value = b.other_value
    and a.value <= b.value
where a.attribute in ({{ attributes | join(", ") }})
group by a.attribute, a.other_attribute, a.value, b.value
