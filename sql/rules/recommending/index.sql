-- Each antecedent's best offer of each item, with the antecedent's codes in columns, the rarest
-- first and then 0. `place` numbers the offers of one antecedent.
select
    segment{% for at in range(1, longest + 1) %}, coalesce({{ db.element("codes", at) }}, 0) as if_{{ at }}{% endfor %},
{% if longest == 1 %}
    -- One value is faster to read than a list of one.
    {{ db.element("antecedent", 1) }} as antecedent,
{% else %}
    antecedent,
{% endif %}
    code, offer, item, {{ "added, alone, start" if sums else "score, cast(row_number() over (partition by node order by offer) as int) as place" }}
from (
    select offers.*, tree.segment, tree.codes, row_number() over (partition by node, code order by offer) as repeat
    from {{ offers }} as offers
    join {{ tree }} as tree on tree.id = offers.node
) as offers
where repeat = 1
{{ db.keep_together(("" if sums else "place > %d, " % first_offers) ~ "segment, if_1") }}
