{% from "macros/common.sql" import also, label %}
{% from "macros/items.sql" import is_of %}
{% set attributes = entries.attributes %}
{% set hidden_first = is_of("item", predicted or attributes) ~ (" desc, " if predicted else ", ") if predicted or attributes else "" %}
{% set keys = (entries.keys | list + entries.by | list) | join(", ") %}
-- Each basket of two or more items, with one of them hidden. The choice depends on the seed and
-- on the basket's items alone, so keys, the order of rows and the engine do not change it.
-- One row: (basket{{ also(entries.by) }}, item, is_hidden).
with entries as (
    select distinct {{ keys }}, item, {{ label("item", entries.item_type) }} as spelling
    from {{ entries.rows | nest }} as entries
    where item is not null
),

baskets as (
    select {{ keys }}, array_agg(item) as items, array_agg(spelling) as spellings
    from entries
    group by {{ keys }}
{% if predicted %}
    having count(*) > 1 and bool_or({{ is_of("item", predicted) }})
{% else %}
    having count(*){{ " filter (where not %s)" % is_of("item", attributes) if attributes else "" }} > 1
{% endif %}
),

-- Equal baskets are numbered, so that each gets a draw of its own.
draws as (
    select
        items, spellings{{ also(entries.by) }}, contents,
        row_number() over (partition by contents{{ also(entries.by) }} order by contents) as twin
    from (select *, md5({{ db.join_text("array_sort(spellings)", "chr(31)") }}) as contents from baskets) as baskets
),

drawn as (
    select
        md5('{{ seed }} ' || cast(twin as string) || ' ' || contents) as draw{{ also(entries.by) }},
        {{ db.explode_together({"item": "items", "spelling": "spellings"}) | nest(2) }}
    from draws
)

select
    dense_rank() over (order by draw{{ also(entries.by) }}) as basket{{ also(entries.by) }}, item,
    row_number() over (partition by draw{{ also(entries.by) }} order by {{ hidden_first }}md5(draw || spelling)) = 1 as is_hidden
from drawn
