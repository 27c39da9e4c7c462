{% set segment = db.fingerprint(entries.by) %}
-- The basket keys that occur in more than one segment. Hashes are small whatever the columns hold.
select count(*)
from (
    select 1
    from {{ entries.rows | nest }} as entries
    group by {{ db.fingerprint(entries.keys) }}
    having min({{ segment }}) <> max({{ segment }})
) as split
