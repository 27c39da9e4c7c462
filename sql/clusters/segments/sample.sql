-- The rows to fit on. Each gets a number that looks random, and depends only on the seed and its values.
{% if rate < 1 %}
-- That number rounds the row's part of the sample up or down, to a whole number of rows.
{% endif %}
-- One row: (row_id, weight, draw).
with mixed as (
    select
        {{ db.row_id() }} as row_id,
        weight,
        (
            {{ start }}
{% for column, factor in factors.items() %}
            + cast(coalesce({{ column }}, 0) as bigint) * {{ factor }}
{% endfor %}
        ) % {{ prime }} as mix
    from {{ tuples }}
),

drawn as (select row_id, weight, mix * mix % {{ prime }} * mix % {{ prime }} as draw from mixed)

{% if rate < 1 %}
{% set part = "floor(weight * %.17e + draw / %de0)" % (rate, prime) %}
select row_id, cast({{ part }} as bigint) as weight, draw
from drawn
where {{ part }} > 0
{% else %}
select row_id, weight, draw from drawn
{% endif %}
