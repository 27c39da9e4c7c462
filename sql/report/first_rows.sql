-- The first rows in an order.
select {{ columns | map("identifier") | join(", ") }}
from (
    {{ rows | nest }}
) as result
order by {% for name in highest %}{{ name | identifier }} desc nulls last, {% endfor %}{{ columns | map("identifier") | join(", ") }}
limit {{ top }}
