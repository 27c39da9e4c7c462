{% from "macros/common.sql" import also %}
-- The itemset without items, which every basket holds.
select segment as id, segment, {{ db.empty_list("int") }} as codes, baskets as count{{ also(mass.extra) }} from {{ segments }}
