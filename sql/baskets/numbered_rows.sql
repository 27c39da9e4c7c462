{% from "macros/common.sql" import also %}
{% set copies = ", copies" if merged_by else "" %}
-- Every row is a basket.{{ " Equal rows are taken together." if merged_by else "" }}
-- One row: (basket{{ also(columns) }}{{ copies }}, items).
select
    {{ db.unique_id() }} as basket{{ also(columns) }}{{ copies }},
    {{ items | nest }} as items
{% if merged_by %}
from (
    select count(*) as copies{{ also(columns) }}{{ also(merged_by) }}
    from {{ rows | nest }} as source
    group by all
) as merged
{% else %}
from {{ rows | nest(0) }} as source
{% endif %}
