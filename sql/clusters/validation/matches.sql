{% from "macros/common.sql" import also %}
-- Validation, in one scan for all candidates: a row is in those whose bit all its values have.
-- A NULL reads its attribute's own place in the mask, after the {{ domains.rows }} places of the values.
-- One row: (row_id, block, flags), where there is such a candidate.
select row_id{{ also(carried) }}, block, flags
from (
    select
        tuples.{{ db.row_id() }} as row_id{{ also(carried) }},
        block,
    {% for attribute in attributes %}
        {{ "& " if not loop.first else "" }}{{ db.element("mask", "coalesce(a%d, %d)" % (attribute, domains.rows + attribute)) }}{{ " as flags" if loop.last else "" }}
    {% endfor %}
    from {{ tuples }} as tuples
    cross join {{ masks }} as masks
) as flagged
where flags <> 0
