-- Rows of uniformly random values, and more rows inside each planted cluster.
-- Every value is a function of the seed and the row's number, so nothing is held in memory.
{% for part in parts %}
select
{% for side in part.sides %}
{% set draw = db.uniform("id", seed * 100000 + loop.index) %}
{% if side.step is defined %}
    {{ side.start }} + {{ "%d * " % side.step if side.step != 1 else "" }}cast(floor({{ draw }} * {{ side | length }}) as int) as a{{ loop.index }}{{ "," if not loop.last else "" }}
{% else %}
    {{ db.element(db.list(side | join(", ")), "1 + cast(floor(%s * %d) as int)" % (draw, side | length)) }} as a{{ loop.index }}{{ "," if not loop.last else "" }}
{% endif %}
{% endfor %}
from {{ db.numbers(part.start, part.stop) }}
{% if not loop.last %}
union all
{% endif %}
{% endfor %}
