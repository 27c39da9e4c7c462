-- Items that have no category.
select items.item
from (
    select distinct item
    from (
        {{ entries | nest(2) }}
    ) as entries
    where item is not null
) as items
anti join {{ categories }} as categories on categories.item = {{ meet("items.item") }}
