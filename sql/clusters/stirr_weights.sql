-- Within each attribute, every basin is made orthogonal to those before it (Gram-Schmidt) and
-- scaled to length 1. A basin with nothing left is all zeros.
{% if before %}
-- A part of the old weights is kept, or two attributes would swap theirs for ever.
{% endif %}
-- One row: (value, attribute, w1, w2, ...).
{% macro total(term) %}sum({{ term }}) over (partition by attribute){% endmacro %}
{% macro scaled(w) %}coalesce({{ w }} / nullif(max(abs({{ w }})) over (partition by attribute), 0), 0){% endmacro %}
{% macro columns(basin, weight) %}value, attribute{% for other in basins %}, {{ weight ~ " as " if other == basin else "" }}w{{ other }}{% endfor %}{% endmacro %}
with unit_0 as (
    select value, attribute{% for basin in basins %}, {{ scaled("w%d" % basin) }} as w{{ basin }}{% endfor %} from {{ weights }}
),
{% for basin in basins %}
{% set w = "w%d" % basin %}
{% set rest %}{{ w }}{% for earlier in basins[:basin - 1] %} - w{{ earlier }} * {{ total("%s * w%d" % (w, earlier)) }}{% endfor %}{% endset %}

rest_{{ basin }} as (
    select {{ columns(basin, rest) }} from unit_{{ basin - 1 }}
),

unit_{{ basin }} as (
    select {{ columns(basin, "case when %s > 1e-18 then %s / sqrt(%s) else 0 end" % (total(w ~ " * " ~ w), w, total(w ~ " * " ~ w))) }}
    from rest_{{ basin }}
){{ "," if not loop.last else "" }}
{% endfor %}

{% if before %}
select value, fresh.attribute{% for basin in basins %}, fresh.w{{ basin }} + old.w{{ basin }} / 4 as w{{ basin }}{% endfor %}

from unit_{{ basins[-1] }} as fresh
join {{ before }} as old using (value)
{% else %}
select * from unit_{{ basins[-1] }}
{% endif %}
