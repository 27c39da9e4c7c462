{% from "macros/common.sql" import also %}
-- Each basket with its hidden item and what is left of it. A segment without rules has no cart.
-- One row: (item, cart{{ also(given.by) }}).
with hidden as (
    select basket, item
    from {{ entries.rows | nest }} as entries
    where is_hidden
{% if entries.ancestors %}
        and not exists (select 1 from {{ entries.ancestors | nest(2) }} as kin where kin.ancestor = entries.item)
{% endif %}
)

select hidden.item, kinds.cart{{ also(given.by, "baskets") }}
from (select distinct basket{{ also(given.by) }} from {{ given.rows | nest(0) }} as entries) as baskets
left join hidden on hidden.basket = baskets.basket
left join {{ carts }} as carts on carts.basket = baskets.basket
left join {{ kinds }} as kinds on kinds.segment = carts.segment and kinds.items = array_sort(carts.items)
