{% from "inputs/macros.sql" import also %}
-- The only scan of the source: each item of each basket, once. A NULL item keeps an empty basket.
-- One row: (item{{ also(entries.keys) }}{{ also(entries.by) }}).
select distinct item{{ also(entries.keys) }}{{ also(entries.by) }}
from (
    {{ entries | nest }}
) as entries
