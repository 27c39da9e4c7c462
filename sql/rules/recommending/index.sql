-- The offers, with the antecedent's codes in columns, the rarest
-- first and then 0.
select
    segment{% for at in range(1, longest + 1) %}, coalesce({{ db.element("codes", at) }}, 0) as if_{{ at }}{% endfor %},
{% if longest == 1 %}
    -- One value is faster to read than a list of one.
    {{ db.element("antecedent", 1) }} as antecedent,
{% else %}
    antecedent,
{% endif %}
    code, offer, offers.item, {{ "added, alone, start" if sums else "score, place" }}
from {{ offers }} as offers
join {{ tree }} as tree on tree.id = offers.node
{{ db.keep_together(("" if sums else "place > %d, " % first_offers) ~ "segment, if_1") }}
