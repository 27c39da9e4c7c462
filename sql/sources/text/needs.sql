{% from "macros/common.sql" import literals %}
-- The fields that have a value to clean, or a usual mark for a missing one, such as NA.
-- One row: (field; whether to trim, to compose, to drop a named mark; what a usual mark stands among).
with spoilt as (
    select
        field,
        bool_or({{ db.trimmed("written") }} is distinct from written) as trimming,
        bool_or({{ db.composed("written") }} <> written) as composing,
        bool_or(value is null and {{ db.trimmed("written") }} is not null) as has_named_mark
    from {{ values }}
    group by field
){% if usual %},

marked as (
    select
        field,
        case
{% if numbers %}
            when field in ({{ numbers | join(", ") }}) then 'numbers'
{% endif %}
            when bool_and(try_cast(other as double) is not null or {{ db.matches("other", date) }}) filter (where other is not null) then 'numbers'
            when bool_and({{ db.matches("other", flag) }}) then 'flags'
            else 'words'
        end as among
    from (select field, case when value not in ({{ literals(usual.numbers) }}) then value end as other from {{ values }}) as others
    where field in (select field from {{ values }} where value in ({{ literals(usual.numbers) }}))
    group by field
)

select field, trimming, composing, has_named_mark, among
from spoilt left join marked using (field)
where trimming or composing or has_named_mark or among is not null
{% else %}


select field, trimming, composing, has_named_mark, cast(null as string) as among
from spoilt
where trimming or composing or has_named_mark
{% endif %}
