{% from "macros/common.sql" import also %}
{% from "macros/rules.sql" import join_segment %}
{% set kept = columns | reject("eq", "amounts") | list %}
-- The stored baskets in the codes of items that are already known. One list has the new code of
-- each stored one, or 0, and another says where each segment starts in it.
-- One row: (segment{{ also(columns) }}, items).
with same_segments as (
    select stored.segment as stored, segments.segment
    from {{ grouped.segments }} as stored
    {{ join_segment(book.segments, by, "stored") | nest }}
),

lookup as (
    select
        {{ db.ordered_list("coalesce(known.code, 0)", "stored.segment, stored.code") }} as codes,
        (
            select {{ db.ordered_list("start", "segment") }}
            from (
                select segment, cast(sum(count(code)) over (order by segment) - count(code) as int) as start
                from {{ grouped.dictionary }}
                group by segment
            ) as starts
        ) as offsets
    from {{ grouped.dictionary }} as stored
    left join same_segments on same_segments.stored = stored.segment
    left join {{ book.dictionary }} as known on known.segment = same_segments.segment and known.value = stored.value
    where stored.code is not null
)

select
    same_segments.segment{{ also(kept) }},
{% if "amounts" in columns %}
    {{ db.filter_by("amounts", "known", "> 0") }} as amounts,
{% endif %}
    {{ db.filter("known", "code", "code > 0") }} as items
from (
    select segment{{ also(columns) }}, {{ db.transform("items", "code", db.element("codes", db.element("offsets", "segment") ~ " + code" if by else "code")) }} as known
    from {{ grouped.baskets }} as baskets
    cross join lookup
) as baskets
join same_segments on same_segments.stored = baskets.segment
