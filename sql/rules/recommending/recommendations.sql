{% from "macros/common.sql" import also %}
{% from "rules/recommending/macros.sql" import none_of %}
-- The recommendations, under the carts' own keys.
with lists as (
    select
        best.cart, best.rank, offers.item, {{ "best.points / 1e9 as score" if request.sums else "offers.score" }}, offers.antecedent
        {{- ", reasons.antecedents" if request.sums else "" }}{{ ", false as best_seller" if request.fallback else "" }}
    from {{ best }} as best
    join {{ offers }} as offers on offers.offer = best.offer
{% if request.sums %}
    join {{ reasons }} as reasons on reasons.cart = best.cart and reasons.code = best.code
{% endif %}
{% if request.fallback %}
    union all
    select cart, rank, item, null, {{ none_of("item") }}{{ ", " ~ none_of(db.list("item")) if request.sums else "" }}, true
    from {{ fillers }}
{% endif %}
)

select {{ request.columns | join(", ") }}{{ also(entries.keys, "carts") }}{{ also(entries.by, "segments") }}
from lists
join {{ kinds }} as kinds on kinds.cart = lists.cart
join {{ carts }} as carts on carts.segment = kinds.segment and array_sort(carts.items) = kinds.items
{% if entries.by %}
join {{ segments }} as segments on segments.segment = carts.segment
{% endif %}
