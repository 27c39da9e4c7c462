{% from "macros/common.sql" import also %}
-- Every row is a basket.{{ " Equal rows are taken together." if merged else "" }}
-- One row: (basket{{ also(columns) }}{{ ", copies" if merged else "" }}, items).
select
    {{ db.unique_id() }} as basket{{ also(columns) }}{{ ", copies" if merged else "" }},
    {{ items | nest }} as items
from (
{% if merged %}
    select *, count(*) as copies
    from {{ rows | nest }} as source
    group by all
{% else %}
    {{ rows | nest }}
{% endif %}
) as source
