{% from "macros/common.sql" import also %}
{% set kept = "basket" ~ also(columns) ~ (", copies" if merged_by else "") %}
select {{ kept }}, {{ db.exact("item") if exact else "item" }} as item
from (select {{ kept }}, {{ db.explode_outer("items") }} as item from {{ rows | nest }} as baskets) as listed
