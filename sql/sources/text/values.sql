{% from "macros/common.sql" import literals %}
-- The different values of each field, as written and as they are meant: with composed accents, without
-- the spaces around them, and NULL if nothing is left{{ " or the value is named as missing" if named else "" }}. All plain digits count as one value.
-- One row: (field, written, value).
with different as (
{% for field in fields %}
    select distinct {{ loop.index }} as field, {{ db.explode(field.column) if field.is_list else field.column }} as written from {{ staged }}
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
),

spellings as (
    select distinct field, case when {{ db.matches("written", "[0-9]+") }}{{ " and written not in (%s)" % literals(named) if named else "" }} then '0000' else written end as written
    from different
    where written is not null
),

tidied as (
    select field, written, {{ db.trimmed("composed") }} as value
    from (select field, written, {{ db.composed("written") }} as composed from spellings) as accents
)

select field, written, {{ "case when value not in (%s) then value end as " % literals(named) if named else "" }}value
from tidied
