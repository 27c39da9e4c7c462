-- The best-sellers that fill each cart's list up to {{ top }}.
-- One row: (cart, rank, item).
{% if best is not none %}
with lists as (
    select cart, count(*) as taken, array_agg(code) as codes from {{ best }} group by cart
)

{% endif %}
select cart, rank, item
from (
    select carts.cart, sellers.item, {{ "coalesce(taken, 0) + " if best is not none else "" }}row_number() over (partition by carts.cart order by place) as rank
    from {{ carts }} as carts
    join {{ best_sellers }} as sellers on sellers.segment = carts.segment
{% if best is not none %}
    left join lists on lists.cart = carts.cart
{% endif %}
    where place <= {{ top }} + {{ db.length("carts.items") }}
        and not array_contains(carts.items, sellers.code)
{% if best is not none %}
        and (taken is null or taken < {{ top }} and not array_contains(lists.codes, sellers.code))
{% endif %}
) as ranked
where rank <= {{ top }}
