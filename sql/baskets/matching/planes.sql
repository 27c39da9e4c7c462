{% from "baskets/matching/contents.sql" import contents %}
{% from "digits.sql" import digits %}
{% from "itemsets/bitmaps.sql" import bit_of, slots_as_words %}
-- Amounts as bitmaps, so that counting bits gives their exact sum. An amount is cut into groups of
-- three digits, and each group into its binary digits: 5,001 is 4,000 + 1,000 + 1. A plane has a
-- bit for each position whose amount has that `worth` in it. Item 0 stands for the whole basket.
-- One row: (amount, item, worth, block, {{ words }} word{{ "s" if words > 1 else "" }}).
with amounts as (
{% for amount in amounts %}
    {{ "union all" if not loop.first else "-- Amounts are numbered: " ~ amounts | join(", ") ~ "." }}
    select
{% if amount == "value" and value == "items" %}
        position, {{ loop.index }} as amount, item, {{ digits("sum(value)", decimals) }} as digits
    from (
        select positions.position, {{ db.explode_together({"item": "baskets.items", "value": "baskets.amounts"}) | nest(3) }}
        from (select *, {{ contents(masks) | nest(3) }} from {{ baskets }}) as baskets
        join {{ positions }} as positions using (segment, {{ keys | join(", ") }})
    ) as entries
    group by position, item
{% else %}
        position, {{ loop.index }} as amount, 0 as item, {{ digits(amount, decimals if amount == "value" else 0) }} as digits
    from {{ positions }}
{% endif %}
{% endfor %}
),

thousands as (
    select
        amount, item, sign, place,
        cast(right(left(digits, length(digits) - 3 * place), 3) as int) as number,
        {{ bit_of(words) | nest(2) }}
    from (
        select *, {{ db.explode(db.sequence(0, "cast(%s as int)" % db.divide("length(digits) - 1", 3))) }} as place
        from (
            select position, amount, item, case when left(digits, 1) = '-' then -1 else 1 end as sign, replace(digits, '-', '') as digits
            from amounts
        ) as signed
    ) as places
),

words as (
    select
        amount, item, sign, place, block, slot{% for power in range(10) %},
        bit_or(case when (number & {{ 2 ** power }}) <> 0 then bit else {{ db.word(0) }} end) as power_{{ power }}{% endfor %}

    from thousands
    where number > 0
    group by all
),

powers as (
{% set columns %}{% for power in range(10) %}power_{{ power }}{{ ", " if not loop.last else "" }}{% endfor %}{% endset %}
    select
        amount, item, sign, place, block, slot,
        {{ db.explode_together({"power": db.list("1, 2, 4, 8, 16, 32, 64, 128, 256, 512"), "word": db.list(columns)}) | nest(2) }}
    from words
)

select
    amount, item, {{ db.wide("concat(sign * power, repeat('000', place))") }} as worth, block,
    {{ slots_as_words(words) | nest }}
from powers
where word <> 0
group by amount, item, sign, power, place, block
