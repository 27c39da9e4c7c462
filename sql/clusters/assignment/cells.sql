{# Not a union of the columns: a row's values stay side by side, which makes grouping them three times as fast. #}
select
    row_id,
    {{ db.explode_together({"attribute": db.list(names.values() | map("literal") | join(", ")), "value": db.list(names | join(", "))}) | nest }}
from {{ kinds }}
{% if besides is defined %}
anti join {{ besides }} as inside using (row_id)
{% endif %}
