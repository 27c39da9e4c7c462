{% from "baskets/lines/fields.sql" import fields %}
{% from "baskets/shapes/flag_words.sql" import is_yes_or_no %}
{% set items = db.filter("fields", "item", "item <> ''") %}
{% set lead = db.element("fields", 1) %}
-- What the first lines of a file look like. One row: the fields of `FirstLines`.
with head as (
    select place, left(line, 1) in ('@', '%', '#') as is_remark, {{ fields(sep, skip_fields) }} as fields
    from {{ lines | nest }} as lines
{% if first %}
    limit {{ first }}
{% endif %}
),

top as (select place, fields from head order by place limit 1),

below as (
    select place, fields, {{ lead }} as lead, try_cast({{ lead }} as double) as number, {{ db.length(items) }} as size
    from head
    where place > (select place from top)
),

-- The values below the top line, but for those that lead a line.
others as (
    select item, count(*) as cells, count(distinct place) as lines
    from (select place, {{ db.explode(db.after("fields", 1)) }} as item from below) as cells
    where item <> ''
    group by item
)

select *
from (select place as top_place, fields as top_fields from top) as top
cross join (
    select
        coalesce(max(place) filter (where is_remark), 0) as last_remark,
        coalesce(min(place) filter (where not is_remark), 0) as first_plain,
        count(*) filter (where contains({{ lead }}, {{ sep | literal }})) as quoted
    from head
) as remarks
cross join (
    select
        count(*) as lines,
        min(place) > 1 + (select place from top) and max(place) - min(place) < count(*) as is_top_apart,
        min({{ db.length("fields") }}) as narrowest, coalesce(max({{ db.length("fields") }}), 0) as widest,
        count(distinct lead) as leads,
        count(*) filter (where {{ db.matches("lead", figure) }}) as figure_leads,
        count(*) filter (where {{ db.matches("lead", code) }}) as code_leads,
        count(*) filter (where number = size - 1) as count_leads,
        max(number - place) = min(number - place) as leads_count_up,
        count(*) filter (where array_contains((select fields from top), lead) and lead <> '') as leads_in_top,
        count(*) filter (where size < {{ db.length("fields") }}) as padded
    from below
) as leads
cross join (
    select
        count(*) as items, coalesce(sum(cells), 0) as cells,
        coalesce(sum(cells) filter (where lines > 1), 0) as repeated_cells,
        coalesce(sum(cells) filter (where {{ db.contains_match("item", "[0-9]") }}), 0) as cells_with_digits,
        count(*) filter (where left(item, 1) = (select left({{ lead }}, 1) from top)) as items_like_lead,
        coalesce(bool_and({{ is_yes_or_no("item") }}) and bool_or(cells > lines), false) as are_flags,
        count(*) filter (where array_contains((select fields from top), item)) as items_in_top,
        coalesce(bool_and({{ db.matches("item", "[0-9]+([.]0)?") }}) and bool_or(item like '%.0'), false) as are_pointed
    from others
) as others
