{% from "clusters/segments/classes.sql" import each %}
-- The counts, a class at a time.
-- One row: (k, class, value, attribute, share, n), where k is the number of classes.
select {{ classes | length }} as k, class, value, attribute, share, {{ db.element("counts", "class") }} as n
from (
    select value, attribute, share, {{ db.list(each(classes, "n#")) }} as counts, {{ db.explode(db.sequence(1, classes | length)) }} as class
    from {{ counts }}
) as listed
