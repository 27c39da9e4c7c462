{% from "macros/common.sql" import label %}
-- The categories of each item, at the level that was asked for.
-- One row: (segment, item, category).
select distinct dictionary.segment, dictionary.code as item, ancestors.ancestor as category
from {{ dictionary }} as dictionary
join {{ ancestors | nest(0) }} as ancestors on ancestors.item = {{ label("dictionary.value", item_type) }}
